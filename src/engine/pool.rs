//! The one door to the CPU: two lanes onto tokio's blocking pool.
//!
//! Heavy work shares the workers and the memory budget, first come first served. Quick work has
//! slots, memory and a queue of its own, so it neither waits for heavy work nor is refused for it.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use prometheus_client::{
    metrics::{family::Family, gauge::Gauge},
    registry::Registry,
};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{Limits, MIB, bug, metrics::Labels};
use crate::{
    domain::{Code, Refusal},
    solver::{Cost, Crew, Halt, Job, Lease},
};

/// Estimates are upper bounds, of which a solve typically takes this share.
const TYPICAL: f64 = 0.5;
const QUICK_BYTES: usize = 2 * MIB;
const QUICK_QUEUE: usize = 4096;
const HEAVY_QUEUE_PER_WORKER: usize = 64;

/// Whether work of this cost takes the quick lane.
pub fn is_quick(cost: Cost) -> bool {
    cost.nanos <= Cost::QUICK_NANOS && cost.bytes <= QUICK_BYTES as f64
}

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

impl Crew for Workers {
    fn borrow(&self) -> Option<Lease> {
        // The semaphore hands a freed permit straight to a waiter, so one is left only if none waits.
        Some(Box::new(Arc::clone(&self.0).try_acquire_owned().ok()?))
    }
}

pub struct Pool {
    quick: Lane,
    heavy: Lane,
}

impl Pool {
    pub fn new(workers: usize, limits: Limits, registry: &mut Registry) -> Self {
        let (waiting, running) =
            (Family::<Labels<1>, Gauge>::default(), Family::<Labels<1>, Gauge>::default());
        registry.register("queue_depth", "Solves that wait for a worker or for memory", waiting.clone());
        registry.register("solves_running", "Solves that hold a worker", running.clone());
        let lane = |name, workers: usize, queue: usize, bytes: usize| Lane {
            workers: Workers::new(workers),
            places: Arc::new(Semaphore::new(workers + queue)),
            kibibytes: Arc::new(Semaphore::new(bytes / 1024)),
            backlog: Arc::default(),
            nanos_per_deadline: limits.deadline.as_secs_f64() * 1e9 * workers as f64,
            waiting: waiting.get_or_create_owned(&[("lane", name)]),
            running: running.get_or_create_owned(&[("lane", name)]),
        };
        let slots = workers.max(2);
        Self {
            quick: lane("quick", slots, QUICK_QUEUE, slots * QUICK_BYTES),
            heavy: lane("heavy", workers, workers * HEAVY_QUEUE_PER_WORKER, limits.solve_bytes),
        }
    }

    /// Runs `work`, whose `cost` is within the limits. Dropping the future cancels its job.
    pub async fn run<T: Send + 'static>(
        &self,
        cost: Cost,
        work: impl FnOnce(&Job) -> Result<T, Halt> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (lane, job) = if is_quick(cost) {
            (&self.quick, Job::default())
        } else {
            (&self.heavy, Job::with_crew(self.heavy.workers.clone()))
        };
        let seat = lane.enter(cost).await?;
        let job = Arc::new(job);
        let _cancel = CancelOnDrop(Arc::clone(&job));
        let span = tracing::Span::current();
        // Nothing can stop a blocking task, so the seat goes with it and is freed when it really ends.
        let task = tokio::task::spawn_blocking(move || {
            let _seat = seat;
            span.in_scope(|| work(&job))
        });
        match task.await {
            Ok(Ok(value)) => Ok(value),
            Ok(Err(Halt::Refused(refusal))) => Err(refusal),
            Ok(Err(Halt::Cancelled)) | Err(_) => Err(bug()),
        }
    }
}

struct Lane {
    workers: Workers,
    /// For running and waiting work together.
    places: Arc<Semaphore>,
    kibibytes: Arc<Semaphore>,
    /// The estimated nanoseconds of all that holds a place.
    backlog: Arc<AtomicU64>,
    nanos_per_deadline: f64,
    waiting: Gauge,
    running: Gauge,
}

