//! The stationary distribution, for a k at which a bound proves that the walk has reached it.
//!
//! If the states' degrees add up to V, and the relaxation time is at most T, the relative error of the
//! limit is at most V·exp(−k/T). There are two bounds on T:
//!
//! - On an empty board, a comparison with the wazir gives about 16n² for a knight. It takes no time.
//! - On any board, Poincaré's inequality gives rV, if no state is more than r moves from the target.
//!   Cost: one search, O(squares × moves).

use super::chain::{Chain, mixing_forecast};
use crate::solver::{
    Cost, Halt, Job,
    planner::{Algorithm, Estimate},
    probability::{
        probability_grid::ProbabilityGrid,
        space::{Component, Residues, Walk},
        task::{GridTask, PerMove, SurvivalTask},
    },
    scaled::Scaled,
};

/// Minus the natural logarithm of the relative error that is allowed, which is 1.4·10⁻¹¹.
const PRECISION: f64 = 25.0;

/// Gives the limit, and withholds it where the bounds are too weak.
pub struct StationaryLimit;

impl Algorithm<SurvivalTask> for StationaryLimit {
    fn estimate(&self, SurvivalTask { walk, moves }: &SurvivalTask) -> Option<Estimate> {
        estimate(walk, moves[0]).map(Estimate::from)
    }

    fn run(
        &self,
        SurvivalTask { walk, moves }: &SurvivalTask,
        job: &Job,
    ) -> Result<PerMove<Option<Scaled>>, Halt> {
        let (chain, enough) = chain_and_mixing_time(walk, moves[0], job)?;
        let is_known = |k: u64| k as f64 >= enough || !chain.may_lead_from(walk.start, k);
        Ok(moves.iter().map(|&k| is_known(k).then(|| chain.limit_from(walk.start, k).into())).collect())
    }
}

impl Algorithm<GridTask> for StationaryLimit {
    fn estimate(&self, GridTask { walk, moves, .. }: &GridTask) -> Option<Estimate> {
        Some((estimate(walk, *moves)? + Chain::distribution_cost(walk)).into())
    }

    fn run(
        &self,
        &GridTask { board, ref walk, moves, .. }: &GridTask,
        job: &Job,
    ) -> Result<Option<ProbabilityGrid>, Halt> {
        let (chain, enough) = chain_and_mixing_time(walk, moves, job)?;
        Ok((moves as f64 >= enough)
            .then(|| chain.distribution(board, |square| chain.limit_from(square, moves))))
    }
}

/// What it takes to prove the limit from `fewest` moves on, if a bound is likely to.
fn estimate(walk: &Walk, fewest: u64) -> Option<Cost> {
    if let Some(residues) = proof_by_comparison(walk, fewest) {
        return Some(residues.estimate());
    }
    let states = 2.0 * walk.open_squares() as f64;
    // Only in a maze is the way to the target much longer than the board.
    let around = 2.0 * f64::from(walk.board.height() + walk.board.width());
    let radius = if mixing_forecast(walk).is_some() { around.min(states) } else { states };
    let volume = most_volume(walk);
    (fewest as f64 >= mixing_time(radius * volume, volume)).then(|| Component::estimate_with_pass(walk))
}

/// The chain, and a number of moves from which its limit is sure to be accurate.
fn chain_and_mixing_time<'a>(walk: &'a Walk, fewest: u64, job: &Job) -> Result<(Chain<'a>, f64), Halt> {
    if let Some(residues) = proof_by_comparison(walk, fewest) {
        return Ok((Chain::periodic(walk, residues, job)?, fewest as f64));
    }
    let (chain, radius) = Chain::searched(walk, job)?;
    let enough = mixing_time(f64::from(radius) * chain.volume, chain.volume);
    Ok((chain, enough))
}

/// The residue classes of an empty board, if they prove that the walk has mixed after so many `moves`.
fn proof_by_comparison(walk: &Walk, moves: u64) -> Option<Residues<'_>> {
    Residues::of(walk)
        .filter(|residues| moves as f64 >= mixing_time(residues.relaxation_bound(), most_volume(walk)))
}

/// An upper bound on the volume of the chain.
fn most_volume(walk: &Walk) -> f64 {
    2.0 * walk.open_squares() as f64 * f64::from(walk.most_moves().max(1))
}

fn mixing_time(relaxation: f64, volume: f64) -> f64 {
    relaxation * (volume.ln() + PRECISION)
}
