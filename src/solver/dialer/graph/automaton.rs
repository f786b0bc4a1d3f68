//! The product of the hops between keys and the rules, whose states are found as they are reached.
//!
//! What a press does to the rules' memory does not depend on the key before it. States are therefore
//! handled in groups that share a memory, and the rules are asked once for each group and key.

use std::collections::BTreeMap;

use super::states::{GraphLayer, Vertex};
use crate::{
    domain::keypad::{Dialing, Key, Keys, Rules},
    solver::graph::search::Neighbours,
};

/// The memory of the rules, and the key that was pressed last.
pub type WalkState = (u64, Key);

/// For each key, a set of keys.
pub type KeyTable = [Keys; Key::COUNT];

/// A set of states, in the order of their memories and then of their keys.
#[derive(Clone, Debug, Default)]
pub struct StateSet(BTreeMap<u64, Keys>);

impl StateSet {
    /// Adds a state, and tells whether it is new.
    pub fn insert(&mut self, (memory, key): WalkState) -> bool {
        let keys = self.0.entry(memory).or_default();
        !std::mem::replace(keys, *keys | key.into()).contains(key)
    }

    /// Each memory, with the last keys that go with it.
    pub fn groups(&self) -> impl Iterator<Item = (u64, Keys)> {
        self.0.iter().map(|(&memory, &keys)| (memory, keys))
    }

    pub fn iter(&self) -> impl Iterator<Item = WalkState> {
        self.groups().flat_map(|(memory, keys)| keys.iter().map(move |key| (memory, key)))
    }
}

impl Extend<WalkState> for StateSet {
    fn extend<I: IntoIterator<Item = WalkState>>(&mut self, states: I) {
        for state in states {
            self.insert(state);
        }
    }
}

impl FromIterator<WalkState> for StateSet {
    fn from_iter<I: IntoIterator<Item = WalkState>>(states: I) -> Self {
        let mut set = Self::default();
        set.extend(states);
        set
    }
}

/// Finds the place of a state in a [`StateSet`]. It holds each group with the place of its first state.
pub struct StateIndex(Vec<(u64, Keys, usize)>);

impl StateIndex {
    pub fn of(set: &StateSet) -> Self {
        let mut groups = Vec::with_capacity(set.0.len());
        set.groups().fold(0, |first, (memory, keys)| {
            groups.push((memory, keys, first));
            first + keys.len()
        });
        Self(groups)
    }

    pub fn find(&self, (memory, key): WalkState) -> Option<usize> {
        let (_, keys, first) = self.0[self.0.binary_search_by_key(&memory, |group| group.0).ok()?];
        keys.contains(key).then(|| first + keys.rank(key))
    }
}

/// A [`Dialing`] with its hops worked out.
#[derive(Clone, Debug)]
pub struct Automaton {
    pub keys: Keys,
    /// For each key, the keys that one hop leads to.
    pub next: KeyTable,
    pub start: Keys,
    pub end: Keys,
    pub rules: Rules,
}

impl Automaton {
    pub fn new(dialing: &Dialing) -> Self {
        let (keys, mut next) = (dialing.hops.keys(), [Keys::default(); Key::COUNT]);
        keys.iter().for_each(|key| next[key.index()] = dialing.neighbours(key));
        Self { keys, next, start: dialing.start, end: dialing.end, rules: dialing.rules.clone() }
    }

    /// The same automaton on only some of its keys.
    pub fn restricted_to(self, keys: Keys) -> Self {
        let next = self.next.map(|next| next & keys);
        Self { keys, next, start: self.start & keys, end: self.end & keys, rules: self.rules }
    }

    /// For each key, the keys from which one hop leads to it.
    pub fn previous(&self) -> KeyTable {
        let mut previous = [Keys::default(); Key::COUNT];
        for key in self.keys.iter() {
            for next in self.next[key.index()].iter() {
                previous[next.index()] = previous[next.index()] | key.into();
            }
        }
        previous
    }

    /// The states in which a number may begin, in the order of their keys.
    pub fn starts(&self) -> impl Iterator<Item = WalkState> {
        self.press(0, self.start)
    }

    /// The states to which one hop leads from a group of states.
    pub fn successors(&self, (memory, keys): (u64, Keys)) -> impl Iterator<Item = WalkState> {
        self.press(memory, keys.iter().map(|key| self.next[key.index()]).collect())
    }

    /// The state after a press of each of `keys` that the rules allow.
    fn press(&self, memory: u64, keys: Keys) -> impl Iterator<Item = WalkState> {
        keys.iter().filter_map(move |key| Some((self.rules.press(memory, key).ok()?, key)))
    }

    /// Adds a group of states to `layer`, with those of their hops that lead into `targets`.
    pub fn link(&self, (memory, keys): (u64, Keys), targets: &StateIndex, layer: &mut GraphLayer) {
        let (mut allowed, mut target) = (Keys::default(), [0; Key::COUNT]);
        for state @ (_, key) in self.successors((memory, keys)) {
            if let Some(index) = targets.find(state) {
                (allowed, target[key.index()]) = (allowed | key.into(), index);
            }
        }
        let may_end = self.rules.end(memory).is_ok();
        for key in keys.iter() {
            layer.states.push(Vertex { key, is_end: may_end && self.end.contains(key) });
            layer.hops.push((self.next[key.index()] & allowed).iter().map(|next| target[next.index()]));
        }
    }
}

impl Neighbours for Automaton {
    type Vertex = WalkState;

    fn neighbours(&self, (memory, key): WalkState) -> impl Iterator<Item = WalkState> {
        self.press(memory, self.next[key.index()])
    }
}
