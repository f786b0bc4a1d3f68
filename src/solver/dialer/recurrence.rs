//! A linear recurrence for the counts, derived from the graph, along which a solve then jumps.
//!
//! On one level of the quota, walks are counted by powers of the classes' matrix A, so their
//! generating function has the denominator det(I − xA) (Cayley and Hamilton). A number passes
//! through the levels in turn, which multiplies their denominators. The first terms come from the
//! table. Nothing is divided, so first terms modulo any number give the right counts modulo it.
//!
//! Cost: O(classes² · hops) for the denominator, and one row of the table for each of its roots.

use super::{arithmetic::Arithmetic, bottom_up, survey::Survey};
use crate::{
    domain::big::{Integer, Natural, prelude::*},
    solver::{Cost, Halt, Job, big, recurrence::Recurrence},
};

/// A recurrence whose term `k` is the count for the length `k + 1`, in that arithmetic.
pub fn derive<A: Arithmetic>(survey: &Survey, arithmetic: A, job: &Job) -> Result<Recurrence, Halt> {
    let denominator = survey.classes.denominator(&survey.moves).pow(survey.repeats as u64);
    let coefficients: Vec<_> = denominator.into_coefficients_asc().into_iter().skip(1).map(|c| -c).collect();
    let initial = first_counts(survey, coefficients.len() + survey.transient(), arithmetic, job)?;
    Ok(Recurrence::new(coefficients, initial))
}

/// The counts for the lengths from 1 to `longest`.
pub fn first_counts<A: Arithmetic>(
    survey: &Survey,
    longest: usize,
    arithmetic: A,
    job: &Job,
) -> Result<Vec<Integer>, Halt> {
    let counts = bottom_up::counts(&survey.graph(), longest as u64, arithmetic, job)?;
    Ok(counts.into_iter().map(|count| Integer::from(Into::<Natural>::into(count))).collect())
}

/// The cost of [`derive`], and of the jump to the count for that length.
pub fn cost(survey: &Survey, length: u64, exact: bool) -> Cost {
    let mut bounds = survey.bounds(length);
    let (classes, order) = (survey.classes.len() as f64, bounds.order as f64);
    let degree = survey.core_hops / survey.moves.core().len().max(1) as f64;
    let denominator = Cost::new(
        2000.0 + classes.powi(3) * (7.0 + 2.0 * degree) + 500.0 * order,
        32.0 * classes * classes + 8.0 * order * big::bytes(bounds.coefficient_bits),
    );

    let rows = (bounds.order + survey.transient()) as u64;
    let width = survey.width(rows, exact);
    let initial =
        bottom_up::cost(survey.size, rows, width) + Cost::new(0.0, 4.0 * rows as f64 * width.bytes());

    if bounds.bits_per_term == 0.0 {
        // Every root is then 1 or −1, and each repeat multiplies the jump's weights by the length.
        bounds.spare_bits += order / bounds.stride as f64 * (length as f64).log2();
    }
    let jump = if exact { bounds.term_cost(length) } else { bounds.term_modulo_cost(length) };
    denominator + initial + jump
}
