//! Plain recursion: the ways to finish from a state are the sum of those from the states that follow it.
//!
//! Cost: one call for every prefix of a number, which is exponential in the length. Exact.

use crate::{
    domain::{Code, Refusal},
    solver::{
        Cost, Halt, Job,
        arithmetic::Arithmetic,
        calibration::dialer::recursion as time,
        dialer::graph::{GraphStats, StateGraph},
    },
};

/// Calls may nest this deep on any thread's stack.
const DEEPEST: u64 = 500;
/// This many calls take hours. The estimate stops counting here, so that planning stays quick.
const MOST_CALLS: f64 = 1e12;

/// The cost of [`run`], or a refusal if its calls would be too many or nest too deep.
pub fn estimate(stats: &GraphStats, length: u64, exact: bool) -> Result<Cost, Refusal> {
    let refuse = |detail| Err(Refusal::new(Code::TooCostly, detail));
    let Some(calls) = stats.graph.count_prefixes(length.min(DEEPEST), MOST_CALLS) else {
        return refuse(format!("`recursion` would make over {MOST_CALLS:e} calls, which is its limit."));
    };
    // In a graph with no cycle, every walk ends within two presses for each level.
    if length > DEEPEST && !stats.graph.cyclic_keys().is_empty() {
        return refuse(format!("`recursion` would nest {length} calls deep, and its limit is {DEEPEST}."));
    }
    let call_nanos = if exact { time::EXACT_CALL_NANOS } else { time::MODULAR_CALL_NANOS };
    Ok(Cost::new(call_nanos * calls, 0.0))
}

/// How many numbers of that length there are.
pub fn run<A: Arithmetic>(
    graph: &StateGraph,
    length: u64,
    arithmetic: A,
    job: &Job,
) -> Result<A::Element, Halt> {
    let mut total = A::Element::default();
    for (done, &start) in (0..).zip(&graph.starts) {
        job.advance(done, graph.starts.len() as u64)?;
        arithmetic.add(&mut total, &ways(graph, start, length - 1, arithmetic, job)?);
    }
    Ok(total)
}

/// The ways to finish a number from `state` with that many more hops.
fn ways<A: Arithmetic>(
    graph: &StateGraph,
    state: usize,
    hops: u64,
    arithmetic: A,
    job: &Job,
) -> Result<A::Element, Halt> {
    let state = &graph.states[state];
    if hops == 0 {
        return Ok(arithmetic.one_if(state.is_end));
    }
    job.checkpoint()?;
    let mut total = A::Element::default();
    for &next in &state.next {
        arithmetic.add(&mut total, &ways(graph, next, hops - 1, arithmetic, job)?);
    }
    Ok(total)
}
