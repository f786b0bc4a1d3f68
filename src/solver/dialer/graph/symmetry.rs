//! Merges the keys that the hops and the rules cannot tell apart.
//!
//! Keys share a class if they agree on whether they end a number, if every rule treats them alike, and
//! if they have equally many hops into each class. With the same memory, such keys have equally many
//! ways to finish a number, so walks can be counted between classes. The phone's ten keys leave five.
//!
//! The same holds with every hop turned around, for the ways to arrive from a start.

use super::{
    automaton::{Automaton, StateSet},
    groups::GroupBy,
};
use crate::{
    domain::keypad::Keys,
    solver::{
        Job,
        graph::{Digraph, Partition},
    },
};

/// The quotient of the graph of `states` and `hops`, or of its reverse, whose counts obey the same
/// recurrence. A count for each first key needs the one, and a count for each last key the other.
pub fn quotient(automaton: &Automaton, states: &StateSet, hops: &Digraph, by: Option<GroupBy>) -> Digraph {
    let keys = automaton.keys;
    let next: Digraph =
        keys.iter().map(|key| automaton.next[key.index()].iter().map(|next| keys.rank(next))).collect();
    let previous = next.reversed();
    let is_symmetric = automaton.start == automaton.end && next == previous;

    let to_finish = (by != Some(GroupBy::End)).then(|| classes(automaton, automaton.end, &previous));
    let to_arrive = (by == Some(GroupBy::End) || by.is_none() && !is_symmetric)
        .then(|| classes(automaton, automaton.start, &next));
    let options = [to_finish.map(|classes| (classes, false)), to_arrive.map(|classes| (classes, true))];
    let (classes, is_reversed) =
        options.into_iter().flatten().min_by_key(|(classes, _)| classes.len()).expect("one way serves");

    let merged =
        Partition::by_colour(states.iter().map(|(memory, key)| (memory, classes.class_of(keys.rank(key)))));
    if is_reversed { merged.quotient(&hops.reversed()) } else { merged.quotient(hops) }
}

/// The classes of keys, from the `marked` keys, the rules, and the `reversed` hops between keys.
fn classes(automaton: &Automaton, marked: Keys, reversed: &Digraph) -> Partition {
    let Automaton { keys, rules, .. } = automaton;
    let first_alike =
        |key| keys.iter().position(|other| rules.iter().all(|rule| rule.treats_alike(other, key)));
    let colours = keys.iter().map(|key| (marked.contains(key), first_alike(key).unwrap_or(keys.rank(key))));
    Partition::by_colour(colours).refined(reversed, &Job::default()).expect("nobody can cancel this job")
}
