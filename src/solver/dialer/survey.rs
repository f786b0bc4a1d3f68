//! What a planner learns of a keypad's graph without building it.

use super::{
    arithmetic::Width,
    classes::Classes,
    graph::{Graph, Size},
    growth,
    moves::Moves,
};
use crate::solver::{Cost, recurrence::Bounds};

/// The graph of a question, measured. A plan hands it on to the solve.
#[derive(Clone, Debug)]
pub struct Survey {
    pub(super) moves: Moves,
    pub(super) classes: Classes,
    pub(super) size: Size,
    /// How many levels a walk can linger on, which is how often a root can repeat.
    pub(super) repeats: usize,
    /// The hops that stay within the core.
    pub(super) core_hops: f64,
    /// The most hops from one key, and at least 1.
    degree: f64,
    stride: usize,
    /// At least 1, and at least the true growth.
    growth: f64,
}

impl Survey {
    pub(super) fn new(moves: Moves) -> Self {
        let (core, classes) = (moves.core(), Classes::new(&moves));
        Self {
            size: Size::of(&moves),
            repeats: moves.levels().iter().filter(|keys| keys.meets(core)).count(),
            core_hops: core.iter().map(|key| (moves.neighbours(key) & core).len() as f64).sum(),
            degree: moves.keys.iter().map(|key| moves.neighbours(key).len()).fold(1, usize::max) as f64,
            stride: if classes.are_bipartite(&moves) { 2 } else { 1 },
            growth: growth::bound(&moves).max(1.0),
            classes,
            moves,
        }
    }

    /// The cost of the survey itself, and of building the graph.
    pub(super) fn cost(&self) -> Cost {
        let (Size { states, hops }, keys) = (self.size, self.moves.keys.len() as f64);
        Cost::new(
            10_000.0 + 35.0 * keys * keys + 300.0 * states + 15.0 * hops,
            8192.0 + 128.0 * states + 8.0 * hops,
        )
    }

    pub(super) fn graph(&self) -> Graph {
        Graph::new(&self.moves)
    }

    /// How many counts come before the recurrence holds, beyond those that it looks back to: each
    /// level can add a key that is limited and a key that has no hop within the level.
    pub(super) fn transient(&self) -> usize {
        (2 * self.moves.levels().len()).saturating_sub(1)
    }

    /// Bounds on the recurrence of the counts, and on the counts up to that length.
    pub(super) fn bounds(&self, length: u64) -> Bounds {
        let (length, bits_per_term) = (length as f64, self.growth.log2());
        // A limited press can come anywhere in the number, and frees the hops on both its sides.
        let presses = self.moves.levels().len().saturating_sub(1) as f64;
        let by_presses = presses * (length.max(1.0) * self.degree.powi(2)).log2();
        let by_degree = length * (self.degree.log2() - bits_per_term);

        // The squares of the roots add up to at most the hops, which bounds their mean size.
        let typical_root = (self.core_hops / self.classes.len().max(1) as f64).sqrt().min(self.growth);
        let order = self.classes.len() * self.repeats;
        Bounds {
            order,
            stride: self.stride,
            coefficient_bits: order as f64 * (1.0 + typical_root).log2(),
            bits_per_term,
            spare_bits: 1.0 + (self.moves.keys.len().max(1) as f64).log2() + by_presses.min(by_degree),
        }
    }

    /// The average size of the counts up to that length.
    pub(super) fn width(&self, length: u64, exact: bool) -> Width {
        if exact { Width::Bits(self.bounds(length).term_bits(length as f64 / 2.0)) } else { Width::Modular }
    }
}
