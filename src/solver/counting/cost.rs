//! What a sweep costs, from the size of its table and of the counts in it.

use super::task::{Counting, Goal, TableSize};
use crate::solver::{
    Cost, big,
    calibration::counting::{exact_sum, sweep as time},
};

/// The memory of one residue, with room for the tag that a memo adds to it.
const RESIDUE_BYTES: f64 = 16.0;

impl TableSize {
    /// The cost of filling it, if it has so many `rows`. Two of them are held.
    pub(crate) fn cost(self, rows: u64, count_size: CountSize) -> Cost {
        Cost::new(
            time::ROW_NANOS * rows as f64 + self.entries * count_size.sum_nanos(self.mean_degree()),
            2.0 * (self.width + 1.0) * count_size.largest_bytes(),
        )
    }
}

/// The cost of sweeping the graph of `task` as far as `goal` says, and of keeping the count of every row.
pub fn sequences_cost(task: &impl Counting, goal: Goal) -> Cost {
    // The table is that of a goal in which every number of steps matters.
    task.table_size(Goal { up_to: true, ..goal }).cost(goal.rows(), CountSize::of(task, goal))
}

/// The average size of the counts, which decides what it costs to add and to hold them.
#[derive(Clone, Copy)]
pub enum CountSize {
    /// They are residues.
    Modular,
    /// They are big integers of this many bits.
    Bits(f64),
}

impl CountSize {
    /// The size of the counts that `task` adds up on the way to `goal`.
    pub fn of(task: &impl Counting, goal: Goal) -> Self {
        match goal.modulus {
            Some(_) => Self::Modular,
            None => Self::Bits(goal.widen(task.bounds(goal.steps)).term_bits(goal.rows() as f64 / 2.0)),
        }
    }

    /// The time to add up one count from so many others.
    pub fn sum_nanos(self, terms: f64) -> f64 {
        match self {
            Self::Modular => time::RESIDUE_SUM_NANOS + time::RESIDUE_TERM_NANOS * terms,
            Self::Bits(bits) if bits <= 64.0 => {
                exact_sum::WORD_SUM_NANOS + exact_sum::WORD_TERM_NANOS * terms
            }
            Self::Bits(bits) => {
                exact_sum::BIG_SUM_NANOS + terms * (exact_sum::BIG_TERM_NANOS + bits * exact_sum::BIT_NANOS)
            }
        }
    }

    /// The time to add one more count to a sum.
    pub fn term_nanos(self) -> f64 {
        self.sum_nanos(1.0) - self.sum_nanos(0.0)
    }

    /// The memory that the largest count holds. It is twice the average size, and a sum that has grown
    /// may have doubled its buffer.
    pub fn largest_bytes(self) -> f64 {
        match self {
            Self::Bits(bits) if bits > 64.0 => big::bytes(4.0 * bits),
            Self::Bits(bits) => big::bytes(2.0 * bits),
            Self::Modular => RESIDUE_BYTES,
        }
    }

    /// The memory that one count holds.
    pub fn bytes(self) -> f64 {
        match self {
            Self::Modular => RESIDUE_BYTES,
            Self::Bits(bits) => big::bytes(bits),
        }
    }
}
