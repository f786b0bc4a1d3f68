//! Runs every solve on tokio's blocking pool, in one of two lanes that each have a bounded queue.
//!
//! Heavy work shares the workers and the memory budget, first come first served. Quick work (see
//! [`Cost::is_quick`]) has threads, memory and a queue of its own. So it never waits behind heavy
//! work, and is not refused when the heavy lane is full.

mod heavy;
mod queue;
mod quick;

use std::sync::Arc;

use prometheus_client::registry::Registry;
use tokio::sync::oneshot;

pub use self::heavy::Workers;
use self::{heavy::HeavyLane, queue::Queue, quick::QuickLane};
use super::{
    limits::Limits,
    metrics::register_lanes,
    panics::{bug, catch_panic},
};
use crate::{
    domain::Refusal,
    solver::{Cost, Job},
};

/// How many quick tasks may wait for a thread.
const QUICK_QUEUE: usize = 4096;
/// How many heavy tasks may wait, for each worker.
const HEAVY_QUEUE_PER_WORKER: usize = 64;

pub struct Pool {
    quick: QuickLane,
    heavy: HeavyLane,
}

impl Pool {
    pub fn new(workers: usize, limits: Limits, registry: &mut Registry) -> Self {
        let [quick, heavy] = register_lanes(["quick", "heavy"], registry);
        let queue = |metrics, threads: usize, length: usize| {
            Queue::new(threads + length, limits.deadline.as_secs_f64() * threads as f64, metrics)
        };
        let threads = workers.max(2);
        Self {
            quick: QuickLane::new(queue(quick, threads, QUICK_QUEUE), threads),
            heavy: HeavyLane::new(
                queue(heavy, workers, workers * HEAVY_QUEUE_PER_WORKER),
                workers,
                limits.solve_bytes,
            ),
        }
    }

    /// Runs `work`, whose `cost` is within the limits. Dropping the future cancels its job.
    pub async fn run<T: Send + 'static>(
        &self,
        cost: Cost,
        work: impl FnOnce(&Job) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let quick = cost.is_quick();
        let job = Arc::new(if quick { Job::default() } else { Job::with_workers(self.heavy.workers()) });
        let _cancel = CancelOnDrop(Arc::clone(&job));
        let (span, (sender, outcome)) = (tracing::Span::current(), oneshot::channel());
        let task = move |slot| {
            // A quick task stays in its queue when its caller hangs up, so it is skipped here.
            if quick && sender.is_closed() {
                return;
            }
            let outcome = span.in_scope(|| catch_panic(|| Ok(work(&job))));
            // A caller that asks again as soon as it is answered must find its slot free.
            drop(slot);
            sender.send(outcome).ok();
        };
        if quick {
            self.quick.start(cost, Box::new(task))?;
        } else {
            self.heavy.start(cost, task).await?;
        }
        outcome.await.map_err(|_| bug())?
    }
}

struct CancelOnDrop(Arc<Job>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
