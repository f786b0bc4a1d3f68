//! Repeats a step on a grid, on two threads for as long as a second worker is idle.

use std::ops::ControlFlow;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::Grid;
use crate::solver::{Halt, Job, probability::scaled::rounded_up};

/// The sweeping between two looks at the job, in nanoseconds by the planner's estimate.
const STRETCH: f64 = 3e7;

/// How many threads share the work of one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hands {
    /// The solve's own.
    One,
    /// Those of the pool in which the step runs.
    Two,
}

impl Hands {
    #[inline]
    pub(super) fn join<T: Send>(self, a: impl FnOnce() -> T + Send, b: impl FnOnce() -> T + Send) -> (T, T) {
        match self {
            Self::One => (a(), b()),
            Self::Two => rayon_core::join(a, b),
        }
    }
}

impl Grid {
    /// Calls `step` until it breaks. A call takes about as long as `sweeps` sweeps, and continues
    /// with how many steps are done, out of how many.
    ///
    /// # Errors
    /// If the job is cancelled.
    pub fn repeat<T: Send>(
        &self,
        sweeps: f64,
        job: &Job,
        mut step: impl FnMut(Hands) -> ControlFlow<T, (u64, u64)> + Send,
    ) -> Result<T, Halt> {
        let steps = rounded_up(STRETCH / (sweeps * self.layout.shape.sweep_nanos()));
        let mut stretch = |hands| (0..steps).try_fold((0, 0), |_, _| step(hands));
        let mut pool: Option<ThreadPool> = None;
        loop {
            // The worker goes back after each stretch, so a solve that arrives soon gets it.
            let worker = if self.layout.is_split() { job.borrow_worker() } else { None };
            if worker.is_some() && pool.is_none() {
                pool = ThreadPoolBuilder::new().num_threads(2).build().ok();
            }
            let flow = match (&worker, &pool) {
                (Some(_), Some(pool)) => pool.install(|| stretch(Hands::Two)),
                _ => stretch(Hands::One),
            };
            match flow {
                ControlFlow::Break(result) => return Ok(result),
                ControlFlow::Continue((done, total)) => job.advance(done, total)?,
            }
        }
    }
}
