//! Answers any [`Solvable`] question within fixed limits on processors, memory and time.
//!
//! The engine knows no route, parameter or schema. [`Engine::answer`] takes these steps in order,
//! and stops at the first one that answers the question or refuses it:
//!
//! 1. `cache`: it looks for the answer in memory.
//! 2. `single_flight`: it joins an identical solve that is already under way.
//! 3. `limits`: it plans the solve, and refuses one that would cost too much.
//! 4. `redis`: it looks in the cache that replicas share, if the solve is heavy.
//! 5. `pool`: it runs the solve on tokio's blocking pool, and caches the answer.
//!
//! [`batch`] answers many questions under one deadline.

mod answer;
pub mod batch;
mod budget;
mod cache;
mod convert;
mod limits;
mod metrics;
mod panics;
mod pool;
mod redis;
mod single_flight;
mod solvable;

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
    metrics::EngineMetrics,
    panics::{bug, catch_panic},
    pool::Workers,
    solvable::{Solution, Solvable},
};
use self::{
    cache::Cache,
    pool::Pool,
    redis::RedisCache,
    single_flight::{Flight, Role, SingleFlight},
};
use crate::{
    domain::{Code, Refusal},
    solver::{Allowance, Cost, Halt, Job, Plan},
};

/// The estimated cost of [`Solvable::advise`], which sends it to the quick lane.
const ADVICE_COST: Cost = Cost { nanos: 1e6, bytes: 0.0, answer_bytes: 0.0 };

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

/// A question that is within the limits, with the work that answers it.
struct Admitted<Q> {
    question: Q,
    plan: Plan<Solution>,
    planning_time: Duration,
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
        question: &impl Solvable,
        options: RequestOptions,
    ) -> Result<Reply, Refusal> {
        if let Some(answer) = self.cached(question.key(), options) {
            return Ok(Reply { answer, source: Source::Hit });
        }
        let compute = || Arc::clone(self).compute(question.clone(), options.fresh).boxed();
        let reply = if options.fresh {
            Either::Left(compute())
        } else {
            Either::Right(self.compute_once(question.key(), compute))
        };
        let reply = self.with_deadline(options.deadline, reply).await?;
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
    async fn compute(self: Arc<Self>, question: impl Solvable, fresh: bool) -> Result<Reply, Refusal> {
        let admitted = match self.admit(&question) {
            Ok(admitted) => admitted,
            Err(refusal) => return Err(self.with_advice(question, refusal).await),
        };
        let (key, cost) = (question.key(), admitted.plan.cost);
        // A quick solve takes about as long as a round trip to Redis would.
        let redis = self.redis.as_ref().filter(|_| !cost.is_quick());
        if let Some(redis) = redis
            && !fresh
            && let Some(answer) = redis.get(key).await
        {
            self.cache.insert(key, &answer);
            return Ok(Reply { answer, source: Source::Hit });
        }
        let reply = self.solve_on_pool(admitted).await?;
        if let Some(redis) = redis {
            redis.put(key, &reply.answer);
        }
        Ok(reply)
    }

    /// Runs the solve on the pool. If it needs more than its plan, such as a fallback, it joins the
    /// queue again at the higher cost, and starts afresh. So all work is charged before it is done.
    async fn solve_on_pool(
        self: &Arc<Self>,
        mut admitted: Admitted<impl Solvable>,
    ) -> Result<Reply, Refusal> {
        let (question, mut granted) = (admitted.question.clone(), Cost::default());
        loop {
            let (engine, cost) = (Arc::clone(self), admitted.plan.cost + granted);
            let attempt = move |job: &Job| Ok(engine.solve(admitted, granted, job));
            granted = match self.pool.run(cost, attempt).await? {
                Ok(reply) => return Ok(reply),
                Err(Halt::NeedsMore(extra)) => extra,
                Err(Halt::Refused(refusal)) => return Err(refusal),
                Err(Halt::Cancelled) => return Err(bug()),
            };
            admitted = self.admit(&question)?;
        }
    }

    /// Plans the solve, and refuses it if its cost is over the limits.
    fn admit<Q: Solvable>(&self, question: &Q) -> Result<Admitted<Q>, Refusal> {
        let began = Instant::now();
        let plan = question.plan_within(self.limits)?;
        Ok(Admitted { question: question.clone(), plan, planning_time: began.elapsed() })
    }

    /// Adds advice to a `too_costly` refusal. Advice takes many plans, so it is made on the pool.
    /// If the pool's queue is full, the caller gets the refusal without it.
    async fn with_advice(&self, question: impl Solvable, refusal: Refusal) -> Refusal {
        if refusal.code != Code::TooCostly {
            return refusal;
        }
        let (limits, without_advice) = (self.limits, refusal.clone());
        let advised = self.pool.run(ADVICE_COST, move |_| Ok(question.advise(limits, refusal)));
        advised.await.unwrap_or(without_advice)
    }

    /// Does the work, which is `granted` so much beyond its plan, and caches its answer. This blocks,
    /// so it is called only on the pool.
    fn solve(&self, admitted: Admitted<impl Solvable>, granted: Cost, job: &Job) -> Result<Reply, Halt> {
        let Admitted { question, plan, planning_time } = admitted;
        job.allow(Allowance { granted, limit: self.limits.room_beyond(plan.cost) });
        let key = question.key();
        // A span at the debug level is exported with traces, and is left out of the log.
        let _span = tracing::debug_span!("solve", question = &**key).entered();
        let began = Instant::now();
        let outcome = plan.run(job);
        let took = planning_time + began.elapsed();
        self.metrics.count_solve(question.metric_label(), &outcome, took);
        if outcome.as_ref().is_err_and(Halt::is_bug) {
            // A batch's own line in the log does not name its questions, so this line does.
            tracing::error!(question = &**key, "a solve panicked");
        }
        let Solution { json, method } = outcome?;
        let answer = EncodedAnswer::new(json);
        self.cache.insert(key, &answer);
        Ok(Reply { answer, source: Source::Miss { method, took } })
    }

    /// Awaits `work` until `deadline`, and drops it then. Past the deadline it is not even started.
    async fn with_deadline<T>(
        &self,
        deadline: Instant,
        work: impl Future<Output = Result<T, Refusal>>,
    ) -> Result<T, Refusal> {
        if Instant::now() < deadline
            && let Ok(outcome) = tokio::time::timeout_at(deadline.into(), work).await
        {
            return outcome;
        }
        Err(self.limits.out_of_time())
    }
}
