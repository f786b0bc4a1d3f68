//! Many questions under one deadline and one limit on the size of their answers.
//!
//! A batch runs in two stages. The first answers the questions that are cached or quick. It sends
//! the quick ones to the pool in groups, since handing one to a worker costs more than solving it.
//! The second stage answers the rest, one at a time. So a batch never holds more than one slot in a
//! queue, like any other caller. Each stage has its own budget of memory, so that batches which
//! wait for a worker cannot get a quick batch refused.

use std::{
    mem,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{Admitted, Claim, EncodedAnswer, Engine, Limits, MIB, RequestOptions, Solvable};
use crate::{
    domain::{Code, Refusal},
    solver::{Cost, Halt, Job},
};

/// The most questions in one batch.
pub const MOST_QUESTIONS: usize = 1000;

/// The bytes that are set aside for each item, to hold its refusal or the JSON around its answer.
const ITEM_BYTES: usize = 512;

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

/// Quick questions whose total cost is still quick, so that the pool can run them as one task.
struct QuickGroup<Q> {
    indices: Vec<usize>,
    questions: Vec<Admitted<Q>>,
    cost: Cost,
}

impl<Q> Default for QuickGroup<Q> {
    fn default() -> Self {
        Self { indices: Vec::new(), questions: Vec::new(), cost: Cost::default() }
    }
}

/// A question for the second stage: either it is heavy, or its refusal still needs advice.
struct Deferred<Q> {
    index: usize,
    question: Q,
    planned: Result<Cost, Refusal>,
}

/// A batch between its two stages. It no longer borrows the text of the request.
pub struct Batch<'a, Q> {
    engine: &'a Arc<Engine>,
    options: RequestOptions,
    outcomes: Outcomes<'a>,
    deferred: Vec<Deferred<Q>>,
}

impl Engine {
    /// Runs the first stage of a batch, in which each question succeeds or fails alone.
    /// [`Batch::finish`] runs the second. `carried_bytes` is the size of what the caller keeps until then,
    /// to send back beside the answers.
    ///
    /// Refuses the whole batch only if too many others are in their first stage.
    pub async fn batch<Q: Solvable>(
        self: &Arc<Self>,
        questions: impl ExactSizeIterator<Item = Result<Q, Refusal>>,
        carried_bytes: usize,
        options: RequestOptions,
    ) -> Result<Batch<'_, Q>, Refusal> {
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

impl<'a, Q: Solvable> Batch<'a, Q> {
    /// Runs the second stage, which answers the deferred questions one at a time.
    pub async fn finish(self) -> Outcomes<'a> {
        let Self { engine, options, mut outcomes, deferred } = self;
        let needs_worker = deferred.iter().any(|deferred| deferred.planned.is_ok());
        let may_wait = if needs_worker { outcomes.claim.move_to(&engine.heavy_batches) } else { Ok(()) };
        for Deferred { index, question, planned } in deferred {
            let outcome = match planned {
                Ok(cost) => match outcomes.check_room(cost.answer_bytes).and(may_wait.clone()) {
                    Ok(()) => engine.answer(&question, options).await.map(|reply| reply.answer),
                    Err(refusal) => Err(refusal),
                },
                Err(refusal) if Instant::now() < options.deadline => {
                    Err(engine.with_advice(question, refusal).await)
                }
                Err(refusal) => Err(refusal),
            };
            outcomes.record(index, outcome);
        }
        outcomes.items.sort_by_key(|&(index, _)| index);
        outcomes
    }

    /// Answers the questions that are cached or quick, and defers the rest.
    async fn answer_quick(&mut self, questions: impl Iterator<Item = Result<Q, Refusal>>) {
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
            match self.engine.admit(&question) {
                Ok(admitted) if admitted.plan.cost.is_quick() => {
                    if !(group.cost + admitted.plan.cost).is_quick() {
                        self.solve_group(mem::take(&mut group)).await;
                    }
                    group.cost = group.cost + admitted.plan.cost;
                    group.indices.push(index);
                    group.questions.push(admitted);
                }
                other => {
                    let planned = other.map(|heavy| heavy.plan.cost);
                    self.defer(Deferred { index, question, planned });
                }
            }
        }
        self.solve_group(group).await;
    }

    fn defer(&mut self, deferred: Deferred<Q>) {
        // A question holds its key and its parsed form, which is no larger than the key if it is large.
        match self.outcomes.claim.grow(2 * deferred.question.key().len()) {
            Ok(()) => self.deferred.push(deferred),
            Err(refusal) => self.outcomes.record(deferred.index, Err(refusal)),
        }
    }

    async fn solve_group(&mut self, QuickGroup { indices, questions, cost }: QuickGroup<Q>) {
        if indices.is_empty() {
            return;
        }
        let (engine, options) = (Arc::clone(self.engine), self.options);
        let solve_each = move |job: &Job| {
            let outcomes = questions.into_iter().map(|admitted| {
                let (question, cost) = (admitted.question.clone(), admitted.plan.cost);
                // An earlier item may have been the same question.
                if let Some(answer) = engine.cached(question.key(), options) {
                    return Ok(QuickOutcome::Done(Ok(answer)));
                }
                // A refusal fails its own item, and a cancellation ends the whole group.
                match engine.solve(admitted, Cost::default(), job) {
                    Ok(reply) => {
                        engine.metrics.count_answer(reply.source);
                        Ok(QuickOutcome::Done(Ok(reply.answer)))
                    }
                    Err(Halt::Refused(refusal)) => Ok(QuickOutcome::Done(Err(refusal))),
                    Err(Halt::NeedsMore(_)) => Ok(QuickOutcome::Outgrown(question, cost)),
                    Err(Halt::Cancelled) => Err(Halt::Cancelled),
                }
            });
            outcomes.collect()
        };
        let solved =
            self.engine.with_deadline(options.deadline, self.engine.pool.run(cost, solve_each)).await;
        let outcomes = solved.unwrap_or_else(|refusal| vec![QuickOutcome::Done(Err(refusal)); indices.len()]);
        for (index, outcome) in indices.into_iter().zip(outcomes) {
            match outcome {
                QuickOutcome::Done(outcome) => self.outcomes.record(index, outcome),
                QuickOutcome::Outgrown(question, cost) => {
                    self.defer(Deferred { index, question, planned: Ok(cost) });
                }
            }
        }
    }
}

/// What became of one question of a [`QuickGroup`].
#[derive(Clone)]
enum QuickOutcome<Q> {
    Done(Result<EncodedAnswer, Refusal>),
    /// It needs more than this planned cost, so it is to be asked again by itself.
    Outgrown(Q, Cost),
}
