//! Repeats a step on a grid, on two threads for as long as a second worker is idle.

use std::ops::ControlFlow;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::solver::{Halt, Job, scaled::rounded_up};

/// The estimated time from one checkpoint to the next.
const STRETCH_NANOS: f64 = 3e7;

/// How many threads share the work of one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parallelism {
    /// The solve's own thread does it all.
    Serial,
    /// The two threads of the pool in which the step runs take half each.
    TwoThreads,
}

impl Parallelism {
    #[inline]
    pub(super) fn join<T: Send>(self, a: impl FnOnce() -> T + Send, b: impl FnOnce() -> T + Send) -> (T, T) {
        match self {
            Self::Serial => (a(), b()),
            Self::TwoThreads => rayon_core::join(a, b),
        }
    }
}

/// Calls `step`, which takes about `step_nanos`, until it breaks. If the step `is_split` into two
/// halves, it runs on two threads whenever a second worker is idle.
pub fn repeat<T: Send>(
    step_nanos: f64,
    is_split: bool,
    job: &Job,
    mut step: impl FnMut(Parallelism) -> ControlFlow<T, (u64, u64)> + Send,
) -> Result<T, Halt> {
    let steps = rounded_up(STRETCH_NANOS / step_nanos);
    let mut burst = |parallelism| (0..steps).try_fold((0, 0), |_, _| step(parallelism));
    let mut pool: Option<ThreadPool> = None;
    loop {
        // The worker goes back after each burst, so a solve that arrives soon gets it.
        let worker = if is_split { job.borrow_worker() } else { None };
        if worker.is_some() && pool.is_none() {
            pool = ThreadPoolBuilder::new().num_threads(2).build().ok();
        }
        let flow = match (&worker, &pool) {
            (Some(_), Some(pool)) => pool.install(|| burst(Parallelism::TwoThreads)),
            _ => burst(Parallelism::Serial),
        };
        match flow {
            ControlFlow::Break(result) => return Ok(result),
            ControlFlow::Continue((done, total)) => job.advance(done, total)?,
        }
    }
}
