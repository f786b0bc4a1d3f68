//! The transfer-matrix method: a linear recurrence is derived from the graph, and the count is a far
//! term of it.
//!
//! Within one level of the quota, walks are counted by powers of the matrix A of hops between classes
//! of keys. By the Cayley–Hamilton theorem, their generating function has the denominator det(I − xA).
//! A number passes through the levels in turn, which multiplies their denominators. The first terms
//! come from the bottom-up table. Nothing is divided, so the modulus need not be prime.
//!
//! Cost: O(classes² · hops) for the denominator, one row of the table for each initial term, and
//! O(d² log n) multiplications for the jump along a recurrence of order d. Exact.

use super::bottom_up;
use crate::{
    domain::big::{Integer, Natural, prelude::*},
    solver::{
        Cost, Halt, Job,
        arithmetic::Arithmetic,
        big,
        calibration::dialer::characteristic_polynomial as time,
        dialer::graph::GraphStats,
        recurrence::{Bounds, Recurrence},
    },
};

/// The memory for each entry of A, which is one `i128` in each of two matrices.
const MATRIX_ENTRY_BYTES: f64 = 32.0;
/// Raising the denominator to a power holds up to this many copies of each coefficient.
const COEFFICIENT_COPIES: f64 = 8.0;
/// Each initial term is held as a count and as an integer, in lists that may have doubled.
const INITIAL_TERM_COPIES: f64 = 4.0;

/// The cost of [`run`].
pub fn estimate(stats: &GraphStats, length: u64, exact: bool) -> Cost {
    let mut bounds = stats.bounds(length);
    let (classes, order) = (stats.classes.len() as f64, bounds.order as f64);
    let degree = stats.cyclic_hops / stats.graph.cyclic_keys().len().max(1) as f64;
    let products_nanos = classes.powi(3) * (time::ENTRY_NANOS + time::TERM_NANOS * degree);
    let denominator = Cost::new(
        time::SETUP_NANOS + products_nanos + time::COEFFICIENT_NANOS * order,
        MATRIX_ENTRY_BYTES * classes * classes
            + COEFFICIENT_COPIES * order * big::bytes(bounds.coefficient_bits),
    );

    let rows = stats.most_initial_terms() as u64;
    let initial_bytes = INITIAL_TERM_COPIES * rows as f64 * stats.count_size(rows, exact).bytes();
    let initial = bottom_up::estimate(stats, rows, exact) + Cost::new(0.0, initial_bytes);

    if bounds.bits_per_term == 0.0 {
        // Every root is then 1 or −1, and each repeated root multiplies the jump's weights by the length.
        bounds.spare_bits += order / bounds.stride as f64 * (length as f64).log2();
    }
    denominator + initial + estimate_jump(&bounds, length, exact)
}

/// The cost of the jump alone, along a recurrence that is already derived.
#[inline]
pub fn estimate_jump(bounds: &Bounds, length: u64, exact: bool) -> Cost {
    if exact { bounds.term_cost(length) } else { bounds.term_modulo_cost(length) }
}

/// How many numbers of that length there are.
pub fn run<A: Arithmetic>(
    stats: &GraphStats,
    length: u64,
    arithmetic: A,
    job: &Job,
) -> Result<A::Element, Halt> {
    arithmetic.term(&derive(stats, arithmetic, job)?, length - 1, job)
}

/// A recurrence whose term `k` is the count for the length `k + 1`, in that arithmetic.
pub fn derive<A: Arithmetic>(stats: &GraphStats, arithmetic: A, job: &Job) -> Result<Recurrence, Halt> {
    let denominator = stats.classes.denominator(&stats.graph).pow(stats.multiplicity as u64);
    let coefficients: Vec<_> = denominator.into_coefficients_asc().into_iter().skip(1).map(|c| -c).collect();
    let initial = first_counts(stats, coefficients.len() + stats.transient(), arithmetic, job)?;
    Ok(Recurrence::new(coefficients, initial))
}

/// The counts for the lengths from 1 to `longest`.
pub fn first_counts<A: Arithmetic>(
    stats: &GraphStats,
    longest: usize,
    arithmetic: A,
    job: &Job,
) -> Result<Vec<Integer>, Halt> {
    let counts = bottom_up::counts(&stats.state_graph(), longest as u64, arithmetic, job)?;
    Ok(counts.into_iter().map(|count| Integer::from(Into::<Natural>::into(count))).collect())
}
