//! What a board or a keypad must say of itself to have its walks counted.

use super::walks::Walks;
use crate::{
    domain::{Modulus, big::Natural},
    solver::{Cost, Halt, Job, graph::Condensation, planner::Task, recurrence::Bounds},
};

/// A task that is a count of walks, which the sweep and the jump can then do. Its output has one count
/// for each group of starts.
///
/// A plan may ask it everything but [`walks`](Self::walks), and gets each answer in microseconds.
pub trait Counting: Task<Output = Vec<Natural>> {
    /// Which counts are wanted.
    fn goal(&self) -> Goal;

    /// A bound on the table that a sweep fills for `goal`.
    fn table_size(&self, goal: Goal) -> TableSize;

    /// Bounds on the counts of walks of exactly `steps` steps or any fewer, and on their recurrence.
    fn bounds(&self, steps: u64) -> Bounds;

    /// The components of the graph, if the plan has had time to find them.
    fn condensation(&self) -> Option<&Condensation> {
        None
    }

    /// The most early counts that their recurrence never looks back to. Its order leaves them out.
    fn transient(&self) -> usize {
        self.condensation().map_or(0, Condensation::transient)
    }

    /// What [`walks`](Self::walks) takes.
    fn building_cost(&self) -> Cost;

    /// Builds the graph.
    fn walks(&self, job: &Job) -> Result<Walks, Halt>;
}

/// Which counts to find.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// The steps of a walk.
    pub steps: u64,
    /// Whether shorter walks count too.
    pub up_to: bool,
    /// How many groups of starts there are, each with a count of its own.
    pub groups: usize,
    /// The number by which the counts are reduced, unless they are to be exact.
    pub modulus: Option<Modulus>,
}

impl Goal {
    /// The rows of its table: one for each number of steps from 0.
    #[inline]
    pub fn rows(self) -> u64 {
        self.steps.saturating_add(1)
    }

    /// Bounds on these counts and their recurrence, from the `bounds` for a single number of steps.
    ///
    /// Adding them up divides the generating function by 1 − x. Its denominator gains the multiple
    /// 1 − x^stride instead, which keeps the stride.
    #[inline]
    pub fn widen(self, bounds: Bounds) -> Bounds {
        if !self.up_to {
            return bounds;
        }
        Bounds {
            order: bounds.order.saturating_add(bounds.stride),
            coefficient_bits: bounds.coefficient_bits + 1.0,
            spare_bits: bounds.spare_bits + (self.rows() as f64).log2(),
            ..bounds
        }
    }

    /// The bits of the count of `task` for this goal.
    pub fn bits(self, task: &impl Counting) -> f64 {
        self.widen(task.bounds(self.steps)).term_bits(self.rows() as f64)
    }
}

/// The size of the table that has a row for each number of steps, and in it an entry for each vertex
/// that matters then.
#[derive(Clone, Copy, Debug, Default)]
pub struct TableSize {
    /// The entries of all rows.
    pub entries: f64,
    /// The edges from all of them.
    pub edges: f64,
    /// The entries of the longest row.
    pub width: f64,
    /// The entries of all rows at which a walk may start.
    pub starts: f64,
}

impl TableSize {
    /// The mean number of edges from an entry.
    pub fn mean_degree(self) -> f64 {
        self.edges / self.entries.max(1.0)
    }
}
