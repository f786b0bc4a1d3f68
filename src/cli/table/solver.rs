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
    api::ParsedQuestion,
    domain::Refusal,
    engine::{Engine, Limits, RequestOptions, Settings, Solution, Solvable},
    solver::{Allowance, Cost, Job},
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
    /// A quick question is solved on the calling thread, which costs less than handing it over. The
    /// engine takes all the others: it shares out the memory, keeps the deadline, and words the refusals.
    pub fn answer(&self, question: &ParsedQuestion) -> Result<Bytes, Refusal> {
        if let Some(solution) = self.solve_if_quick(question) {
            return Ok(solution.json.into());
        }
        let options =
            RequestOptions { deadline: Instant::now() + self.limits.deadline.min(NO_DEADLINE), fresh: false };
        self.runtime.block_on(self.engine.answer(question, options)).map(|reply| reply.answer.json)
    }

    fn solve_if_quick(&self, question: &ParsedQuestion) -> Option<Solution> {
        let plan = question.plan_within(self.limits).ok().filter(|plan| plan.cost.is_quick())?;
        // Nothing beyond the plan is granted here. A solve that needs more halts, and goes to the engine.
        let job = Job::default();
        job.allow(Allowance { granted: Cost::default(), limit: self.limits.room_beyond(plan.cost) });
        plan.run(&job).ok()
    }
}
