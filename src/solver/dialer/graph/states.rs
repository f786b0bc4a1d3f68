//! The directed graph in which each number is one walk, as adjacency lists.
//!
//! It is a deterministic finite automaton over the keys. The algorithms that run on it know no rule.

use super::keys::{KeyGraph, WalkState};
use crate::domain::keypad::Key;

/// One state of a walk.
pub struct Vertex {
    /// The key that was pressed last.
    pub key: Key,
    /// Whether a number may end here.
    pub is_end: bool,
    /// The states that one hop leads to, in the order of their keys.
    pub next: Vec<usize>,
}

/// The states and the hops between them. A state is referred to by its index in `states`.
pub struct StateGraph {
    pub states: Vec<Vertex>,
    /// The states in which a number may begin, in the order of their keys.
    pub starts: Vec<usize>,
}

impl StateGraph {
    pub fn new(graph: &KeyGraph) -> Self {
        let mut numbering = vec![[0; Key::COUNT]; graph.levels().len()];
        for (number, WalkState { spent, key }) in graph.states().enumerate() {
            numbering[spent][key.index()] = number;
        }
        let press = |spent, keys| {
            let mut states = Vec::with_capacity(graph.allowed(spent, keys).len());
            states.extend(graph.press(spent, keys).map(|next| numbering[next.spent][next.key.index()]));
            states
        };
        let state = |WalkState { spent, key }| Vertex {
            key,
            is_end: graph.end.contains(key),
            next: press(spent, graph.neighbours(key)),
        };
        Self { states: graph.states().map(state).collect(), starts: press(0, graph.start) }
    }
}

/// How large a [`StateGraph`] will be.
#[derive(Clone, Copy, Debug)]
pub struct GraphSize {
    pub states: f64,
    pub hops: f64,
}

impl GraphSize {
    pub fn of(graph: &KeyGraph) -> Self {
        let hops: usize =
            graph.states().map(|at| graph.allowed(at.spent, graph.neighbours(at.key)).len()).sum();
        Self { states: graph.states().count() as f64, hops: hops as f64 }
    }

    /// The mean number of hops from a state.
    pub fn mean_degree(self) -> f64 {
        self.hops / self.states.max(1.0)
    }
}
