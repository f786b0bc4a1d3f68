//! Recursion with a memo: the ways to finish from a state with so many hops are worked out once.
//!
//! The calls that wait for an answer are kept in a list, since a long number would overflow the
//! thread's own stack.
//!
//! Cost: O(n · hops) additions, and O(n · states) counts held. Exact.

use super::{
    arithmetic::{Arithmetic, Width},
    graph::{Graph, Size},
};
use crate::solver::{Cost, Halt, Job};

/// How many numbers of that length there are.
pub fn count<A: Arithmetic>(graph: &Graph, length: u64, arithmetic: A, job: &Job) -> Result<A::Count, Halt> {
    let last_hops = usize::try_from(length - 1).unwrap_or(usize::MAX);
    let slot = |state: usize, hops: usize| hops * graph.states.len() + state;
    let mut memo: Vec<Option<A::Count>> = Vec::with_capacity(slot(graph.states.len(), last_hops));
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

/// The cost of [`count`].
pub fn cost(size: Size, length: u64, width: Width) -> Cost {
    let (length, degree) = (length as f64, size.degree());
    let nanos = 25.0 + 6.0 * degree + width.sum_nanos(degree) + 0.5 * width.bytes();
    Cost::new(length * (5.0 + size.states * nanos), length * (48.0 + size.states * width.bytes()))
}
