//! The four methods of the textbooks, written to be read.
//!
//! Each counts walks, in numbers that cannot overflow, and divides by the number of all move
//! sequences at the end. They only add and multiply positive numbers, so the relative error is a
//! few roundings for each move, and 0 means impossible.

pub mod backward;
pub mod backward_last;
pub mod forward;
pub mod matrix_power;

use super::{Scaled, Walk};
use crate::solver::Cost;

/// What `moves` sweeps over two whole grids take.
#[must_use]
pub fn sweep_cost(walk: &Walk, moves: u64) -> Cost {
    let squares = walk.board.area() as f64;
    let sweep = 10.0 + squares * (9.0 + 8.5 * walk.leaps.len() as f64);
    Cost::new(sweep * (moves as f64 + 1.0), 2.0 * squares * size_of::<Scaled>() as f64)
}
