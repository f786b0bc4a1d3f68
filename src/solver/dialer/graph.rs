//! The graph in which each number is one walk.

use super::moves::{Moves, Place};
use crate::domain::keypad::Key;

/// A key, with some count of the quota's presses spent.
pub struct State {
    pub key: Key,
    /// Whether a number may end here.
    pub is_end: bool,
    /// The states that one hop leads to, in the order of their keys.
    pub next: Vec<usize>,
}

/// States, known by their places in a list.
pub struct Graph {
    pub states: Vec<State>,
    /// The states in which a number may begin, in the order of their keys.
    pub starts: Vec<usize>,
}

impl Graph {
    pub fn new(moves: &Moves) -> Self {
        let mut numbering = vec![[0; Key::COUNT]; moves.levels().len()];
        for (number, Place { spent, key }) in moves.places().enumerate() {
            numbering[spent][key.index()] = number;
        }
        let press = |spent, keys| {
            let mut states = Vec::with_capacity(moves.allowed(spent, keys).len());
            states.extend(moves.press(spent, keys).map(|place| numbering[place.spent][place.key.index()]));
            states
        };
        let state = |Place { spent, key }| State {
            key,
            is_end: moves.end.contains(key),
            next: press(spent, moves.neighbours(key)),
        };
        Self { states: moves.places().map(state).collect(), starts: press(0, moves.start) }
    }
}

/// How large a [`Graph`] will be.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub states: f64,
    pub hops: f64,
}

impl Size {
    pub fn of(moves: &Moves) -> Self {
        let hops: usize =
            moves.places().map(|at| moves.allowed(at.spent, moves.neighbours(at.key)).len()).sum();
        Self { states: moves.places().count() as f64, hops: hops as f64 }
    }

    /// The mean number of hops from a state.
    pub fn degree(self) -> f64 {
        self.hops / self.states.max(1.0)
    }
}
