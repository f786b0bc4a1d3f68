//! The quotient of a graph by the coarsest equitable partition of its keys.
//!
//! Keys share a class if they agree on whether they end a number, if every rule treats them alike, and
//! if they have equally many hops into each class. With the same memory, such keys have equally many
//! ways to finish a number, so walks can be counted between classes. The phone's ten keys leave five.
//!
//! The same holds with every hop turned around, for the ways to arrive from a start.

use super::{
    automaton::{Automaton, KeyTable, StateSet},
    digraph::Digraph,
};
use crate::{
    domain::keypad::{Key, Keys},
    solver::dialer::task::GroupBy,
};

/// The quotient of the graph of `states` and `hops`, or of its reverse, whose counts obey the same
/// recurrence. A count for each first key needs the one, and a count for each last key the other.
pub fn quotient(automaton: &Automaton, states: &StateSet, hops: &Digraph, by: Option<GroupBy>) -> Digraph {
    let (forward, backward) = ((&automaton.next, automaton.end), (&automaton.previous(), automaton.start));
    let merge_forward = |classes: Vec<_>| merge(states, hops, &classes);
    let merge_backward = |classes: Vec<_>| merge(states, &hops.reversed(), &classes);
    match by {
        Some(GroupBy::End) => merge_backward(classes(automaton, backward)),
        None if forward != backward => {
            let (to_finish, to_arrive) = (classes(automaton, forward), classes(automaton, backward));
            if to_finish.len() <= to_arrive.len() {
                merge_forward(to_finish)
            } else {
                merge_backward(to_arrive)
            }
        }
        Some(GroupBy::Start) | None => merge_forward(classes(automaton, forward)),
    }
}

/// Merges the states that have the same memory, and keys of the same class.
fn merge(states: &StateSet, hops: &Digraph, classes: &[Keys]) -> Digraph {
    let (mut merged_into, mut representatives) = (vec![0; hops.len()], Vec::new());
    let mut first_state = 0;
    for (_, keys) in states.groups() {
        let state = |key| first_state + keys.rank(key);
        for members in classes.iter().map(|&class| class & keys) {
            members.iter().for_each(|key| merged_into[state(key)] = representatives.len());
            representatives.extend(members.first().map(state));
        }
        first_state += keys.len();
    }
    let mut quotient = Digraph::default();
    for state in representatives {
        quotient.push(hops.next(state).map(|next| merged_into[next]));
    }
    quotient
}

/// The classes of keys, by colour refinement along `hops`, from the `marked` keys and the rules.
fn classes(automaton: &Automaton, (hops, marked): (&KeyTable, Keys)) -> Vec<Keys> {
    let mut classes = vec![automaton.keys];
    split(&mut classes, |a, b| {
        marked.contains(a) == marked.contains(b) && automaton.rules.iter().all(|rule| rule.treats_alike(a, b))
    });
    loop {
        let before = classes.clone();
        for &target in &before {
            split(&mut classes, |a, b| (hops[a.index()] & target).len() == (hops[b.index()] & target).len());
        }
        if classes.len() == before.len() {
            return classes;
        }
    }
}

/// Splits classes until the keys of each are `alike`.
fn split(classes: &mut Vec<Keys>, alike: impl Fn(Key, Key) -> bool) {
    let mut i = 0;
    while let Some(&class) = classes.get(i) {
        let differs = |&key: &Key| class.first().is_some_and(|first| !alike(first, key));
        let others: Keys = class.iter().skip(1).filter(differs).collect();
        if !others.is_empty() {
            classes[i] = class - others;
            classes.push(others);
        }
        i += 1;
    }
}
