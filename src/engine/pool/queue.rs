//! The bound on a lane's work, running and waiting together, in count and in estimated time.

use std::sync::Arc;

use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::OwnedSemaphorePermit;

use crate::{
    domain::{Code, Refusal},
    solver::Cost,
};

/// Estimates are upper bounds, of which a solve typically takes this share.
const TYPICAL: f64 = 0.5;

pub struct Queue {
    room: Mutex<Room>,
    waiting: Gauge,
    running: Gauge,
}

struct Room {
    places: usize,
    nanos: u64,
}

/// A place in a queue, which is given back when it is dropped.
pub struct Place {
    queue: Arc<Queue>,
    nanos: u64,
    running: bool,
    /// What its work needs in order to run.
    permits: Option<[OwnedSemaphorePermit; 2]>,
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the limits bound every time")]
impl Queue {
    /// A queue of so many `places`, whose lane gets `seconds` of work done within one deadline.
    pub fn new(places: usize, seconds: f64, [waiting, running]: [Gauge; 2]) -> Arc<Self> {
        let room = Mutex::new(Room { places, nanos: (seconds * 1e9 / TYPICAL) as u64 });
        Arc::new(Self { room, waiting, running })
    }

    /// Work that would likely miss its deadline is turned away now, before it costs anything.
    pub fn join(self: &Arc<Self>, cost: Cost) -> Result<Place, Refusal> {
        let (mut room, nanos) = (self.room.lock(), cost.nanos as u64);
        if room.places == 0 || room.nanos < nanos {
            return Err(Refusal::new(Code::Overloaded, "The queue of solves is full. Try again shortly."));
        }
        room.places -= 1;
        room.nanos -= nanos;
        self.waiting.inc();
        Ok(Place { queue: Arc::clone(self), nanos, running: false, permits: None })
    }
}

impl Place {
    /// Its turn has come. It keeps `permits` until the work ends.
    pub fn start(mut self, permits: Option<[OwnedSemaphorePermit; 2]>) -> Self {
        self.queue.waiting.dec();
        self.queue.running.inc();
        (self.running, self.permits) = (true, permits);
        self
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut room = self.queue.room.lock();
        room.places += 1;
        room.nanos += self.nanos;
        if self.running { &self.queue.running } else { &self.queue.waiting }.dec();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_queue_is_bounded_in_count_and_in_time() {
        let queue = Queue::new(65, 10.0, Default::default());
        let admitted = |nanos| {
            let places: Vec<_> = (0..1000).map_while(|_| queue.join(Cost::new(nanos, 0.0)).ok()).collect();
            places.len()
        };
        assert_eq!([1.0, 5e9, 5e9, 1.0].map(admitted), [65, 4, 4, 65]);
        assert_eq!(queue.waiting.get(), 0);
    }
}
