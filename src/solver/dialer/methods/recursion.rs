//! Plain recursion: the ways to finish from a state are the sum of those from the states that follow it.
//!
//! Cost: one call for every prefix of a number, which is exponential in the length. Exact.

use super::top_down::{self, Ending};
use crate::{
    domain::{Code, Refusal},
    solver::{
        Cost, Halt, Job,
        arithmetic::Arithmetic,
        calibration::dialer::recursion as time,
        dialer::{
            graph::{GraphLayer, StateGraph},
            task::DialerTask,
        },
    },
};

/// Calls may nest this deep on any thread's stack.
const DEEPEST: u64 = 500;
/// This many calls take hours. The estimate stops counting here, so that planning stays quick.
const MOST_CALLS: f64 = 1e12;

/// The cost of [`run`], or a refusal if its calls would be too many or nest too deep.
pub fn estimate(graph: &StateGraph, task: DialerTask) -> Result<Cost, Refusal> {
    let refuse = |detail| Err(Refusal::new(Code::TooCostly, detail));
    let Some(calls) = count_prefixes(graph, task.length.min(DEEPEST)) else {
        return refuse(format!("`recursion` would make over {MOST_CALLS:e} calls, which is its limit."));
    };
    if task.length > DEEPEST {
        return refuse(format!(
            "`recursion` would nest {} calls deep, and its limit is {DEEPEST}.",
            task.length
        ));
    }
    let call_nanos = if task.exact { time::EXACT_CALL_NANOS } else { time::MODULAR_CALL_NANOS };
    Ok(Cost::new(call_nanos * calls * top_down::passes(task), 0.0))
}

/// How many walks of 1 to `longest` keys begin at a start, unless they are over [`MOST_CALLS`].
fn count_prefixes(graph: &StateGraph, longest: u64) -> Option<f64> {
    let hops = &graph.layer(0).hops;
    let (mut walks, mut prefixes) = (vec![1.0; hops.len()], 0.0);
    for _ in 0..longest {
        prefixes += graph.starts().map(|start| walks[start]).sum::<f64>();
        if prefixes > MOST_CALLS {
            return None;
        }
        walks = (0..hops.len()).map(|state| hops.next(state).map(|next| walks[next]).sum()).collect();
    }
    Some(prefixes)
}

/// The count for each group.
pub fn run<A: Arithmetic>(
    graph: &StateGraph,
    task: DialerTask,
    arithmetic: A,
    job: &Job,
) -> Result<Vec<A::Element>, Halt> {
    top_down::run(graph, task, arithmetic, |ending| {
        let search = PlainRecursion { layer: graph.layer(0), ending, arithmetic, job };
        let from_start = |(done, start)| {
            job.advance(done, graph.starts().len() as u64)?;
            search.ways(start, task.length - 1)
        };
        (0..).zip(graph.starts()).map(from_start).collect()
    })
}

/// What every call of one pass shares.
struct PlainRecursion<'a, A> {
    layer: &'a GraphLayer,
    ending: Ending,
    arithmetic: A,
    job: &'a Job,
}

impl<A: Arithmetic> PlainRecursion<'_, A> {
    /// The ways to finish a number from `state` with that many more hops.
    fn ways(&self, state: usize, hops: u64) -> Result<A::Element, Halt> {
        let mut total = self.arithmetic.one_if(self.ending.is_at(self.layer.states[state], hops));
        if hops > 0 {
            self.job.checkpoint()?;
            for next in self.layer.hops.next(state) {
                self.arithmetic.add(&mut total, &self.ways(next, hops - 1)?);
            }
        }
        Ok(total)
    }
}
