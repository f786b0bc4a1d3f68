//! Plain recursion: the numbers that go on from a key are those that go on from its neighbours.
//!
//! Cost: one call for every beginning of a number, which is exponential in the length. Exact.

use super::{
    arithmetic::Arithmetic,
    graph::Graph,
    moves::{Moves, Place},
};
use crate::{
    domain::{Code, Refusal, keypad::Key},
    solver::{Cost, Halt, Job},
};

/// Calls may nest this deep on any thread's stack.
const DEEPEST: u64 = 500;
/// Some hours' worth. The planner stops counting here, so that it stays quick.
const MOST_CALLS: f64 = 1e12;

/// How many numbers of that length there are.
pub fn count<A: Arithmetic>(graph: &Graph, length: u64, arithmetic: A, job: &Job) -> Result<A::Count, Halt> {
    let mut total = A::Count::default();
    for (done, &start) in (0..).zip(&graph.starts) {
        job.advance(done, graph.starts.len() as u64)?;
        arithmetic.add(&mut total, &ways(graph, start, length - 1, arithmetic, job)?);
    }
    Ok(total)
}

/// The ways to finish a number from `state` with that many more hops.
fn ways<A: Arithmetic>(
    graph: &Graph,
    state: usize,
    hops: u64,
    arithmetic: A,
    job: &Job,
) -> Result<A::Count, Halt> {
    let state = &graph.states[state];
    if hops == 0 {
        return Ok(arithmetic.one_if(state.is_end));
    }
    job.checkpoint()?;
    let mut total = A::Count::default();
    for &next in &state.next {
        arithmetic.add(&mut total, &ways(graph, next, hops - 1, arithmetic, job)?);
    }
    Ok(total)
}

/// The cost of [`count`], or a refusal if its calls would be too many or nest too deep.
pub fn cost(moves: &Moves, length: u64, exact: bool) -> Result<Cost, Refusal> {
    let refuse = |detail| Err(Refusal::new(Code::TooCostly, detail));
    let Some(calls) = calls(moves, length.min(DEEPEST)) else {
        return refuse(format!("`recursion` would make over {MOST_CALLS:e} calls, which is its limit."));
    };
    // Without a core, every walk ends within two presses for each level.
    if length > DEEPEST && !moves.core().is_empty() {
        return refuse(format!("`recursion` would nest {length} calls deep, and its limit is {DEEPEST}."));
    }
    let nanos_per_call = if exact { 28.0 } else { 14.0 };
    Ok(Cost::new(nanos_per_call * calls, 0.0))
}

/// How many calls there will be, unless that is over [`MOST_CALLS`].
fn calls(moves: &Moves, length: u64) -> Option<f64> {
    let no_walks = vec![[0.0; Key::COUNT]; moves.levels().len()];
    let mut walks = no_walks.clone();
    moves.press(0, moves.start).for_each(|start| walks[start.spent][start.key.index()] = 1.0);

    let mut calls = 0.0;
    for _ in 0..length {
        calls += walks.as_flattened().iter().sum::<f64>();
        if calls > MOST_CALLS {
            return None;
        }
        let before = std::mem::replace(&mut walks, no_walks.clone());
        for Place { spent, key } in moves.places() {
            for next in moves.press(spent, moves.neighbours(key)) {
                walks[next.spent][next.key.index()] += before[spent][key.index()];
            }
        }
    }
    Some(calls)
}
