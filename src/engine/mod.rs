//! From a caller's parameters to the bytes of an answer, with no knowledge of HTTP.
//!
//! A question goes one way, and stops at the first step that can answer or refuse it: the cache, a
//! solve under way, the limits, the cache that replicas share, and the pool of workers.

mod answer;
pub mod batch;
mod budget;
mod cache;
mod flights;
mod limits;
mod metrics;
mod pool;
mod remote;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::{FutureExt, future::Either};
use prometheus_client::registry::Registry;

pub use self::{
    answer::{EncodedAnswer, Reply, Source},
    budget::{Budget, Claim},
    limits::{Limits, MIB},
    pool::Workers,
};
use self::{
    cache::Cache,
    flights::{Boarding, Flights},
    metrics::Metrics,
    pool::Pool,
    remote::Remote,
};
pub use crate::api::bug;
use crate::{
    api::{ADVICE_COST, Endpoint, ParsedQuestion, Solution, Work, advise, contain},
    domain::{Code, Refusal},
    solver::{Halt, Job, Plan},
};

/// The resources that an [`Engine`] may use.
pub struct Settings {
    /// Heavy solves that run at once.
    pub workers: usize,
    /// What one question may cost.
    pub limits: Limits,
    /// The size of the cache.
    pub cache_bytes: usize,
    /// The cache that replicas share.
    pub redis: Option<redis::Client>,
}

/// What a caller asks of one request.
#[derive(Clone, Copy, Debug)]
pub struct RequestOptions {
    /// When it stops waiting.
    pub deadline: Instant,
    /// Whether to solve afresh, reusing no other work.
    pub fresh: bool,
}

/// Answers questions within a fixed budget of processors and memory.
pub struct Engine {
    limits: Limits,
    cache: Cache,
    flights: Flights,
    remote: Option<Remote>,
    pool: Pool,
    quick_batches: Budget,
    heavy_batches: Budget,
    metrics: Metrics,
}

impl Engine {
    /// Starts an engine, whose metrics go to `registry`.
    pub async fn start(settings: Settings, registry: &mut Registry) -> Arc<Self> {
        let Settings { workers, limits, cache_bytes, redis } = settings;
        let remote = match redis {
            Some(client) => Some(Remote::start(client, registry).await),
            None => None,
        };
        Arc::new(Self {
            limits,
            cache: Cache::new(cache_bytes, registry),
            flights: Flights::default(),
            remote,
            pool: Pool::new(workers, limits, registry),
            quick_batches: Budget::new(batch::MEMORY),
            heavy_batches: Budget::new(batch::MEMORY),
            metrics: Metrics::new(registry),
        })
    }

    /// Answers one question. Dropping the future stops the solve, unless others wait for it.
    ///
    /// # Errors
    /// Refuses a question that is too costly, finds the queue full, or runs out of time.
    pub async fn answer(
        self: &Arc<Self>,
        asked: &ParsedQuestion,
        options: RequestOptions,
    ) -> Result<Reply, Refusal> {
        if let Some(answer) = self.recall(asked, options) {
            return Ok(Reply { answer, source: Source::Hit });
        }
        let work = || Arc::clone(self).work_out(asked.clone(), options.fresh).boxed();
        let reply = if options.fresh { Either::Left(work()) } else { Either::Right(self.share(asked, work)) };
        let reply = self.within(options, reply).await?;
        self.metrics.count_answer(reply.source);
        Ok(reply)
    }

    /// The key and the answer of the question that a caller spelled as `url`, if the cache knows
    /// that spelling and the answer is `under` so many bytes. It knows every canonical one.
    pub fn cached_by_url(&self, url: &str, under: usize) -> Option<(Arc<str>, EncodedAnswer)> {
        let entry = self.cache.get_spelled(url).filter(|(_, answer)| answer.json.len() < under);
        entry.inspect(|_| self.metrics.count_answer(Source::Hit))
    }

