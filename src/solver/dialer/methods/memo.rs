//! Top-down dynamic programming: the ways to finish from a state in so many hops are found only once.
//!
//! The pending calls are kept on a stack in the heap, since a long number would overflow the thread's.
//!
//! Cost: O(n · hops) additions, and O(n · states) counts held. Exact.

use super::top_down::{self, Ending, TopDown};
use crate::{
    domain::big::Natural,
    solver::{
        Cost, Halt, Job,
        calibration::dialer::memo as time,
        counting::{Arithmetic, CountSize, Counting},
        dialer::{
            graph::{GraphLayer, StateGraph},
            task::DialerTask,
        },
        planner::{Algorithm, Estimate},
    },
};

/// The memory of one pending call: two words, held three times over while the stack doubles.
const CALL_BYTES: f64 = 48.0;

/// Recursion with a memo.
pub struct Memo;

impl Algorithm<DialerTask> for Memo {
    fn estimate(&self, task: &DialerTask) -> Option<Estimate> {
        task.graph.explored()?;
        let (table, rows) = (task.graph.table_size(task.length), task.length as f64);
        let (degree, count_size) = (table.mean_degree(), CountSize::of(task, task.goal()));
        let entry_nanos = time::ENTRY_NANOS
            + time::LOOKUP_NANOS * degree
            + count_size.sum_nanos(degree)
            + time::BYTE_NANOS * count_size.bytes();
        let pass_nanos = time::ROW_NANOS * rows + table.entries * entry_nanos;
        let bytes = CALL_BYTES * rows + table.entries * count_size.bytes();
        Some((task.graph.cost() + Cost::new(pass_nanos * top_down::passes(task), bytes)).into())
    }

    fn run(&self, task: &DialerTask, job: &Job) -> Result<Vec<Natural>, Halt> {
        top_down::run::<Self>(task, job)
    }
}

impl TopDown for Memo {
    fn pass<A: Arithmetic>(
        graph: &StateGraph,
        length: u64,
        ending: Ending,
        arithmetic: A,
        job: &Job,
    ) -> Result<Vec<A::Element>, Halt> {
        let GraphLayer { states, hops: edges } = graph.layer(0);
        let last_hops = usize::try_from(length - 1).unwrap_or(usize::MAX);
        let slot = |state: usize, hops: usize| hops * states.len() + state;
        let mut memo: Vec<Option<A::Element>> = Vec::with_capacity(slot(states.len(), last_hops));
        for _ in 0..length {
            job.checkpoint()?;
            memo.extend(states.iter().map(|_| None));
        }
        let mut solved = 0;

        let mut calls: Vec<_> = graph.starts().map(|start| (start, last_hops)).collect();
        while let Some(&(state, hops)) = calls.last() {
            job.advance(solved, memo.len() as u64)?;
            let mut ways = if hops == 0 {
                A::Element::default()
            } else if let Some(unknown) = edges.next(state).find(|&next| memo[slot(next, hops - 1)].is_none())
            {
                calls.push((unknown, hops - 1));
                continue;
            } else {
                arithmetic.sum(edges.next(state).flat_map(|next| &memo[slot(next, hops - 1)]))
            };
            if ending.is_at(states[state], hops as u64) {
                arithmetic.add(&mut ways, &arithmetic.one_if(true));
            }
            memo[slot(state, hops)] = Some(ways);
            solved += 1;
            calls.pop();
        }
        Ok(graph.starts().filter_map(|start| memo[slot(start, last_hops)].take()).collect())
    }
}
