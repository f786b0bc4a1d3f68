//! Makes each move, until the walk has mixed. It takes any board and piece.
//!
//! Cost: O(min(k, n²) × squares × leaps) on an empty board. It only adds and multiplies positive numbers,
//! so the relative error is a few roundings for each move.

use super::{
    chain::{Chain, mixing_forecast, mixing_tolerance},
    means::Means,
};
use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job, StepLimit,
        planner::{Algorithm, Estimate},
        probability::{
            probability_grid::ProbabilityGrid,
            space::{Component, Walk},
            task::{GridTask, MOST_LEGAL_SWEEPS, PerMove, SurvivalTask},
        },
        scaled::{Scaled, power_of_two},
    },
};

/// The cells hold probabilities times 2 to this power, which doubles the range below certainty.
const UNIT_BITS: i32 = 1000;
/// A probability that is more bits than this below 1 may have lost digits to underflow.
const RANGE_BITS: i32 = 2 * UNIT_BITS;
/// A target is at most about this many bits less likely for each unit of its [depth](Walk::tail_depth).
const BITS_PER_DEPTH: f64 = 3.2;

/// The tuned sweep for a legal walk.
pub struct Averaging;

impl Algorithm<SurvivalTask> for Averaging {
    fn estimate(&self, task @ SurvivalTask { walk, moves }: &SurvivalTask) -> Option<Estimate> {
        // No move is less likely than one in all the moves, and the target is rarest soonest after that.
        let (range, bits_per_move) = (f64::from(RANGE_BITS), f64::from(walk.most_moves()).log2());
        let first_at_risk = moves.get(moves.partition_point(|&k| k as f64 * bits_per_move <= range));
        let is_too_deep = |&k: &u64| walk.slides.is_empty() && BITS_PER_DEPTH * walk.tail_depth(k) > range;
        Some(Estimate {
            cost: estimate(walk, task.last())?,
            doubtful: first_at_risk.is_some_and(is_too_deep),
        })
    }

    fn run(
        &self,
        task @ SurvivalTask { walk, moves }: &SurvivalTask,
        job: &Job,
    ) -> Result<PerMove<Option<Scaled>>, Halt> {
        let (chain, _) = Chain::searched(walk, job)?;
        let (mut sweeps, least) =
            (Sweeps::new(&chain, task.last(), job), Scaled::ONE.shifted((-RANGE_BITS).into()));
        let after = |&k: &u64| {
            if !chain.may_lead_from(walk.start, k) {
                return Ok(Some(Scaled::ZERO));
            }
            let found = sweeps.advance_to(k, job)?.then(|| sweeps.probability(walk.start, k));
            Ok(found.filter(|&probability| probability >= least))
        };
        moves.iter().map(after).collect()
    }
}

impl Algorithm<GridTask> for Averaging {
    fn estimate(&self, GridTask { walk, moves, .. }: &GridTask) -> Option<Estimate> {
        Some((estimate(walk, *moves)? + Chain::distribution_cost(walk)).into())
    }

    fn run(
        &self,
        &GridTask { board, ref walk, moves, .. }: &GridTask,
        job: &Job,
    ) -> Result<Option<ProbabilityGrid>, Halt> {
        let (chain, _) = Chain::searched(walk, job)?;
        let mut sweeps = Sweeps::new(&chain, moves, job);
        let is_known = sweeps.advance_to(moves, job)?;
        Ok(is_known.then(|| chain.distribution(board, |square| sweeps.probability(square, moves).to_f64())))
    }
}

/// What it takes to reach `last` moves, unless that is more sweeps than keep their accuracy.
fn estimate(walk: &Walk, last: u64) -> Option<Cost> {
    let sweeps = likely_sweeps(walk, last);
    let moving = Cost::new(sweeps as f64 * Means::move_nanos(walk), 0.0);
    (sweeps <= MOST_LEGAL_SWEEPS)
        .then(|| Component::estimate_with_pass(walk) + Means::setup_cost(walk) + moving)
}

/// All the moves up to `last`, or those until a test finds that the walk has mixed.
fn likely_sweeps(walk: &Walk, last: u64) -> u64 {
    mixing_forecast(walk).map_or(last, |moves| last.min(test_after(moves)))
}

/// When to test for the limit next, after a test at `done` moves. The gap is even, as the test requires.
fn test_after(done: u64) -> u64 {
    done.saturating_add(32.max(done / 64 * 2))
}

/// The probabilities of ending on the target, after more and more moves.
struct Sweeps<'a> {
    chain: &'a Chain<'a>,
    means: Means<'a>,
    limit: StepLimit,
    done: u64,
    next_test: u64,
    has_mixed: bool,
}

impl<'a> Sweeps<'a> {
    /// Starts with no move made, on the way to `last` moves.
    fn new(chain: &'a Chain<'a>, last: u64, job: &Job) -> Self {
        let paid = likely_sweeps(chain.walk, last);
        // A walk that can be followed to its end is. Any other gives way soon, to the matrix power.
        let most = if last <= MOST_LEGAL_SWEEPS { last } else { MOST_LEGAL_SWEEPS.min(4 * paid) };
        let limit = StepLimit { paid, most, step: Cost::new(Means::move_nanos(chain.walk), 0.0) };
        let means = Means::new(chain.walk, chain.target, power_of_two(UNIT_BITS), job.isa());
        Self { chain, means, limit, done: 0, next_test: test_after(0), has_mixed: false }
    }

    /// Sweeps until the probabilities after `moves` moves are known. False means that it gave up.
    fn advance_to(&mut self, moves: u64, job: &Job) -> Result<bool, Halt> {
        while self.done < moves && !self.has_mixed {
            job.advance(self.done, self.limit.paid)?;
            if !self.limit.allows_more(self.done, job)? {
                return Ok(false);
            }
            let until = moves.min(self.next_test).min(self.limit.paid);
            self.means.advance(self.done..until, self.limit.paid, job)?;
            self.done = until;
            if self.done == self.next_test {
                let from = |square| self.means.value(square) * power_of_two(-UNIT_BITS);
                self.has_mixed = self.chain.distance_from_limit(from) <= mixing_tolerance(self.done);
                self.next_test = test_after(self.done);
            }
        }
        Ok(true)
    }

    /// The probability from `square`, once the sweeps have [advanced](Self::advance_to) to `moves`.
    fn probability(&self, square: Square, moves: u64) -> Scaled {
        if self.has_mixed {
            self.chain.limit_from(square, moves).into()
        } else {
            Scaled::from(self.means.value(square)).shifted((-UNIT_BITS).into()).at_most_one()
        }
    }
}
