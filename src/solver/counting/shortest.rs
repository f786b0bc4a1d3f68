//! The shortest linear recurrence of the counts, their generating function, and how fast they grow.
//!
//! The graph bounds the recurrence's order by some d, and the first 2d counts then determine it.
//!
//! The growth is the largest spectral radius among the graph's components. Counts are sums of walks, so
//! nothing cancels, and that is the recurrence's largest root. A root finder would lose nearly all its
//! digits where the root is repeated, as it is up to eleven times under `at_most`.
//!
//! Cost: a sweep of 2d steps, and the Berlekamp–Massey algorithm. The recurrence is exact, and the
//! growth is right to a relative 10⁻¹².

use super::{
    jump::{HIGHEST_ORDER, determining_cost, determining_terms, shortest_bounds, smallest_walks},
    task::Counting,
};
use crate::{
    domain::big::Integer,
    solver::{
        Plan, big,
        graph::{ComponentMatrix, Condensation},
        recurrence::Recurrence,
    },
};

/// The rule that gives the count for every number of steps.
#[derive(Clone, Debug, PartialEq)]
pub struct ShortestRecurrence {
    /// The shortest recurrence, whose term `k` is the count for `k` steps.
    pub recurrence: Recurrence,
    /// The [numerator](Recurrence::numerator) of its generating function.
    pub numerator: Vec<Integer>,
    /// The largest modulus among its roots, or 0 if it has none.
    pub growth: f64,
}

/// Plans to find the recurrence and to write it, unless its order may be too high. The task has one
/// group and no modulus. A walk from a start to an end must be able to pass each of its graph's cycles,
/// or else none of them.
pub fn shortest_recurrence(task: impl Counting) -> Option<Plan<ShortestRecurrence>> {
    let bounds = Some(shortest_bounds(&task)).filter(|bounds| bounds.order <= HIGHEST_ORDER)?;
    let order = bounds.order as f64;
    let growth = match task.condensation() {
        Some(known) => known.matrices().map(|matrix| ComponentMatrix::growth_cost(matrix.size())).sum(),
        None => ComponentMatrix::growth_cost(bounds.order),
    };
    let lists = big::decimals_cost(order, bounds.coefficient_bits) * 3.0
        + big::decimals_cost(order, bounds.term_bits(order / 2.0));
    let cost = task.building_cost()
        + determining_cost(&task, None)
        + bounds.shortest_cost()
        + bounds.numerator_cost()
        + growth
        + lists;

    Some(Plan::new(cost, move |job| {
        let walks = smallest_walks(&task, job)?;
        let recurrence = Recurrence::shortest(&determining_terms(&task, &walks, None, job)?, job)?;
        let mut growth = 0.0;
        if !recurrence.coefficients().is_empty() {
            let found = || Condensation::new(&walks.layer(0).edges);
            // Running sums add the root 1, and no cycle has a smaller one.
            growth = 1.0;
            for matrix in task.condensation().cloned().unwrap_or_else(found).matrices() {
                growth = matrix.growth(job)?.max(growth);
            }
        }
        Ok(ShortestRecurrence { numerator: recurrence.numerator(job)?, recurrence, growth })
    }))
}
