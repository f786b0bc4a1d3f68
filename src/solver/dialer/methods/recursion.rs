//! Plain recursion: the ways to finish from a state are the sum of those from the states that follow it.
//!
//! Cost: one call for every prefix of a number, which is exponential in the length. Exact.

use super::top_down::{self, Ending, TopDown};
use crate::{
    domain::{Code, Refusal, big::Natural},
    solver::{
        Cost, Halt, Job,
        calibration::dialer::recursion as time,
        counting::Arithmetic,
        dialer::{
            graph::{GraphLayer, StateGraph},
            task::DialerTask,
        },
        planner::{Algorithm, Estimate},
    },
};

/// Calls may nest this deep on any thread's stack.
const DEEPEST: u64 = 500;
/// This many calls take hours. The estimate stops counting here, so that planning stays quick.
const MOST_CALLS: f64 = 1e12;

/// Recursion over each hop.
pub struct Recursion;

impl Algorithm<DialerTask> for Recursion {
    fn estimate(&self, task: &DialerTask) -> Option<Estimate> {
        let explored = task.graph.explored().filter(|_| task.length <= DEEPEST)?;
        let calls = count_prefixes(&explored.graph, task.length)? * top_down::passes(task);
        let call_nanos =
            if task.modulus.is_some() { time::MODULAR_CALL_NANOS } else { time::EXACT_CALL_NANOS };
        Some((task.graph.cost() + Cost::new(call_nanos * calls, 0.0)).into())
    }

    fn run(&self, task: &DialerTask, job: &Job) -> Result<Vec<Natural>, Halt> {
        top_down::run::<Self>(task, job)
    }
}

impl TopDown for Recursion {
    fn pass<A: Arithmetic>(
        graph: &StateGraph,
        length: u64,
        ending: Ending,
        arithmetic: A,
        job: &Job,
    ) -> Result<Vec<A::Element>, Halt> {
        let search = PlainRecursion { layer: graph.layer(0), ending, arithmetic, job };
        let from_start = |(done, start)| {
            job.advance(done, graph.starts().len() as u64)?;
            search.ways(start, length - 1)
        };
        (0..).zip(graph.starts()).map(from_start).collect()
    }
}

/// Why it declines numbers of that length: its calls would be too many, or would nest too deep.
pub fn refusal(graph: &StateGraph, length: u64) -> Refusal {
    let detail = match count_prefixes(graph, length.min(DEEPEST)) {
        None => format!("`recursion` would make over {MOST_CALLS:e} calls, which is its limit."),
        Some(_) => format!("`recursion` would nest {length} calls deep, and its limit is {DEEPEST}."),
    };
    Refusal::new(Code::TooCostly, detail)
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
