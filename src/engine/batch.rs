//! Many questions under one deadline and one limit on the size of their answers.
//!
//! A batch runs in two stages. The first answers the questions that are cached or quick. It sends
//! the quick ones to the pool in groups, since handing one to a worker costs more than solving it.
//! The second stage answers the rest, one at a time. So a batch never holds more than one slot in a
//! queue, like any other caller. Each stage has its own budget of memory, so that batches which
//! wait for a worker cannot get a quick batch refused.

use std::{
    mem,
    ops::ControlFlow,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{Claim, Driver, EncodedAnswer, Engine, Limits, MIB, RequestOptions, Solvable, Step};
use crate::{
    domain::{Code, Refusal},
    solver::{Cost, Job},
};

/// The most questions in one batch.
pub const MOST_QUESTIONS: usize = 1000;

/// The bytes that are set aside for each item, to hold its refusal or the JSON around its answer.
pub const ITEM_BYTES: usize = 512;

/// How long a batch parses and plans before it lets other requests use the runtime's thread.
const YIELD_INTERVAL: Duration = Duration::from_micros(500);

/// The answers and refusals of a batch.
pub struct Outcomes<'a> {
    /// Each outcome is kept with the index of its question.
    items: Vec<(usize, Result<EncodedAnswer, Refusal>)>,
    /// What is left of the limit on the size of the batch's answers.
    bytes_left: usize,
    claim: Claim<'a>,
}

impl Outcomes<'_> {
    /// Each question's answer or refusal, in the order of the questions.
    pub fn iter(&self) -> impl Iterator<Item = &Result<EncodedAnswer, Refusal>> {
        self.items.iter().map(|(_, outcome)| outcome)
    }

    /// Keeps an outcome. An answer for which there is no room becomes a refusal.
    fn record(&mut self, index: usize, outcome: Result<EncodedAnswer, Refusal>) {
        let outcome = outcome.and_then(|answer| {
            self.check_room(answer.json.len() as f64)?;
            self.claim.grow(answer.json.len())?;
            self.bytes_left -= answer.json.len();
            Ok(answer)
        });
        self.items.push((index, outcome));
    }

    fn check_room(&self, bytes: f64) -> Result<(), Refusal> {
        if bytes <= self.bytes_left as f64 {
            return Ok(());
        }
        let detail = format!(
            "This answer could take the batch past {} MiB. Ask for it alone, or in another batch.",
            Limits::ANSWER_BYTES / MIB,
        );
        Err(Refusal::new(Code::TooCostly, detail))
    }
}

/// Quick solves whose total cost is still quick, so that the pool can run them as one task.
#[derive(Default)]
struct QuickGroup {
    indices: Vec<usize>,
    steps: Vec<Step>,
    cost: Cost,
}

/// A question for the second stage: either it is heavy, or its refusal still needs advice.
struct Deferred {
    index: usize,
    driver: Driver,
    answer_bytes: f64,
}

/// A batch between its two stages. It no longer borrows the text of the request.
pub struct Batch<'a> {
    engine: &'a Arc<Engine>,
    options: RequestOptions,
    outcomes: Outcomes<'a>,
    deferred: Vec<Deferred>,
}

impl Engine {
    /// Runs the first stage of a batch, in which each question succeeds or fails alone.
    /// [`Batch::finish`] runs the second. `carried_bytes` is the size of what the caller keeps until then,
    /// to send back beside the answers.
    ///
    /// Refuses the whole batch only if too many others are in their first stage.
    pub async fn batch(
        self: &Arc<Self>,
        questions: impl ExactSizeIterator<Item = Result<Arc<dyn Solvable>, Refusal>>,
        carried_bytes: usize,
        options: RequestOptions,
    ) -> Result<Batch<'_>, Refusal> {
        let set_aside = questions.len() * ITEM_BYTES + carried_bytes;
        let mut claim = self.quick_batches.claim();
        claim.grow(set_aside)?;
        let bytes_left = Limits::ANSWER_BYTES.saturating_sub(set_aside);
        let outcomes = Outcomes { items: Vec::new(), bytes_left, claim };
        let mut batch = Batch { engine: self, options, outcomes, deferred: Vec::new() };
        batch.answer_quick(questions).await;
        Ok(batch)
    }
}

