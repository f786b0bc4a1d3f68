//! What a planner learns of a keypad's graph without building it.

use super::{
    arithmetic::Width,
    classes::Classes,
    graph::{Graph, Size},
    growth,
    moves::Moves,
};
use crate::solver::recurrence::Bounds;

/// The graph of a question, measured. A plan hands it on to the solve.
#[derive(Clone, Debug)]
pub struct Survey {
    pub(super) moves: Moves,
    pub(super) classes: Classes,
    pub(super) size: Size,
    /// How many levels a walk can linger on, which is how often a root can repeat.
    pub(super) repeats: usize,
    bits_per_term: f64,
}

impl Survey {
    pub(super) fn new(moves: Moves) -> Self {
        let core = moves.core();
        Self {
            classes: Classes::new(&moves),
            size: Size::of(&moves),
            repeats: moves.levels().iter().filter(|&&keys| !(keys & core).is_empty()).count(),
            bits_per_term: growth::bound(&moves).max(1.0).log2(),
            moves,
        }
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
        let (moves, length) = (&self.moves, length as f64);
        let degree =
            moves.keys.iter().map(|key| moves.neighbours(key).len()).max().unwrap_or(0).max(1) as f64;
        // A limited press can come anywhere in the number, and frees the hops on both its sides.
        let by_presses = (moves.levels().len().max(1) - 1) as f64 * (length * degree * degree).log2();
        let by_degree = length * (degree.log2() - self.bits_per_term);

        // The squares of the roots add up to at most the hops, which bounds their mean size.
        let (classes, core) = (self.classes.len(), moves.core());
        let core_hops: usize = core.iter().map(|key| (moves.neighbours(key) & core).len()).sum();
        let typical_root = (core_hops as f64 / classes.max(1) as f64).sqrt().min(self.bits_per_term.exp2());
        let order = classes * self.repeats;
        Bounds {
            order,
            stride: if self.classes.are_bipartite() { 2 } else { 1 },
            coefficient_bits: order as f64 * (1.0 + typical_root).log2(),
            bits_per_term: self.bits_per_term,
            spare_bits: 1.0 + (moves.keys.len().max(1) as f64).log2() + by_presses.min(by_degree),
        }
    }

    /// The average size of the counts up to that length.
    pub(super) fn width(&self, length: u64, exact: bool) -> Width {
        if exact { Width::Bits(self.bounds(length).term_bits(length as f64 / 2.0)) } else { Width::Modular }
    }
}
