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
    waiting: VecDeque<(Place, Task, Size)>,
    threads: usize,
    most_threads: usize,
    /// The tasks of each size, running or waiting.
    unfinished: [usize; 2],
}

#[derive(Clone, Copy)]
enum Size {
    Tiny,
    Small,
}

impl Quick {
    /// A lane of at least two `threads`.
    pub fn new(queue: Arc<Queue>, threads: usize) -> Self {
        Self { queue, list: Arc::new(Mutex::new(List { most_threads: threads, ..List::default() })) }
    }

    pub fn start(&self, cost: Cost, task: Task) -> Result<(), Refusal> {
        let place = self.queue.join(cost)?;
        let size = if cost.nanos <= TINY_NANOS { Size::Tiny } else { Size::Small };
        if self.list.lock().push(place, task, size) {
            let list = Arc::clone(&self.list);
            tokio::task::spawn_blocking(move || work_through(&list));
        }
        Ok(())
    }
}

fn work_through(list: &Mutex<List>) {
    let mut list = list.lock();
    while let Some((place, task, size)) = list.waiting.pop_front() {
        MutexGuard::unlocked(&mut list, || task(place.start(None)));
        list.unfinished[size as usize] -= 1;
    }
    // Under the same lock as the last look at the list, so that no task is left with no thread.
    list.threads -= 1;
}

impl List {
    /// Tells whether to start one more thread.
    fn push(&mut self, place: Place, task: Task, size: Size) -> bool {
        self.waiting.push_back((place, task, size));
        self.unfinished[size as usize] += 1;
        let [tiny, small] = self.unfinished;
        let wanted = small + tiny.min(self.most_threads / 2);
        let more = self.threads < wanted.min(self.most_threads);
        self.threads += usize::from(more);
        more
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use prometheus_client::metrics::gauge::Gauge;

    use super::*;

    #[test]
    fn tiny_tasks_wake_half_the_threads_and_never_wait_for_a_larger_one_needlessly() {
        use Size::{Small, Tiny};
        let threads = |sizes: &[Size]| {
            let queue = Queue::new(9, 1.0, Default::default());
            let mut list = List { most_threads: 4, ..List::default() };
            let mut push = |size| list.push(queue.join(Cost::default()).unwrap(), Box::new(drop), size);
            sizes.iter().filter(|&&size| push(size)).count()
        };
        let sizes: [&[Size]; 5] = [&[Tiny], &[Tiny; 9], &[Small, Tiny], &[Tiny, Tiny, Small], &[Small; 9]];
        assert_eq!(sizes.map(threads), [1, 2, 2, 3, 4]);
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
