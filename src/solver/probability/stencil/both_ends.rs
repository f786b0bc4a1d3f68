//! Twice the range for a target: half the moves from each end, with no rescaling in either.
//!
//! A far target soon lies too deep for one grid's scale. Each half alone still fits, and the walks
//! through each square are the product of the two.

use super::Sweeps;
use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job,
        probability::{Scaled, Walk},
        simd::Isa,
    },
};

/// The target, if this is a single question that one grid might lose and two cannot.
pub fn target(walk: &Walk, moves: &[u64]) -> Option<Square> {
    walk.target.filter(
        |_| matches!(*moves, [k] if k.div_ceil(2) <= Sweeps::lossless_moves(walk) && !Sweeps::holds(walk, k)),
    )
}

pub fn cost(walk: &Walk, moves: u64) -> Cost {
    let half = |end| Sweeps::cost(&Walk { target: end, ..walk.clone() }, moves.div_ceil(2));
    half(walk.target) + half(Some(walk.start)) + Cost::new(60.0 * walk.board.area() as f64, 0.0)
}

pub fn probability(walk: &Walk, target: Square, moves: u64, isa: Isa, job: &Job) -> Result<Scaled, Halt> {
    let spread = |end: Square, moves: u64| -> Result<Sweeps, Halt> {
        let walk = Walk { target: Some(end), ..walk.clone() };
        let mut sweeps = Sweeps::new(&walk, isa, |_| true);
        sweeps.advance_to(moves, moves, job)?;
        Ok(sweeps)
    };
    let (ahead, behind) = (spread(walk.start, moves / 2)?, spread(target, moves.div_ceil(2))?);
    let mut walks = Scaled::ZERO;
    for square in walk.board.squares() {
        job.checkpoint()?;
        walks += ahead.walks_from(square) * behind.walks_from(square);
    }
    Ok(walk.chance(walks, moves))
}
