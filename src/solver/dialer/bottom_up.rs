//! A table with one row for each length, each row made from the one before.
//!
//! Row `h` holds, for each state, the ways to finish a number from it with `h` more hops.
//!
//! Cost: O(n · hops) additions, and two rows held. Exact.

use super::{
    arithmetic::{Arithmetic, Width},
    graph::{Graph, Size},
};
use crate::solver::{Cost, Halt, Job};

/// How many numbers of that length there are.
pub fn count<A: Arithmetic>(graph: &Graph, length: u64, arithmetic: A, job: &Job) -> Result<A::Count, Halt> {
    let last_row = sweep(graph, length, arithmetic, job, |_| ())?;
    Ok(total(graph, &last_row, arithmetic))
}

/// How many numbers there are of each length from 1 to `longest`.
pub fn counts<A: Arithmetic>(
    graph: &Graph,
    longest: u64,
    arithmetic: A,
    job: &Job,
) -> Result<Vec<A::Count>, Halt> {
    let mut counts = Vec::new();
    sweep(graph, longest, arithmetic, job, |row| counts.push(total(graph, row, arithmetic)))?;
    Ok(counts)
}

/// Shows the first `rows` rows to `visit`, and returns the last.
pub fn sweep<A: Arithmetic>(
    graph: &Graph,
    rows: u64,
    arithmetic: A,
    job: &Job,
    mut visit: impl FnMut(&[A::Count]),
) -> Result<Vec<A::Count>, Halt> {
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

/// The numbers that a row stands for: its ways from every start.
pub fn total<A: Arithmetic>(graph: &Graph, row: &[A::Count], arithmetic: A) -> A::Count {
    arithmetic.sum(graph.starts.iter().map(|&start| &row[start]))
}

/// The cost of a [`sweep`].
pub fn cost(size: Size, rows: u64, width: Width) -> Cost {
    let row_nanos = 5.0 + size.states * width.sum_nanos(size.degree());
    // The last two rows are twice the average width, and a sum that has grown has room to double.
    Cost::new(rows as f64 * row_nanos, 8.0 * (size.states + 1.0) * width.bytes())
}
