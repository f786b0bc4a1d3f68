//! Top-down dynamic programming: the ways to finish from a state in so many hops are found only once.
//!
//! The pending calls are kept on a stack in the heap, since a long number would overflow the thread's.
//!
//! Cost: O(n · hops) additions, and O(n · states) counts held. Exact.

use crate::solver::{
    Cost, Halt, Job,
    arithmetic::Arithmetic,
    calibration::dialer::memo as time,
    dialer::graph::{GraphStats, StateGraph},
};

/// The memory of one pending call: two words, held three times over while the stack doubles.
const CALL_BYTES: f64 = 48.0;

/// The cost of [`run`].
pub fn estimate(stats: &GraphStats, length: u64, exact: bool) -> Cost {
    let (entries, degree) = (stats.size.states, stats.size.mean_degree());
    let count_size = stats.count_size(length, exact);
    let entry_nanos = time::ENTRY_NANOS
        + time::LOOKUP_NANOS * degree
        + count_size.sum_nanos(degree)
        + time::BYTE_NANOS * count_size.bytes();
    Cost::new(time::ROW_NANOS + entries * entry_nanos, CALL_BYTES + entries * count_size.bytes())
        * length as f64
}

/// How many numbers of that length there are.
pub fn run<A: Arithmetic>(
    graph: &StateGraph,
    length: u64,
    arithmetic: A,
    job: &Job,
) -> Result<A::Element, Halt> {
    let last_hops = usize::try_from(length - 1).unwrap_or(usize::MAX);
    let slot = |state: usize, hops: usize| hops * graph.states.len() + state;
    let mut memo: Vec<Option<A::Element>> = Vec::with_capacity(slot(graph.states.len(), last_hops));
    for _ in 0..length {
        job.checkpoint()?;
        memo.extend(graph.states.iter().map(|_| None));
    }
    let mut solved = 0;

    let mut calls: Vec<_> = graph.starts.iter().map(|&start| (start, last_hops)).collect();
    while let Some(&(state, hops)) = calls.last() {
        job.advance(solved, memo.len() as u64)?;
        let next = &graph.states[state].next;
        let ways = if hops == 0 {
            arithmetic.one_if(graph.states[state].is_end)
        } else if let Some(&unknown) = next.iter().find(|&&next| memo[slot(next, hops - 1)].is_none()) {
            calls.push((unknown, hops - 1));
            continue;
        } else {
            arithmetic.sum(next.iter().flat_map(|&next| &memo[slot(next, hops - 1)]))
        };
        memo[slot(state, hops)] = Some(ways);
        solved += 1;
        calls.pop();
    }
    Ok(arithmetic.sum(graph.starts.iter().flat_map(|&start| &memo[slot(start, last_hops)])))
}
