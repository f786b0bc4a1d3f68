//! Many questions under one deadline and one limit on size.
//!
//! Quick questions go first, in bundles, since handing one to a worker costs more than solving it.
//! The rest follow one by one. So a batch holds one place in one queue, as any other caller does.
//! Each stage has a budget of its own, so batches that wait for workers get no quick batch refused.

use std::{
    mem,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{Claim, EncodedAnswer, Engine, Limits, MIB, ParsedQuestion, RequestOptions, Work};
use crate::{
    domain::{Code, Refusal},
    solver::{Cost, Halt, Job},
};

/// The most questions in one batch.
pub const MOST_QUESTIONS: usize = 1000;

/// For the answers that all the batches in one stage have gathered.
pub(super) const MEMORY: usize = 2 * Limits::ANSWER_BYTES;

/// Room that is kept for each item's refusal or wrapping.
const ITEM_BYTES: usize = 512;

/// How long a batch parses and plans before it lets other requests have the thread.
const TURN: Duration = Duration::from_micros(500);

/// The outcomes of a batch.
pub struct Outcomes<'a> {
    items: Vec<(usize, Result<EncodedAnswer, Refusal>)>,
    room: usize,
    claim: Claim<'a>,
}

impl Outcomes<'_> {
    /// Each question's answer or refusal, in the order of asking.
    pub fn iter(&self) -> impl Iterator<Item = &Result<EncodedAnswer, Refusal>> {
        self.items.iter().map(|(_, outcome)| outcome)
    }

    fn record(&mut self, index: usize, outcome: Result<EncodedAnswer, Refusal>) {
        let outcome = outcome.and_then(|answer| {
            self.check_room(answer.json.len() as f64)?;
            self.claim.grow(answer.json.len())?;
            self.room -= answer.json.len();
            Ok(answer)
        });
        self.items.push((index, outcome));
    }

    fn check_room(&self, bytes: f64) -> Result<(), Refusal> {
        if bytes <= self.room as f64 {
            return Ok(());
        }
        let detail = format!(
            "This answer could take the batch past {} MiB. Ask for it alone, or in another batch.",
            Limits::ANSWER_BYTES / MIB,
        );
        Err(Refusal::new(Code::TooCostly, detail))
    }
}

/// Quick questions that together are still quick.
#[derive(Default)]
struct Bundle {
    indices: Vec<usize>,
    solves: Vec<(ParsedQuestion, Work, Duration)>,
    cost: Cost,
}

/// A question that is heavy, or whose refusal still needs advice.
struct Left {
    index: usize,
    asked: ParsedQuestion,
    planned: Result<Cost, Refusal>,
}

/// A batch whose quick questions are answered. It no longer borrows the text that asked them.
pub struct Batch<'a> {
    engine: &'a Arc<Engine>,
    options: RequestOptions,
    outcomes: Outcomes<'a>,
    left: Vec<Left>,
}

impl<'a> Batch<'a> {
    /// Answers the rest.
    pub async fn finish(self) -> Outcomes<'a> {
        let Self { engine, options, mut outcomes, left } = self;
        let waits = left.iter().any(|left| left.planned.is_ok());
        let admitted = if waits { outcomes.claim.move_to(&engine.heavy_batches) } else { Ok(()) };
        for Left { index, asked, planned } in left {
            let answer = match planned {
                Ok(cost) => match outcomes.check_room(cost.answer_bytes).and(admitted.clone()) {
                    Ok(()) => engine.answer(&asked, options).await.map(|reply| reply.answer),
                    Err(refusal) => Err(refusal),
                },
                Err(refusal) if Instant::now() < options.deadline => {
                    Err(engine.with_advice(asked, refusal).await)
                }
                Err(refusal) => Err(refusal),
            };
            outcomes.record(index, answer);
        }
        outcomes.items.sort_by_key(|&(index, _)| index);
        outcomes
    }
}

