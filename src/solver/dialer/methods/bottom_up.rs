//! Bottom-up dynamic programming: a table with one row for each length.
//!
//! Row h holds ways(h, s), the number of ways to finish a number from state s with h more hops. It is
//! the sum of ways(h − 1, t) over the states t that follow s.
//!
//! Cost: O(n · hops) additions, and two rows held. Exact.

use crate::solver::{
    Cost, Halt, Job,
    arithmetic::Arithmetic,
    calibration::dialer::bottom_up as time,
    dialer::graph::{GraphStats, StateGraph},
};

/// The memory for each state, in counts of average size. Two rows are held, the last rows are twice
/// the average, and a sum that has grown may have doubled its buffer.
const COUNTS_HELD_PER_STATE: f64 = 2.0 * 2.0 * 2.0;

/// The cost of [`run`], or of any [`sweep`] over that many rows.
pub fn estimate(stats: &GraphStats, rows: u64, exact: bool) -> Cost {
    let (size, count_size) = (stats.size, stats.count_size(rows, exact));
    let row_nanos = time::ROW_NANOS + size.states * count_size.sum_nanos(size.mean_degree());
    Cost::new(rows as f64 * row_nanos, COUNTS_HELD_PER_STATE * (size.states + 1.0) * count_size.bytes())
}

/// How many numbers of that length there are.
pub fn run<A: Arithmetic>(
    graph: &StateGraph,
    length: u64,
    arithmetic: A,
    job: &Job,
) -> Result<A::Element, Halt> {
    let last_row = sweep(graph, length, arithmetic, job, |_| ())?;
    Ok(total(graph, &last_row, arithmetic))
}

/// How many numbers there are of each length from 1 to `longest`.
pub fn counts<A: Arithmetic>(
    graph: &StateGraph,
    longest: u64,
    arithmetic: A,
    job: &Job,
) -> Result<Vec<A::Element>, Halt> {
    let mut counts = Vec::new();
    sweep(graph, longest, arithmetic, job, |row| counts.push(total(graph, row, arithmetic)))?;
    Ok(counts)
}

/// Computes the first `rows` rows, passes each to `visit`, and returns the last.
pub fn sweep<A: Arithmetic>(
    graph: &StateGraph,
    rows: u64,
    arithmetic: A,
    job: &Job,
    mut visit: impl FnMut(&[A::Element]),
) -> Result<Vec<A::Element>, Halt> {
    let mut row: Vec<_> = graph.states.iter().map(|state| arithmetic.one_if(state.is_end)).collect();
    let mut before = row.clone();
    for hops in 0..rows {
        job.advance(hops, rows)?;
        if hops > 0 {
            std::mem::swap(&mut row, &mut before);
            for (ways, state) in row.iter_mut().zip(&graph.states) {
                *ways = arithmetic.sum(state.next.iter().map(|&next| &before[next]));
            }
        }
        visit(&row);
    }
    Ok(row)
}

/// The count of numbers that a row gives, which is the sum of its entries for the start states.
pub fn total<A: Arithmetic>(graph: &StateGraph, row: &[A::Element], arithmetic: A) -> A::Element {
    arithmetic.sum(graph.starts.iter().map(|&start| &row[start]))
}
