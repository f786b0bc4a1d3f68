//! The transfer-matrix method: a linear recurrence is derived from the graph, and the count is a far
//! term of it.
//!
//! The graph's components give the denominator of the counts' generating function, and the first terms
//! come from the bottom-up table. Nothing is divided, so the modulus need not be prime.
//!
//! Cost: O(classes² · hops) for the denominator, one row of the table for each initial term, and
//! O(d² log n) multiplications for the jump along a recurrence of order d. Exact.

use super::bottom_up;
use crate::{
    domain::{
        Refusal,
        big::{Integer, IntegerPolynomial, Natural, prelude::*},
    },
    solver::{
        Cost, Halt, Job,
        arithmetic::Arithmetic,
        big,
        calibration::dialer::characteristic_polynomial as time,
        dialer::{
            graph::{ExploredGraph, GraphPlan},
            task::DialerTask,
        },
        graph::ComponentMatrix,
        recurrence::{Bounds, Recurrence},
    },
};

/// Multiplying out the denominator holds up to this many copies of each coefficient.
const COEFFICIENT_COPIES: f64 = 8.0;
/// Each initial term is held as a count and as an integer, in lists that may have doubled.
const INITIAL_TERM_COPIES: f64 = 4.0;

/// The cost of [`run`], or a refusal if a component's determinant is out of range.
pub fn estimate(graph: &GraphPlan, explored: &ExploredGraph, task: DialerTask) -> Result<Cost, Refusal> {
    let condensation = &explored.condensation;
    if !condensation.matrices().all(ComponentMatrix::denominator_fits) {
        let detail = "`recurrence` works out determinants in 128 bits, and these rules may need more. Leave `method` out.";
        return Err(Refusal::unsupported("method", detail));
    }
    let mut bounds = task.bounds(graph.bounds(task.length));
    let (order, groups) = (bounds.order as f64, task.groups.len() as f64);
    let determinants =
        condensation.matrices().fold(Cost::default(), |sum, matrix| sum + matrix.denominator_cost());
    let product = Cost::new(
        time::SETUP_NANOS + time::COEFFICIENT_NANOS * order,
        (COEFFICIENT_COPIES + groups) * order * big::bytes(bounds.coefficient_bits),
    );

    let rows = (bounds.order + condensation.transient()) as u64;
    let count_size = graph.count_size(rows, task.exact);
    let term = Cost::new(time::INITIAL_TERM_NANOS, INITIAL_TERM_COPIES * count_size.largest_bytes());
    let initial = bottom_up::sweep_cost(graph, rows, count_size) + term * (rows as f64 * groups);

    if bounds.bits_per_term == 0.0 {
        // Every root then has modulus 1, and each repeated root multiplies the jump's weights by the length.
        bounds.spare_bits += order / bounds.stride as f64 * (task.length as f64).log2();
    }
    Ok(determinants + product + initial + estimate_jump(&bounds, task))
}

/// The cost of the jump alone, along recurrences that are already derived.
#[inline]
pub fn estimate_jump(bounds: &Bounds, task: DialerTask) -> Cost {
    let groups = task.groups.len() as f64;
    if task.exact {
        bounds.terms_cost(task.length, groups)
    } else {
        bounds.terms_modulo_cost(task.length, groups)
    }
}

/// The count for each group.
pub fn run<A: Arithmetic>(
    explored: &ExploredGraph,
    task: DialerTask,
    arithmetic: A,
    job: &Job,
) -> Result<Vec<A::Element>, Halt> {
    arithmetic.terms(&derive(explored, task, arithmetic, job)?, task.length - 1, job)
}

/// For each group, a recurrence whose term `k` is its count for the length `k + 1`, in that arithmetic.
pub fn derive<A: Arithmetic>(
    explored: &ExploredGraph,
    task: DialerTask,
    arithmetic: A,
    job: &Job,
) -> Result<Vec<Recurrence>, Halt> {
    let condensation = &explored.condensation;
    let Bounds { order, stride, .. } = task.bounds(condensation.bounds(task.length));
    let mut denominator = condensation.denominator();
    if task.up_to {
        let mut running_sum = vec![Integer::ZERO; stride + 1];
        (running_sum[0], running_sum[stride]) = (Integer::ONE, -Integer::ONE);
        denominator *= IntegerPolynomial::from_coefficients_asc(running_sum);
    }
    let coefficients: Vec<_> = denominator.into_coefficients_asc().into_iter().skip(1).map(|c| -c).collect();

    let terms = (order + condensation.transient()).max(1) as u64;
    let recurrence = |counts| {
        let mut initial = integers(counts);
        for later in (1..initial.len()).take_while(|_| task.up_to) {
            initial[later] = &initial[later] + &initial[later - 1];
        }
        Recurrence::new(coefficients.clone(), initial)
    };
    Ok(bottom_up::sequences(&explored.graph, terms, task.groups, arithmetic, job)?
        .into_iter()
        .map(recurrence)
        .collect())
}

/// Counts, as the terms of a recurrence.
pub fn integers(counts: Vec<impl Into<Natural>>) -> Vec<Integer> {
    counts.into_iter().map(|count| Integer::from(count.into())).collect()
}