impl Lane {
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the limits bound the cost")]
    async fn enter(&self, cost: Cost) -> Result<Seat, Refusal> {
        let place = self.take_place(cost.nanos as u64)?;
        let waiting = Counted::new(&self.waiting);
        // Only running work holds memory, so whoever has a worker is sure to get its share.
        let worker = Arc::clone(&self.workers.0).acquire_owned().await.map_err(|_| bug())?;
        let kibibytes = (cost.bytes / 1024.0).ceil() as u32;
        let memory = Arc::clone(&self.kibibytes).acquire_many_owned(kibibytes).await.map_err(|_| bug())?;
        drop(waiting);
        Ok(Seat { _running: Counted::new(&self.running), _place: place, _permits: [memory, worker] })
    }

    /// Work that would likely miss its deadline is turned away now, before it costs anything.
    fn take_place(&self, nanos: u64) -> Result<Place, Refusal> {
        let full = || Refusal::new(Code::Overloaded, "The queue of solves is full. Try again shortly.");
        let permit = Arc::clone(&self.places).try_acquire_owned().map_err(|_| full())?;
        let backlog = self.backlog.fetch_add(nanos, Relaxed) + nanos;
        let place = Place { backlog: Arc::clone(&self.backlog), nanos, _permit: permit };
        if backlog as f64 * TYPICAL > self.nanos_per_deadline { Err(full()) } else { Ok(place) }
    }
}

/// All that running work holds.
struct Seat {
    _running: Counted,
    _place: Place,
    _permits: [OwnedSemaphorePermit; 2],
}

struct Place {
    backlog: Arc<AtomicU64>,
    nanos: u64,
    _permit: OwnedSemaphorePermit,
}

impl Drop for Place {
    fn drop(&mut self) {
        self.backlog.fetch_sub(self.nanos, Relaxed);
    }
}

struct Counted(Gauge);

impl Counted {
    fn new(gauge: &Gauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}

struct CancelOnDrop(Arc<Job>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

#[cfg(test)]
mod tests {
    use std::{pin::pin, time::Duration};

    use futures_util::FutureExt;

    use super::*;

    fn heavy_lane(workers: usize) -> Lane {
        let limits = Limits { deadline: Duration::from_secs(10), solve_bytes: 10 * MIB };
        Pool::new(workers, limits, &mut Registry::default()).heavy
    }

    fn cost(seconds: f64, mebibytes: f64) -> Cost {
        Cost::new(seconds * 1e9, mebibytes * MIB as f64)
    }

    #[test]
    fn work_waits_for_memory_even_when_a_worker_is_idle() {
        let lane = heavy_lane(2);
        let first = lane.enter(cost(1.0, 6.0)).now_or_never().unwrap();
        let mut second = pin!(lane.enter(cost(1.0, 6.0)));
        assert!(second.as_mut().now_or_never().is_none());
        drop(first);
        assert!(second.now_or_never().unwrap().is_ok());
    }

    #[test]
    fn the_queue_is_bounded_in_count_and_in_time() {
        let lane = heavy_lane(1);
        let admitted = |nanos| (0..1000).map_while(|_| lane.take_place(nanos).ok()).collect::<Vec<_>>().len();
        assert_eq!(admitted(1), 1 + HEAVY_QUEUE_PER_WORKER);
        assert_eq!(admitted(5_000_000_000), 4);
        assert_eq!(lane.backlog.load(Relaxed), 0);
    }

    #[test]
    fn a_worker_is_lent_only_while_nobody_waits_for_it() {
        let lane = heavy_lane(1);
        let lease = lane.workers.borrow().unwrap();
        let mut waiter = pin!(lane.enter(cost(1.0, 1.0)));
        assert!(waiter.as_mut().now_or_never().is_none());
        drop(lease);
        assert!(lane.workers.borrow().is_none());
        drop(waiter.now_or_never().unwrap());
        assert!(lane.workers.borrow().is_some());
    }
}
