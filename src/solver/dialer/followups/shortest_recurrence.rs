//! The shortest linear recurrence of the counts, and how fast they grow.
//!
//! The graph bounds the recurrence's order by some d, and the first 2d counts then determine it.
//!
//! The growth is the largest spectral radius among the graph's components. Counts are sums of walks, so
//! nothing cancels, and that is the recurrence's largest root. A root finder would lose nearly all its
//! digits where the root is repeated, as it is up to eleven times under `at_most`.
//!
//! Cost: 2d rows of the table, and the Berlekamp–Massey algorithm on them. The recurrence is exact,
//! and the growth is right to a relative 10⁻¹².

use super::sequence;
use crate::{
    domain::{Code, Refusal, keypad::Dialing},
    solver::{
        Cost, Halt, Job, Plan,
        arithmetic::Exact,
        big,
        dialer::{
            graph::{ExploredGraph, GraphPlan, Lengths},
            methods::{bottom_up, recurrence},
        },
        graph::ComponentMatrix,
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
///
/// Refuses a graph that is too large to explore, unless the rules bound the length of a number.
pub fn plan(dialing: &Dialing) -> Result<Plan<ShortestRecurrence>, Refusal> {
    let graph = GraphPlan::new(dialing, Lengths::UpTo(u64::MAX), None);
    let order = most_initial_terms(&graph)?;
    let rows = 2 * order;
    let bounds = Bounds { order: usize::try_from(order).unwrap_or(usize::MAX), ..graph.bounds(rows) };
    let order = order as f64;

    let cost = graph.cost()
        + bottom_up::sweep_cost(&graph, graph.shorten(rows), graph.count_size(rows, true))
        + bounds.shortest_cost()
        + matrices(&graph).fold(Cost::default(), |sum, matrix| sum + matrix.growth_cost())
        + big::decimals_cost(order, bounds.coefficient_bits)
        + big::decimals_cost(order, bounds.term_bits(order / 2.0));
    Ok(Plan::new(cost, move |job| run(&graph, job)))
}

fn run(graph: &GraphPlan, job: &Job) -> Result<ShortestRecurrence, Halt> {
    let counts = sequence::counts(graph, 2 * most_initial_terms(graph)?, Exact, job)?;
    let recurrence = Recurrence::shortest(&recurrence::integers(counts), job)?;
    Ok(ShortestRecurrence {
        recurrence,
        growth: matrices(graph).map(ComponentMatrix::growth).fold(0.0, f64::max),
    })
}

/// The most counts that come before some recurrence holds, and at least 1.
fn most_initial_terms(graph: &GraphPlan) -> Result<u64, Refusal> {
    let derived =
        graph.explored().map(|explored| (graph.bounds(1).order + explored.condensation.transient()) as u64);
    let terms = derived.or(graph.longest()).ok_or_else(|| {
        let limit = ExploredGraph::MOST_STATES;
        let detail = format!(
            "A recurrence is derived from at most {limit} states, and these rules make more. Use fewer keys."
        );
        Refusal::new(Code::Unsupported, detail)
    })?;
    Ok(terms.max(1))
}

/// The matrices of the components that have a cycle.
fn matrices(graph: &GraphPlan) -> impl Iterator<Item = &ComponentMatrix> {
    graph.explored().into_iter().flat_map(|explored| explored.condensation.matrices())
}
