//! The stationary distribution, for a k at which a bound proves that the walk has reached it.
//!
//! If no state is more than r moves from the target, and their degrees add up to V, Poincaré's
//! inequality puts the spectral gap at 1/(rV) or more. The relative error of the limit is then at
//! most V·exp(−k/(rV)). That holds on any maze. Cost: one search, O(squares × leaps).

use super::{
    chain::{Chain, short_leaps},
    propagator::{Propagator, Visitor},
};
use crate::solver::{Cost, Halt, Job, probability::space::Walk};

/// Minus the natural logarithm of the relative error that is allowed, which is 1.4·10⁻¹¹.
const PRECISION: f64 = 25.0;

/// Gives the limit, and withholds it where the bound is too weak.
pub struct StationaryLimit;

impl Propagator for StationaryLimit {
    const RANGE_BITS: i32 = 1000;

    fn estimate(&self, walk: &Walk, moves: &[u64]) -> Option<Cost> {
        let states = 2.0 * walk.board.area() as f64;
        // Only in a maze is the way to the target much longer than the board.
        let around = 2.0 * f64::from(walk.board.height() + walk.board.width());
        let radius = if short_leaps(walk).next().is_some() { around.min(states) } else { states };
        (moves[0] as f64 >= mixing_time(radius, states * walk.leaps.len().max(1) as f64)).then(Cost::default)
    }

    fn run(&self, chain: &Chain, moves: &[u64], _: &Job, visit: &mut Visitor) -> Result<(), Halt> {
        let enough = mixing_time(chain.component.eccentricity().into(), chain.volume);
        for &k in moves.iter().filter(|&&k| k as f64 >= enough) {
            visit(k, &|square| chain.limit_from(square, k).into());
        }
        Ok(())
    }
}

/// The moves after which the limit is sure to be accurate.
fn mixing_time(radius: f64, volume: f64) -> f64 {
    radius * volume * (volume.ln() + PRECISION)
}
