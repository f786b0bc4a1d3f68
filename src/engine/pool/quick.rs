//! The lane for quick work: a few blocking threads take tasks from one list until it is empty.
//!
//! Waking a thread costs more than most quick solves. Under load these threads seldom sleep, where
//! a permit for each task would wake the runtime and then a thread every time. Each task is small,
//! so the number of threads bounds the lane's memory.

use std::{collections::VecDeque, sync::Arc};

use parking_lot::Mutex;

use super::queue::{Place, Queue};
use crate::{domain::Refusal, solver::Cost};

/// It must not panic, or the lane would lose a thread.
type Task = Box<dyn FnOnce(Place) + Send>;

pub struct Quick {
    queue: Arc<Queue>,
    list: Arc<Mutex<List>>,
}

struct List {
    tasks: VecDeque<(Place, Task)>,
    spare_threads: usize,
}

impl Quick {
    pub fn new(queue: Arc<Queue>, threads: usize) -> Self {
        Self { queue, list: Arc::new(Mutex::new(List { tasks: VecDeque::new(), spare_threads: threads })) }
    }

    pub fn start(&self, cost: Cost, task: Task) -> Result<(), Refusal> {
        let place = self.queue.join(cost)?;
        if self.list.lock().push((place, task)) {
            let list = Arc::clone(&self.list);
            tokio::task::spawn_blocking(move || {
                std::iter::from_fn(|| list.lock().pop()).for_each(|(place, task)| task(place.start(None)));
            });
        }
        Ok(())
    }
}

impl List {
    /// Tells whether to start one more thread.
    fn push(&mut self, task: (Place, Task)) -> bool {
        self.tasks.push_back(task);
        let more = self.spare_threads > 0;
        self.spare_threads -= usize::from(more);
        more
    }

    /// A thread that gets nothing must end. It is counted as spare under the same lock, so that no
    /// task is left with nobody to run it.
    fn pop(&mut self) -> Option<(Place, Task)> {
        let task = self.tasks.pop_front();
        self.spare_threads += usize::from(task.is_none());
        task
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use prometheus_client::metrics::gauge::Gauge;

    use super::*;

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
                lane.start(Cost::new(1.0, 1.0), Box::new(task)).is_ok()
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
