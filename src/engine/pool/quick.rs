//! The lane for quick work: a few blocking threads take tasks from one backlog until it is empty.
//!
//! Waking a thread costs more than most quick solves do, and under load these threads seldom sleep.
//! The heavy lane's way, with a permit for each task, would wake the runtime and then a thread every
//! time. Each quick task is small, so the number of threads bounds the lane's memory.

use std::{collections::VecDeque, sync::Arc};

use parking_lot::{Mutex, MutexGuard};

use super::queue::{Queue, Slot};
use crate::{domain::Refusal, solver::Cost};

/// A task estimated at up to this time is tiny: it costs less than the rest of its request. Half the
/// threads keep up with all the tiny tasks that the runtime can send, so the others are not woken.
const TINY_NANOS: f64 = 100_000.0;

/// A task must not panic, or the lane would lose a thread.
type QuickTask = Box<dyn FnOnce(Slot) + Send>;

pub struct QuickLane {
    queue: Arc<Queue>,
    backlog: Arc<Mutex<Backlog>>,
}

#[derive(Default)]
struct Backlog {
    /// The waiting tasks, in order of arrival.
    waiting: VecDeque<WaitingTask>,
    /// Whether the task that was taken last was the shortest one, and not the oldest.
    took_shortest: bool,
    threads: usize,
    most_threads: usize,
    /// How many tasks are running or waiting.
    unfinished: usize,
    /// How many of the unfinished tasks are tiny.
    tiny: usize,
}

struct WaitingTask {
    nanos: f64,
    slot: Slot,
    task: QuickTask,
}

impl QuickLane {
    /// A lane with up to `threads` threads, which must be at least two.
    pub fn new(queue: Arc<Queue>, threads: usize) -> Self {
        Self { queue, backlog: Arc::new(Mutex::new(Backlog { most_threads: threads, ..Backlog::default() })) }
    }

    pub fn start(&self, cost: Cost, task: QuickTask) -> Result<(), Refusal> {
        let entry = WaitingTask { nanos: cost.nanos, slot: self.queue.join(cost)?, task };
        if self.backlog.lock().push(entry) {
            let backlog = Arc::clone(&self.backlog);
            tokio::task::spawn_blocking(move || drain(&backlog));
        }
        Ok(())
    }
}

/// The loop of one thread, which ends when no task is waiting.
fn drain(backlog: &Mutex<Backlog>) {
    let mut backlog = backlog.lock();
    while let Some(WaitingTask { nanos, slot, task }) = backlog.pop() {
        MutexGuard::unlocked(&mut backlog, || task(slot.start(None)));
        backlog.unfinished -= 1;
        backlog.tiny -= usize::from(nanos <= TINY_NANOS);
    }
    // The lock has been held since the backlog was found empty, so no new task counts on this thread.
    backlog.threads -= 1;
}

impl Backlog {
    /// Adds a task, and tells whether one more thread should be started for it.
    fn push(&mut self, entry: WaitingTask) -> bool {
        self.unfinished += 1;
        self.tiny += usize::from(entry.nanos <= TINY_NANOS);
        self.waiting.push_back(entry);
        let wanted = self.unfinished - self.tiny + self.tiny.min(self.most_threads / 2);
        let more = self.threads < wanted.min(self.most_threads);
        self.threads += usize::from(more);
        more
    }

    /// Takes the shortest task and the oldest in turn. So the long tasks of a few batches do not hold
    /// up every single question, and a task with n ahead of it is among the next 2(n + 1) taken.
    fn pop(&mut self) -> Option<WaitingTask> {
        self.took_shortest = !self.took_shortest;
        let nanos = |index: &usize| self.waiting[*index].nanos;
        let candidates = if self.took_shortest { self.waiting.len() } else { 1 };
        let index = (0..candidates).min_by(|a, b| nanos(a).total_cmp(&nanos(b)))?;
        self.waiting.remove(index)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::engine::metrics::LaneMetrics;

    const TINY: f64 = TINY_NANOS;
    const SMALL: f64 = Cost::QUICK_NANOS;

    fn entry(nanos: f64) -> WaitingTask {
        let slot = Queue::new(1, 1.0, LaneMetrics::default()).join(Cost::default()).unwrap();
        WaitingTask { nanos, slot, task: Box::new(drop) }
    }

    #[test]
    fn tiny_tasks_wake_half_the_threads_and_larger_ones_a_thread_each() {
        let threads = |tasks: &[f64]| {
            let mut backlog = Backlog { most_threads: 4, ..Backlog::default() };
            tasks.iter().filter(|&&nanos| backlog.push(entry(nanos))).count()
        };
        let tasks: [&[f64]; 5] =
            [&[TINY], &[TINY; 9], &[SMALL, TINY], &[TINY, TINY, TINY + 1.0], &[SMALL; 9]];
        assert_eq!(tasks.map(threads), [1, 2, 2, 3, 4]);
    }

    #[test]
    fn the_shortest_and_the_oldest_take_turns() {
        let mut backlog = Backlog::default();
        for nanos in [9.0, 8.0, 7.0, 2.0, 1.0, 3.0] {
            backlog.push(entry(nanos));
        }
        assert!(
            std::iter::from_fn(|| backlog.pop()).map(|entry| entry.nanos).eq([1.0, 9.0, 2.0, 8.0, 3.0, 7.0])
        );
    }

    #[tokio::test]
    async fn tasks_beyond_the_threads_wait_and_those_beyond_the_queue_are_refused() {
        let metrics = LaneMetrics::default();
        let lane = QuickLane::new(Queue::new(5, 10.0, metrics.clone()), 2);
        let (report, started) = mpsc::channel();
        // The second round finds the lane as the first left it.
        for _ in 0..2 {
            let start = || {
                let report = report.clone();
                let task = move |slot| {
                    let (release, released) = mpsc::channel::<mpsc::Sender<()>>();
                    report.send(release).unwrap();
                    let done = released.recv().unwrap();
                    drop(slot);
                    done.send(()).unwrap();
                };
                lane.start(Cost::new(1e6, 1.0), Box::new(task)).is_ok()
            };
            assert_eq!([(); 6].map(|()| start()), [true, true, true, true, true, false]);
            let running: Vec<_> = started.iter().take(2).collect();
            assert_eq!([metrics.waiting.get(), metrics.running.get()], [3, 2]);
            for release in running.into_iter().chain(started.iter().take(3)) {
                let (done, ended) = mpsc::channel();
                release.send(done).unwrap();
                ended.recv().unwrap();
            }
        }
    }
}
