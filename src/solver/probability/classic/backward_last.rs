//! The backward sweep, less its waste: only the start's cell of the last grid is ever read, so
//! only that cell is computed.
//!
//! Cost: O((k − 1) × squares × leaps), on two grids.

use super::backward::{one_move_more, walks_from_each_square};
use crate::solver::{
    Halt, Job,
    probability::{Scaled, Walk},
};

/// The probability after `moves` moves, which is at least 1.
///
/// # Errors
/// If the job is cancelled.
pub fn probability(walk: &Walk, moves: u64, job: &Job) -> Result<Scaled, Halt> {
    let all_but_one = walks_from_each_square(walk, moves - 1, job)?;
    Ok(walk.chance(one_move_more(walk, &all_but_one, walk.start), moves))
}
