//! Admission control for one lane. It bounds both the number of tasks and their total estimated
//! time, and counts running tasks as well as waiting ones.

use std::{sync::Arc, time::Instant};

use parking_lot::Mutex;
use tokio::sync::OwnedSemaphorePermit;

use crate::{
    domain::{Code, Refusal},
    engine::metrics::LaneMetrics,
    solver::Cost,
};

/// An estimate is an upper bound, and a solve typically takes this share of it.
const TYPICAL_SHARE: f64 = 0.5;

pub struct Queue {
    free: Mutex<Capacity>,
    metrics: LaneMetrics,
}

/// What a queue can still admit.
struct Capacity {
    slots: usize,
    nanos: u64,
}

/// A task's share of a queue, which is given back when it is dropped.
pub struct Slot {
    queue: Arc<Queue>,
    nanos: u64,
    bytes: i64,
    joined: Instant,
    running: bool,
    /// A heavy task's permits for its memory and its worker, once it is running.
    permits: Option<[OwnedSemaphorePermit; 2]>,
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the limits bound every cost")]
impl Queue {
    /// A queue with this many `slots`, for a lane that can do `seconds` of work within one deadline.
    pub fn new(slots: usize, seconds: f64, metrics: LaneMetrics) -> Arc<Self> {
        let free = Mutex::new(Capacity { slots, nanos: (seconds * 1e9 / TYPICAL_SHARE) as u64 });
        Arc::new(Self { free, metrics })
    }

    /// Takes a slot. Work that would probably miss its deadline is refused now, before it costs anything.
    pub fn join(self: &Arc<Self>, cost: Cost) -> Result<Slot, Refusal> {
        let (mut free, nanos) = (self.free.lock(), cost.nanos as u64);
        if free.slots == 0 || free.nanos < nanos {
            return Err(Refusal::new(Code::Overloaded, "The queue of solves is full. Try again shortly."));
        }
        free.slots -= 1;
        free.nanos -= nanos;
        self.metrics.waiting.inc();
        let (bytes, joined) = (cost.bytes as i64, Instant::now());
        Ok(Slot { queue: Arc::clone(self), nanos, bytes, joined, running: false, permits: None })
    }
}

impl Slot {
    /// Marks the task as running. The slot keeps `permits` until the work ends.
    pub fn start(mut self, permits: Option<[OwnedSemaphorePermit; 2]>) -> Self {
        self.stop_waiting();
        self.queue.metrics.running.inc();
        self.queue.metrics.memory_bytes.inc_by(self.bytes);
        (self.running, self.permits) = (true, permits);
        self
    }

    fn stop_waiting(&self) {
        self.queue.metrics.wait_seconds.observe(self.joined.elapsed().as_secs_f64());
        self.queue.metrics.waiting.dec();
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut free = self.queue.free.lock();
        free.slots += 1;
        free.nanos += self.nanos;
        if self.running {
            self.queue.metrics.memory_bytes.dec_by(self.bytes);
            self.queue.metrics.running.dec();
        } else {
            self.stop_waiting();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_queue_is_bounded_in_count_and_in_time() {
        let queue = Queue::new(65, 10.0, LaneMetrics::default());
        let admitted = |nanos| {
            let slots: Vec<_> = (0..1000).map_while(|_| queue.join(Cost::new(nanos, 0.0)).ok()).collect();
            slots.len()
        };
        assert_eq!([1.0, 5e9, 5e9, 1.0].map(admitted), [65, 4, 4, 65]);
        assert_eq!(queue.metrics.waiting.get(), 0);
    }
}
