//! Lets one algorithm for Pᵏ·e serve a probability, a curve and a distribution.

use super::chain::Chain;
use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job,
        calibration::legal::distribution::LEAP_NANOS,
        planner::{Algorithm, Estimate},
        probability::{
            probability_grid::ProbabilityGrid,
            scaled::Scaled,
            space::Walk,
            task::{GridTask, PerMove, SurvivalTask},
        },
    },
};

/// A target is at most about this many bits less likely for each unit of its [depth](Walk::tail_depth).
const BITS_PER_DEPTH: f64 = 3.2;

/// Takes a number of moves, and the probability of then being on the target from any square.
pub type Visitor<'a> = dyn FnMut(u64, &dyn Fn(Square) -> Scaled) + 'a;

/// A way to find the probability of ending on the target from every square.
pub trait Propagator: Sync {
    /// A probability below 2^−`RANGE_BITS` may have lost digits to underflow.
    const RANGE_BITS: i32;

    /// What [`run`](Self::run) would take for `moves`, which ascend, or `None` if it does not apply.
    fn estimate(&self, walk: &Walk, moves: &[u64]) -> Option<Cost>;

    /// Calls `visit` for each of `moves` that it can vouch for.
    fn run(&self, chain: &Chain, moves: &[u64], job: &Job, visit: &mut Visitor) -> Result<(), Halt>;
}

/// A [`Propagator`] as an [`Algorithm`].
pub struct Legal<P>(pub P);

impl<P: Propagator> Algorithm<SurvivalTask> for Legal<P> {
    fn estimate(&self, SurvivalTask { walk, moves }: &SurvivalTask) -> Option<Estimate> {
        // No move is less likely than one in all the leaps, and the target is rarest soonest after that.
        let (range, bits_per_move) = (f64::from(P::RANGE_BITS), (walk.leaps.len() as f64).log2());
        let first_at_risk = moves.get(moves.partition_point(|&k| k as f64 * bits_per_move <= range));
        let doubtful = first_at_risk.is_some_and(|&k| BITS_PER_DEPTH * walk.tail_depth(k) > range);
        Some(Estimate { cost: Chain::estimate(walk) + self.0.estimate(walk, moves)?, doubtful })
    }

    fn run(
        &self,
        SurvivalTask { walk, moves }: &SurvivalTask,
        job: &Job,
    ) -> Result<PerMove<Option<Scaled>>, Halt> {
        let chain = Chain::of(walk, job)?;
        let is_possible = |k: u64| chain.component.reaches(walk.start, k);
        let mut answers: PerMove<_> =
            moves.iter().map(|&k| (!is_possible(k)).then_some(Scaled::ZERO)).collect();
        let possible: PerMove<u64> = moves.iter().copied().filter(|&k| is_possible(k)).collect();
        if !possible.is_empty() {
            let least = Scaled::ONE.shifted((-P::RANGE_BITS).into());
            self.0.run(&chain, &possible, job, &mut |k, from| {
                let probability = from(walk.start).at_most_one();
                answers[moves.partition_point(|&earlier| earlier < k)] =
                    (probability >= least).then_some(probability);
            })?;
        }
        Ok(answers)
    }
}

/// The task's target is where the piece starts. The chain is reversible, so the probability of going
/// from there to a square is that of coming back, times the ratio of their degrees.
impl<P: Propagator> Algorithm<GridTask> for Legal<P> {
    fn estimate(&self, GridTask { walk, moves, .. }: &GridTask) -> Option<Estimate> {
        let degrees = Cost::new(LEAP_NANOS * walk.board.area() as f64 * walk.leaps.len() as f64, 0.0);
        Some((Chain::estimate(walk) + self.0.estimate(walk, &[*moves])? + degrees).into())
    }

    fn run(
        &self,
        GridTask { board, walk, moves, .. }: &GridTask,
        job: &Job,
    ) -> Result<Option<ProbabilityGrid>, Halt> {
        let (chain, mut grid) = (Chain::of(walk, job)?, None);
        // A piece with no legal move stays where it is, which counts as its one move.
        let degree = |square| f64::from(walk.degree(square).max(1));
        let first_degree = degree(chain.target);
        self.0.run(&chain, &[*moves], job, &mut |_, from| {
            let to = |square| from(square).to_f64() * degree(square) / first_degree;
            grid = Some(ProbabilityGrid::unfolded(*board, to, Scaled::ONE));
        })?;
        Ok(grid)
    }
}
