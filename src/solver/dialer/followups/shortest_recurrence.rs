//! The shortest linear recurrence of the counts, and how fast they grow.
//!
//! The graph bounds the recurrence's order by some d, and the first 2d counts then determine it.
//!
//! Cost: 2d rows of the table, and the Berlekamp–Massey algorithm on them. The recurrence is exact,
//! and the growth is right to a relative 10⁻¹².

use crate::{
    domain::keypad::Dialing,
    solver::{
        Halt, Job, Plan,
        arithmetic::Exact,
        big,
        dialer::{
            graph::{GraphStats, KeyGraph, growth},
            methods::{bottom_up, recurrence},
        },
        recurrence::{Bounds, Recurrence},
    },
};

/// The rule that gives the count for every length.
#[derive(Clone, Debug, PartialEq)]
pub struct ShortestRecurrence {
    /// The shortest recurrence, whose term `k` is the count for the length `k + 1`.
    pub recurrence: Recurrence,
    /// The largest modulus among its roots, or 0 if it has none.
    pub growth: f64,
}

/// Measures the graph, and bounds the cost of finding the recurrence and of writing it.
#[must_use]
pub fn plan(dialing: &Dialing) -> Plan<GraphStats> {
    let stats = GraphStats::new(KeyGraph::new(dialing));
    let order = stats.most_initial_terms();
    let rows = 2 * order as u64;
    let bounds = Bounds { order, ..stats.bounds(rows) };
    let order = order as f64;

    let cost = stats.cost()
        + bottom_up::estimate(&stats, rows, true)
        + bounds.shortest_cost()
        + growth::rate_cost(&stats.graph)
        + big::decimals_cost(order, bounds.coefficient_bits)
        + big::decimals_cost(order, bounds.term_bits(order / 2.0));
    Plan { steps: stats, cost }
}

/// Carries out a plan.
///
/// # Errors
/// [`Halt::Cancelled`], once the job is cancelled.
pub fn run(stats: &GraphStats, job: &Job) -> Result<ShortestRecurrence, Halt> {
    let counts = recurrence::first_counts(stats, 2 * stats.most_initial_terms(), Exact, job)?;
    let recurrence = Recurrence::shortest(&counts, job)?;
    Ok(ShortestRecurrence { recurrence, growth: growth::rate(&stats.graph) })
}
