//! Answers any [`Solvable`] question within fixed limits on processors, memory and time.
//!
//! The engine knows no route, parameter or schema. [`Engine::answer`] takes these steps in order,
//! and stops at the first one that answers the question or refuses it:
//!
//! 1. `cache`: it looks for the answer in memory.
//! 2. `single_flight`: it joins an identical solve that is already under way.
//! 3. `driver`: it plans the solve, and refuses one whose cost is over the `limits`.
//! 4. `redis`: it looks in the cache that replicas share, if the solve is heavy.
//! 5. `pool`: it runs the driver's steps on tokio's blocking pool, and caches the answer.
//!
//! [`batch`] answers many questions under one deadline.

mod answer;
pub mod batch;
mod budget;
mod cache;
mod driver;
mod limits;
mod metrics;
mod panics;
mod pool;
mod redis;
mod single_flight;
mod solvable;

use std::{ops::ControlFlow, sync::Arc, time::Instant};

use futures_util::{FutureExt, future::Either};
use prometheus_client::registry::Registry;

pub use self::{
    answer::{EncodedAnswer, Reply, Source},
    budget::{Budget, Claim},
    driver::{Driver, Progress},
    limits::{Limits, MIB},
    metrics::EngineMetrics,
    panics::{bug, catch_panic},
    pool::Workers,
    solvable::{Advice, Origin, Solution, Solvable},
};
use self::{
    cache::Cache,
    driver::Step,
    pool::Pool,
    redis::RedisCache,
    single_flight::{Flight, Role, SingleFlight},
};
use crate::{
    domain::Refusal,
    solver::{Cost, Halt, Job},
};

/// The memory for the answers that all the batches in one stage have gathered.
const BATCH_STAGE_BYTES: usize = 2 * Limits::ANSWER_BYTES;

/// The resources that an [`Engine`] may use.
pub struct Settings {
    /// How many heavy solves may run at once.
    pub workers: usize,
    /// What one question may cost.
    pub limits: Limits,
    /// The size of the cache in memory.
    pub cache_bytes: usize,
    /// The server that holds the cache which replicas share.
    pub redis: Option<::redis::Client>,
}

/// How a caller wants one request handled.
#[derive(Clone, Copy, Debug)]
pub struct RequestOptions {
    /// When the caller stops waiting.
    pub deadline: Instant,
    /// Whether to solve afresh, using neither a cached answer nor a solve under way.
    pub fresh: bool,
}

/// Answers questions within a fixed budget of processors and memory.
pub struct Engine {
    limits: Limits,
    cache: Cache,
    single_flight: SingleFlight,
    redis: Option<RedisCache>,
    pool: Pool,
    quick_batches: Budget,
    heavy_batches: Budget,
    metrics: EngineMetrics,
}

impl Engine {
    /// Starts an engine, whose metrics go to `registry`.
    pub async fn start(settings: Settings, registry: &mut Registry) -> Arc<Self> {
        let Settings { workers, limits, cache_bytes, redis } = settings;
        metrics::register_settings(workers, limits, cache_bytes, registry);
        let redis = match redis {
            Some(client) => Some(RedisCache::start(client, registry).await),
            None => None,
        };
        Arc::new(Self {
            limits,
            cache: Cache::new(cache_bytes, registry),
            single_flight: SingleFlight::default(),
            redis,
            pool: Pool::new(workers, limits, registry),
            quick_batches: Budget::new(BATCH_STAGE_BYTES),
            heavy_batches: Budget::new(BATCH_STAGE_BYTES),
            metrics: EngineMetrics::new(registry),
        })
    }

    /// The counts of answers and solves.
    pub fn metrics(&self) -> &EngineMetrics {
        &self.metrics
    }

    /// Answers one question. Dropping the future stops the solve, unless other callers wait for it.
    ///
    /// Refuses a question that is too costly, finds the queue full, or runs out of time.
    pub async fn answer(
        self: &Arc<Self>,
        question: &Arc<dyn Solvable>,
        options: RequestOptions,
    ) -> Result<Reply, Refusal> {
        self.resume(Driver::new(Arc::clone(question), self.limits), options).await
    }

    /// The same, for a question on which some steps may have been taken.
    pub async fn resume(self: &Arc<Self>, driver: Driver, options: RequestOptions) -> Result<Reply, Refusal> {
        let key = Arc::clone(driver.question().key());
        if let Some(answer) = self.cached(&key, options) {
            return Ok(Reply { answer, source: Source::Hit });
        }
        let late = driver.refusal().cloned();
        let compute = || Arc::clone(self).compute(driver, options).boxed();
        let reply = if options.fresh {
            Either::Left(compute())
        } else {
            Either::Right(self.compute_once(&key, compute))
        };
        let reply = until(options.deadline, reply).await;
        let reply = reply.unwrap_or_else(|| Err(late.unwrap_or_else(|| self.limits.out_of_time())))?;
        self.metrics.count_answer(reply.source);
        Ok(reply)
    }

    /// The key and the cached answer that `url` leads to, if the answer is `under` that many bytes.
    /// The URL may be a key itself, or an [alias](Self::add_url_alias) of one.
    pub fn cached_by_url(&self, url: &str, under: usize) -> Option<(Arc<str>, EncodedAnswer)> {
        let entry = self.cache.get_by_alias(url).filter(|(_, answer)| answer.json.len() < under);
        entry.inspect(|_| self.metrics.count_answer(Source::Hit))
    }