    /// Teaches the cache that `url` alone asks `asked`.
    pub fn add_url_alias(&self, url: &str, asked: &ParsedQuestion) {
        self.cache.insert_spelling(url, &asked.key);
    }

    fn recall(&self, asked: &ParsedQuestion, options: RequestOptions) -> Option<EncodedAnswer> {
        let answer = if options.fresh { None } else { self.cache.get(&asked.key) };
        answer.inspect(|_| self.metrics.count_answer(Source::Hit))
    }

    async fn share(
        &self,
        asked: &ParsedQuestion,
        work: impl FnOnce() -> flights::Flight,
    ) -> Result<Reply, Refusal> {
        match self.flights.board(&asked.key, || self.cache.get(&asked.key), work) {
            Boarding::Landed(answer) => Ok(Reply { answer, source: Source::Hit }),
            Boarding::First(flight) => flight.await,
            Boarding::Joined(flight) => flight.await.map(|reply| Reply { source: Source::Shared, ..reply }),
        }
    }

    async fn work_out(self: Arc<Self>, asked: ParsedQuestion, fresh: bool) -> Result<Reply, Refusal> {
        let (plan, planning) = match self.plan(&asked) {
            Ok(planned) => planned,
            Err(refusal) => return Err(self.with_advice(asked, refusal).await),
        };
        let key = Arc::clone(&asked.key);
        let remote = self.remote.as_ref().filter(|_| Remote::is_worth_a_trip(plan.cost));
        if let Some(remote) = remote
            && !fresh
            && let Some(answer) = remote.get(&key).await
        {
            self.cache.insert(&key, &answer);
            return Ok(Reply { answer, source: Source::Hit });
        }
        let engine = Arc::clone(&self);
        let reply =
            self.pool.run(plan.cost, move |job| engine.solve(&asked, plan.steps, planning, job)).await?;
        if let Some(remote) = remote {
            remote.put(&key, &reply.answer);
        }
        Ok(reply)
    }

    /// A plan within the limits, and the time that it took to make.
    fn plan(&self, asked: &ParsedQuestion) -> Result<(Plan<Work>, Duration), Refusal> {
        let began = Instant::now();
        Ok((self.limits.admit(asked)?, began.elapsed()))
    }

    /// Advice takes many plans, so it runs on the pool. A full queue costs only the advice.
    async fn with_advice(&self, asked: ParsedQuestion, refusal: Refusal) -> Refusal {
        if refusal.code != Code::TooCostly {
            return refusal;
        }
        let (limits, bare) = (self.limits, refusal.clone());
        self.pool.run(ADVICE_COST, move |_| Ok(advise(&asked, limits, refusal))).await.unwrap_or(bare)
    }

    /// Runs on a worker's thread.
    fn solve(
        &self,
        asked: &ParsedQuestion,
        work: Work,
        planning: Duration,
        job: &Job,
    ) -> Result<Reply, Halt> {
        // At this level it is exported, and costs the log nothing.
        let _span = tracing::debug_span!("solve", question = &*asked.key).entered();
        let began = Instant::now();
        let outcome = work(job);
        let took = planning + began.elapsed();
        self.metrics.count_solve(asked.endpoint, &outcome, took);
        if outcome.as_ref().is_err_and(Halt::is_bug) {
            // The line of a batch does not say what it asked.
            tracing::error!(question = &*asked.key, "a solve panicked");
        }
        let Solution { json, method } = outcome?;
        let answer = EncodedAnswer::new(json);
        self.cache.insert(&asked.key, &answer);
        Ok(Reply { answer, source: Source::Miss { method, took } })
    }

    /// Starts `work` only before the deadline, and drops it there.
    async fn within<T>(
        &self,
        options: RequestOptions,
        work: impl Future<Output = Result<T, Refusal>>,
    ) -> Result<T, Refusal> {
        if Instant::now() < options.deadline
            && let Ok(outcome) = tokio::time::timeout_at(options.deadline.into(), work).await
        {
            return outcome;
        }
        Err(self.limits.out_of_time())
    }
}
