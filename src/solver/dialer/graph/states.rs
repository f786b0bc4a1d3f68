//! The graph in which each number is one walk, as the methods see it.

use crate::{
    domain::keypad::Key,
    solver::graph::{Digraph, Targets},
};

/// One state of a walk.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    /// The key that was pressed last.
    pub key: Key,
    /// Whether a number may end here.
    pub is_end: bool,
}

/// The states in which a walk can be at some position in a number. A state is referred to by its index.
#[derive(Clone, Debug, Default)]
pub struct GraphLayer {
    pub states: Vec<Vertex>,
    /// For each state, the states of the next position that it leads to, in the order of their keys.
    pub hops: Digraph,
}

/// A deterministic finite automaton over the keys, with a layer for each position in a number.
#[derive(Clone, Debug)]
pub struct StateGraph {
    /// The last layer serves every later position too. A small graph has no other.
    layers: Vec<GraphLayer>,
    /// The hops into the first layer, from the one state in which no key has been pressed yet.
    entry: Digraph,
}

impl StateGraph {
    pub(super) fn new(starts: impl Iterator<Item = usize>, layers: Vec<GraphLayer>) -> Self {
        let mut entry = Digraph::default();
        entry.push(starts);
        Self { layers, entry }
    }

    /// The states of the first layer in which a number may begin, in the order of their keys.
    #[inline]
    pub fn starts(&self) -> Targets<'_> {
        self.entry.next(0)
    }

    /// The layer for a position, which counts from 0.
    #[inline]
    pub fn layer(&self, position: u64) -> &GraphLayer {
        &self.layers[usize::try_from(position).unwrap_or(usize::MAX).min(self.layers.len() - 1)]
    }

    pub(super) fn into_layers(self) -> Vec<GraphLayer> {
        self.layers
    }

    /// Whether the positions have layers of their own.
    pub fn is_unrolled(&self) -> bool {
        self.layers.len() > 1
    }
}