impl Engine {
    /// Starts to answer `questions`, each of which fails alone.
    ///
    /// # Errors
    /// Refuses the whole batch only if too many others are in their quick stage.
    pub async fn batch(
        self: &Arc<Self>,
        questions: impl ExactSizeIterator<Item = Result<ParsedQuestion, Refusal>>,
        options: RequestOptions,
    ) -> Result<Batch<'_>, Refusal> {
        let kept = questions.len() * ITEM_BYTES;
        let room = Limits::ANSWER_BYTES.saturating_sub(kept);
        let mut outcomes = Outcomes { items: Vec::new(), room, claim: self.quick_batches.claim() };
        outcomes.claim.grow(kept)?;
        let left = self.answer_quick(questions, options, &mut outcomes).await;
        Ok(Batch { engine: self, options, outcomes, left })
    }

    /// Answers what is cached or quick, and returns the rest.
    async fn answer_quick(
        self: &Arc<Self>,
        questions: impl Iterator<Item = Result<ParsedQuestion, Refusal>>,
        options: RequestOptions,
        outcomes: &mut Outcomes<'_>,
    ) -> Vec<Left> {
        let (mut bundle, mut left, mut turn) = (Bundle::default(), Vec::new(), Instant::now());
        for (index, asked) in questions.enumerate() {
            if turn.elapsed() > TURN {
                tokio::task::yield_now().await;
                turn = Instant::now();
            }
            let asked = match asked.map(|asked| (self.recall(&asked, options), asked)) {
                Ok((None, asked)) => asked,
                Ok((Some(answer), _)) => {
                    outcomes.record(index, Ok(answer));
                    continue;
                }
                Err(refusal) => {
                    outcomes.record(index, Err(refusal));
                    continue;
                }
            };
            match self.plan(&asked) {
                Ok((plan, planning)) if plan.cost.is_quick() => {
                    if !(bundle.cost + plan.cost).is_quick() {
                        self.solve_bundle(mem::take(&mut bundle), options, outcomes).await;
                    }
                    bundle.cost = bundle.cost + plan.cost;
                    bundle.indices.push(index);
                    bundle.solves.push((asked, plan.steps, planning));
                }
                // It keeps its key and its parsed question, of which a large one is no larger than the key.
                planned => match outcomes.claim.grow(2 * asked.key.len()) {
                    Ok(()) => left.push(Left { index, asked, planned: planned.map(|(plan, _)| plan.cost) }),
                    Err(refusal) => outcomes.record(index, Err(refusal)),
                },
            }
        }
        self.solve_bundle(bundle, options, outcomes).await;
        left
    }

    async fn solve_bundle(
        self: &Arc<Self>,
        bundle: Bundle,
        options: RequestOptions,
        outcomes: &mut Outcomes<'_>,
    ) {
        let Bundle { indices, solves, cost } = bundle;
        if indices.is_empty() {
            return;
        }
        let engine = Arc::clone(self);
        let solve_each = move |job: &Job| {
            let each = solves.into_iter().map(|(asked, work, planning)| {
                // An earlier item may have been the same question.
                if let Some(answer) = engine.recall(&asked, options) {
                    return Ok(Ok(answer));
                }
                match engine.solve(&asked, work, planning, job) {
                    Ok(reply) => {
                        engine.metrics.count_answer(reply.source);
                        Ok(Ok(reply.answer))
                    }
                    Err(Halt::Refused(refusal)) => Ok(Err(refusal)),
                    Err(Halt::Cancelled) => Err(Halt::Cancelled),
                }
            });
            each.collect()
        };
        let answers = self.within(options, self.pool.run(cost, solve_each)).await;
        let answers = answers.unwrap_or_else(|refusal| vec![Err(refusal); indices.len()]);
        for (index, answer) in indices.into_iter().zip(answers) {
            outcomes.record(index, answer);
        }
    }
}
