//! The lane for heavy work: each task waits for a worker, and then for its memory.

use std::sync::Arc;

use tokio::sync::Semaphore;

use super::queue::{Queue, Slot};
use crate::{
    domain::Refusal,
    engine::panics::bug,
    solver::{Cost, Lease, WorkerSource},
};

/// A fixed number of permits, each of which is the right to run one thread of heavy work.
#[derive(Clone)]
pub struct Workers(Arc<Semaphore>);

impl Workers {
    /// Makes `count` workers, all idle.
    pub fn new(count: usize) -> Self {
        Self(Arc::new(Semaphore::new(count)))
    }
}

impl WorkerSource for Workers {
    fn borrow(&self) -> Option<Lease> {
        // The semaphore hands a freed permit straight to a waiter, so one is left only if none waits.
        Some(Box::new(Arc::clone(&self.0).try_acquire_owned().ok()?))
    }
}

pub struct HeavyLane {
    queue: Arc<Queue>,
    workers: Workers,
    kibibytes: Arc<Semaphore>,
}

impl HeavyLane {
    pub fn new(queue: Arc<Queue>, workers: usize, bytes: usize) -> Self {
        Self { queue, workers: Workers::new(workers), kibibytes: Arc::new(Semaphore::new(bytes / 1024)) }
    }

    pub fn workers(&self) -> Workers {
        self.workers.clone()
    }

    /// Waits for a worker and for memory, and spawns `task`. A blocking task cannot be aborted, so it
    /// takes its slot with it, and the worker is freed only when the task really ends.
    pub async fn start(&self, cost: Cost, task: impl FnOnce(Slot) + Send + 'static) -> Result<(), Refusal> {
        let slot = self.await_turn(cost).await?;
        tokio::task::spawn_blocking(move || task(slot));
        Ok(())
    }

    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the limits bound the cost")]
    async fn await_turn(&self, cost: Cost) -> Result<Slot, Refusal> {
        let slot = self.queue.join(cost)?;
        // Only running work holds memory, so a task that has a worker gets its memory in the end.
        let worker = Arc::clone(&self.workers.0).acquire_owned().await.map_err(|_| bug())?;
        let kibibytes = (cost.bytes / 1024.0).ceil() as u32;
        let memory = Arc::clone(&self.kibibytes).acquire_many_owned(kibibytes).await.map_err(|_| bug())?;
        Ok(slot.start(Some([memory, worker])))
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use futures_util::FutureExt;

    use super::*;
    use crate::engine::{limits::MIB, metrics::LaneMetrics};

    fn lane(workers: usize) -> HeavyLane {
        HeavyLane::new(Queue::new(10, 10.0, LaneMetrics::default()), workers, 10 * MIB)
    }

    fn cost(mebibytes: f64) -> Cost {
        Cost::new(1e9, mebibytes * MIB as f64)
    }

    #[test]
    fn work_waits_for_memory_even_when_a_worker_is_idle() {
        let lane = lane(2);
        let first = lane.await_turn(cost(6.0)).now_or_never().unwrap();
        let mut second = pin!(lane.await_turn(cost(6.0)));
        assert!(second.as_mut().now_or_never().is_none());
        drop(first);
        assert!(second.now_or_never().unwrap().is_ok());
    }

    #[test]
    fn a_worker_is_lent_only_while_nobody_waits_for_it() {
        let lane = lane(1);
        let lease = lane.workers.borrow().unwrap();
        let mut waiter = pin!(lane.await_turn(cost(1.0)));
        assert!(waiter.as_mut().now_or_never().is_none());
        drop(lease);
        assert!(lane.workers.borrow().is_none());
        drop(waiter.now_or_never().unwrap());
        assert!(lane.workers.borrow().is_some());
    }
}
