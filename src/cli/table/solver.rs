//! Answers a table's rows under the same limits as a server's questions.

use std::{
    io,
    sync::Arc,
    time::{Duration, Instant},
};

use bytes::Bytes;
use prometheus_client::registry::Registry;
use tokio::runtime::{Builder, Runtime};

use crate::{
    domain::Refusal,
    engine::{Driver, Engine, Limits, Progress, RequestOptions, Settings, Solvable},
    solver::{Cost, Job},
};

/// A year stands for no deadline, since an `Instant` cannot be arbitrarily far ahead.
const NO_DEADLINE: Duration = Duration::from_hours(365 * 24);

pub struct RowSolver {
    runtime: Runtime,
    engine: Arc<Engine>,
    limits: Limits,
}

impl RowSolver {
    pub fn start(workers: usize, limits: Limits) -> io::Result<Self> {
        let runtime = Builder::new_current_thread().enable_time().build()?;
        // A cache would make the memory grow with the table.
        let settings = Settings { workers, limits, cache_bytes: 0, redis: None };
        let engine = runtime.block_on(Engine::start(settings, &mut Registry::default()));
        Ok(Self { runtime, engine, limits })
    }

    /// The answer as JSON. Several threads may call this at once.
    ///
    /// Quick steps are taken on the calling thread, which costs less than handing them over. The engine
    /// takes all the others: it shares out the memory, and keeps the deadline. `before_slow_work` is called
    /// if there are any.
    pub fn answer(
        &self,
        question: Arc<dyn Solvable>,
        before_slow_work: impl FnOnce(),
    ) -> Result<Bytes, Refusal> {
        match Driver::new(question, self.limits).run_while(&Job::default(), Cost::is_quick)? {
            Progress::Solved(solution, _) => Ok(solution.json.into()),
            Progress::Unfinished(driver) => {
                before_slow_work();
                let deadline = Instant::now() + self.limits.deadline.min(NO_DEADLINE);
                let reply = self.engine.resume(driver, RequestOptions { deadline, fresh: false });
                Ok(self.runtime.block_on(reply)?.answer.json)
            }
        }
    }
}
