//! The lane for heavy work: each task waits for a worker, and then for its memory.

use std::sync::Arc;

use tokio::sync::Semaphore;

use super::queue::{Place, Queue};
use crate::{
    domain::Refusal,
    engine::bug,
    solver::{Cost, Lease, WorkerSource},
};

/// The right to run a thread, for so many at once.
#[derive(Clone)]
pub struct Workers(Arc<Semaphore>);

impl Workers {
    /// `count` idle workers.
    #[must_use]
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

pub struct Heavy {
    queue: Arc<Queue>,
    workers: Workers,
    kibibytes: Arc<Semaphore>,
}

impl Heavy {
    pub fn new(queue: Arc<Queue>, workers: usize, bytes: usize) -> Self {
        Self { queue, workers: Workers::new(workers), kibibytes: Arc::new(Semaphore::new(bytes / 1024)) }
    }

    pub fn workers(&self) -> Workers {
        self.workers.clone()
    }

    /// Nothing can stop a blocking task, so its place goes with it and is freed when it really ends.
    pub async fn start(&self, cost: Cost, task: impl FnOnce(Place) + Send + 'static) -> Result<(), Refusal> {
        let place = self.await_turn(cost).await?;
        tokio::task::spawn_blocking(move || task(place));
        Ok(())
    }

    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the limits bound the cost")]
    async fn await_turn(&self, cost: Cost) -> Result<Place, Refusal> {
        let place = self.queue.join(cost)?;
        // Only running work holds memory, so whoever has a worker is sure to get its share.
        let worker = Arc::clone(&self.workers.0).acquire_owned().await.map_err(|_| bug())?;
        let kibibytes = (cost.bytes / 1024.0).ceil() as u32;
        let memory = Arc::clone(&self.kibibytes).acquire_many_owned(kibibytes).await.map_err(|_| bug())?;
        Ok(place.start(Some([memory, worker])))
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use futures_util::FutureExt;

    use super::*;
    use crate::engine::MIB;

    fn lane(workers: usize) -> Heavy {
        Heavy::new(Queue::new(10, 10.0, Default::default()), workers, 10 * MIB)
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
