//! The lane for quick work: a few blocking threads take tasks from one list until it is empty.
//!
//! Waking a thread costs more than most quick solves. Under load these threads seldom sleep, where
//! a permit for each task would wake the runtime and then a thread every time. Each task is small,
//! so the number of threads bounds the lane's memory.

use std::{collections::VecDeque, sync::Arc};

use parking_lot::{Mutex, MutexGuard};

use super::queue::{Place, Queue};
use crate::{domain::Refusal, solver::Cost};

/// Up to this estimate, a solve costs less than the rest of its request. Half the threads then keep
/// up with all that the runtime can send them, and the others are better left asleep.
const TINY_NANOS: f64 = 100_000.0;

/// It must not panic, or the lane would lose a thread.
type Task = Box<dyn FnOnce(Place) + Send>;

pub struct Quick {
    queue: Arc<Queue>,
    list: Arc<Mutex<List>>,
}

#[derive(Default)]
struct List {
    /// In order of arrival.
    waiting: VecDeque<Entry>,
    took_shortest: bool,
    threads: usize,
    most_threads: usize,
    /// The tasks that run or wait, and the tiny ones among them.
    unfinished: usize,
    tiny: usize,
}

struct Entry {
    nanos: f64,
    place: Place,
    task: Task,
}

impl Quick {
    /// A lane of at least two `threads`.
    pub fn new(queue: Arc<Queue>, threads: usize) -> Self {
        Self { queue, list: Arc::new(Mutex::new(List { most_threads: threads, ..List::default() })) }
    }

    pub fn start(&self, cost: Cost, task: Task) -> Result<(), Refusal> {
        let entry = Entry { nanos: cost.nanos, place: self.queue.join(cost)?, task };
        if self.list.lock().push(entry) {
            let list = Arc::clone(&self.list);
            tokio::task::spawn_blocking(move || work_through(&list));
        }
        Ok(())
    }
}

fn work_through(list: &Mutex<List>) {
    let mut list = list.lock();
    while let Some(Entry { nanos, place, task }) = list.pop() {
        MutexGuard::unlocked(&mut list, || task(place.start(None)));
        list.unfinished -= 1;
        list.tiny -= usize::from(nanos <= TINY_NANOS);
    }
    // Under the same lock as the last look at the list, so that no task is left with no thread.
    list.threads -= 1;
}

impl List {
    /// Tells whether to start one more thread.
    fn push(&mut self, entry: Entry) -> bool {
        self.unfinished += 1;
        self.tiny += usize::from(entry.nanos <= TINY_NANOS);
        self.waiting.push_back(entry);
        let wanted = self.unfinished - self.tiny + self.tiny.min(self.most_threads / 2);
        let more = self.threads < wanted.min(self.most_threads);
        self.threads += usize::from(more);
        more
    }

    /// The shortest and the oldest take turns. So the bundles of a few batches do not hold up every
    /// lone question, and no task waits for more than twice as many as were there before it.
    fn pop(&mut self) -> Option<Entry> {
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

    use prometheus_client::metrics::gauge::Gauge;

    use super::*;

    const TINY: f64 = TINY_NANOS;
    const SMALL: f64 = Cost::QUICK_NANOS;

    fn entry(nanos: f64) -> Entry {
        let place = Queue::new(1, 1.0, Default::default()).join(Cost::default()).unwrap();
        Entry { nanos, place, task: Box::new(drop) }
    }

    #[test]
    fn tiny_tasks_wake_half_the_threads_and_larger_ones_a_thread_each() {
        let threads = |tasks: &[f64]| {
            let mut list = List { most_threads: 4, ..List::default() };
            tasks.iter().filter(|&&nanos| list.push(entry(nanos))).count()
        };
        let tasks: [&[f64]; 5] =
            [&[TINY], &[TINY; 9], &[SMALL, TINY], &[TINY, TINY, TINY + 1.0], &[SMALL; 9]];
        assert_eq!(tasks.map(threads), [1, 2, 2, 3, 4]);
    }

    #[test]
    fn the_shortest_and_the_oldest_take_turns() {
        let mut list = List::default();
        for nanos in [9.0, 8.0, 7.0, 2.0, 1.0, 3.0] {
            list.push(entry(nanos));
        }
        assert!(
            std::iter::from_fn(|| list.pop()).map(|entry| entry.nanos).eq([1.0, 9.0, 2.0, 8.0, 3.0, 7.0])
        );
    }

    #[tokio::test]
    async fn tasks_beyond_the_threads_wait_and_those_beyond_the_queue_are_refused() {
        let gauges: [Gauge; 2] = Default::default();
        let lane = Quick::new(Queue::new(5, 10.0, gauges.clone()), 2);
        let (report, started) = mpsc::channel();
        // The second round finds the lane as the first left it.
        for _ in 0..2 {
            let start = || {
                let report = report.clone();
                let task = move |place| {
                    let (release, released) = mpsc::channel::<mpsc::Sender<()>>();
                    report.send(release).unwrap();
                    let done = released.recv().unwrap();
                    drop(place);
                    done.send(()).unwrap();
                };
                lane.start(Cost::new(1e6, 1.0), Box::new(task)).is_ok()
            };
            assert_eq!([(); 6].map(|()| start()), [true, true, true, true, true, false]);
            let running: Vec<_> = started.iter().take(2).collect();
            assert_eq!(gauges.each_ref().map(Gauge::get), [3, 2]);
            for release in running.into_iter().chain(started.iter().take(3)) {
                let (done, ended) = mpsc::channel();
                release.send(done).unwrap();
                ended.recv().unwrap();
            }
        }
    }
}