    /// Records that `url` asks the question with this `key`, so that its answer can be found
    /// without parsing the URL.
    pub fn add_url_alias(&self, url: &str, key: &Arc<str>) {
        self.cache.insert_alias(url, key);
    }

    fn cached(&self, key: &str, options: RequestOptions) -> Option<EncodedAnswer> {
        let answer = if options.fresh { None } else { self.cache.get(key) };
        answer.inspect(|_| self.metrics.count_answer(Source::Hit))
    }

    /// Calls `compute`, unless another caller is already computing the answer for `key`.
    async fn compute_once(&self, key: &str, compute: impl FnOnce() -> Flight) -> Result<Reply, Refusal> {
        match self.single_flight.join(key, || self.cache.get(key), compute) {
            Role::Leader(flight) => flight.await,
            Role::Follower(flight) => flight.await.map(|reply| Reply { source: Source::Shared, ..reply }),
            Role::Cached(answer) => Ok(Reply { answer, source: Source::Hit }),
        }
    }

    /// Gets an answer that is not in memory, from Redis or else from a solve on the pool.
    async fn compute(self: Arc<Self>, driver: Driver, options: RequestOptions) -> Result<Reply, Refusal> {
        let step = driver.next_step()?;
        // A quick solve takes about as long as a round trip to Redis would.
        let Some(redis) = self.redis.as_ref().filter(|_| !step.cost().is_quick()) else {
            return self.run_on_pool(step, options.deadline).await;
        };
        let key = Arc::clone(step.question().key());
        if !options.fresh
            && let Some(answer) = redis.get(&key).await
        {
            self.cache.insert(&key, &answer);
            return Ok(Reply { answer, source: Source::Hit });
        }
        let reply = self.run_on_pool(step, options.deadline).await?;
        redis.put(&key, &reply.answer);
        Ok(reply)
    }

    /// Takes `step`, and all that follow it, on the pool. Each joins a queue at its own cost, so all work
    /// is charged before it is done.
    async fn run_on_pool(self: &Arc<Self>, mut step: Step, deadline: Instant) -> Result<Reply, Refusal> {
        loop {
            let (engine, cost, refusal) = (Arc::clone(self), step.cost(), step.refusal().cloned());
            let running = self.pool.run(cost, move |job| engine.run(step, job));
            let outcome = match refusal {
                None => running.await?,
                // A full queue or the deadline only cuts the advice short.
                Some(refusal) => until(deadline, running).await.and_then(Result::ok).ok_or(refusal)?,
            };
            match outcome? {
                ControlFlow::Break(reply) => return Ok(reply),
                ControlFlow::Continue(driver) => step = driver.next_step()?,
            }
        }
    }

    /// Takes one step, counts it, and caches its answer. This blocks, so it is called only on the pool.
    fn run(&self, step: Step, job: &Job) -> Result<ControlFlow<Reply, Driver>, Refusal> {
        let (key, path) = (Arc::clone(step.question().key()), step.question().path());
        // A span at the debug level is exported with traces, and is left out of the log.
        let _span =
            step.refusal().is_none().then(|| tracing::debug_span!("solve", question = &*key).entered());
        let progress = step.run(job, |outcome, took| {
            self.metrics.count_solve(path, outcome, took);
            if outcome.as_ref().is_err_and(Halt::is_bug) {
                // A batch's own line in the log does not name its questions, so this line does.
                tracing::error!(question = &*key, "a solve panicked");
            }
        });
        Ok(match progress? {
            Progress::Unfinished(driver) => ControlFlow::Continue(driver),
            Progress::Solved(Solution { json, method }, took) => {
                let answer = EncodedAnswer::new(json);
                self.cache.insert(&key, &answer);
                ControlFlow::Break(Reply { answer, source: Source::Miss { method, took } })
            }
        })
    }

    /// Runs other work than a solve on the pool, within the deadline.
    async fn run_until<T: Send + 'static>(
        &self,
        deadline: Instant,
        cost: Cost,
        work: impl FnOnce(&Job) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        until(deadline, self.pool.run(cost, work)).await.unwrap_or_else(|| Err(self.limits.out_of_time()))
    }

    /// Replaces the bytes of `reply` by what `convert` makes of them. A large answer takes many
    /// milliseconds, so this runs on the pool as a solve does. The cache keeps only the original.
    ///
    /// Refuses work that is too costly, finds the queue full, or runs out of time.
    pub async fn convert(
        &self,
        reply: Reply,
        cost: Cost,
        convert: impl FnOnce(&[u8]) -> Vec<u8> + Send + 'static,
        options: RequestOptions,
    ) -> Result<Reply, Refusal> {
        self.limits.check(cost)?;
        let Reply { answer, source } = reply;
        let converted =
            self.run_until(options.deadline, cost, move |_| EncodedAnswer::new(convert(&answer.json)));
        Ok(Reply { answer: converted.await?, source })
    }
}

/// Awaits `work` until `deadline`, and drops it then. Past the deadline it is not even started.
async fn until<T>(deadline: Instant, work: impl Future<Output = T>) -> Option<T> {
    if Instant::now() >= deadline {
        return None;
    }
    tokio::time::timeout_at(deadline.into(), work).await.ok()
}