impl<'a> Batch<'a> {
    /// Runs the second stage, which answers the deferred questions one at a time.
    pub async fn finish(self) -> Outcomes<'a> {
        let Self { engine, options, mut outcomes, deferred } = self;
        let needs_worker = deferred.iter().any(|deferred| deferred.driver.refusal().is_none());
        let may_wait = if needs_worker { outcomes.claim.move_to(&engine.heavy_batches) } else { Ok(()) };
        for Deferred { index, driver, answer_bytes } in deferred {
            let outcome = match outcomes.check_room(answer_bytes).and(may_wait.clone()) {
                Err(refusal) if driver.refusal().is_none() => Err(refusal),
                _ => engine.resume(driver, options).await.map(|reply| reply.answer),
            };
            outcomes.record(index, outcome);
        }
        outcomes.items.sort_by_key(|&(index, _)| index);
        outcomes
    }

    /// Answers the questions that are cached or quick, and defers the rest.
    async fn answer_quick(&mut self, questions: impl Iterator<Item = Result<Arc<dyn Solvable>, Refusal>>) {
        let (mut group, mut last_yield) = (QuickGroup::default(), Instant::now());
        for (index, question) in questions.enumerate() {
            if last_yield.elapsed() > YIELD_INTERVAL {
                tokio::task::yield_now().await;
                last_yield = Instant::now();
            }
            let question = match question {
                Ok(question) => question,
                Err(refusal) => {
                    self.outcomes.record(index, Err(refusal));
                    continue;
                }
            };
            if let Some(answer) = self.engine.cached(question.key(), self.options) {
                self.outcomes.record(index, Ok(answer));
                continue;
            }
            match Driver::new(question, self.engine.limits).next_step() {
                Ok(step) if step.refusal().is_none() && step.cost().is_quick() => {
                    if !(group.cost + step.cost()).is_quick() {
                        self.solve_group(mem::take(&mut group)).await;
                    }
                    group.cost = group.cost + step.cost();
                    group.indices.push(index);
                    group.steps.push(step);
                }
                Ok(step) => self.defer(index, step.cost().answer_bytes, step.postpone()),
                Err(refusal) => self.outcomes.record(index, Err(refusal)),
            }
        }
        self.solve_group(group).await;
    }

    fn defer(&mut self, index: usize, answer_bytes: f64, driver: Driver) {
        // A question holds its key and its parsed form, which is no larger than the key if it is large.
        match self.outcomes.claim.grow(2 * driver.question().key().len()) {
            Ok(()) => self.deferred.push(Deferred { index, driver, answer_bytes }),
            Err(refusal) => self.outcomes.record(index, Err(refusal)),
        }
    }

    async fn solve_group(&mut self, QuickGroup { indices, steps, cost }: QuickGroup) {
        if indices.is_empty() {
            return;
        }
        let (engine, options) = (Arc::clone(self.engine), self.options);
        let solve = move |step: Step, job: &Job| {
            // An earlier item may have been the same question.
            if let Some(answer) = engine.cached(step.question().key(), options) {
                return Ok(ControlFlow::Break(answer));
            }
            Ok(engine.run(step, job)?.map_break(|reply| {
                engine.metrics.count_answer(reply.source);
                reply.answer
            }))
        };
        let solve_all = move |job: &Job| {
            let wanted = steps.into_iter().take_while(|_| job.checkpoint().is_ok());
            wanted.map(|step| solve(step, job)).collect::<Vec<_>>()
        };
        let outcomes = self.engine.run_until(options.deadline, cost, solve_all).await;
        let outcomes =
            outcomes.unwrap_or_else(|refusal| indices.iter().map(|_| Err(refusal.clone())).collect());
        for (index, outcome) in indices.into_iter().zip(outcomes) {
            match outcome {
                Ok(ControlFlow::Break(answer)) => self.outcomes.record(index, Ok(answer)),
                Ok(ControlFlow::Continue(driver)) => self.defer(index, 0.0, driver),
                Err(refusal) => self.outcomes.record(index, Err(refusal)),
            }
        }
    }
}
