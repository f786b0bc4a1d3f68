//! Pulls the walks back from where they may end: the walks from a square are those from the
//! squares that it moves to, one move shorter. This answers for every start at once.
//!
//! Cost: O(k × squares × leaps), on two grids.

use crate::{
    domain::Square,
    solver::{
        Halt, Job,
        probability::{Scaled, Walk},
    },
};

/// The probability after `moves` moves.
///
/// # Errors
/// If the job is cancelled.
pub fn probability(walk: &Walk, moves: u64, job: &Job) -> Result<Scaled, Halt> {
    let walks = walks_from_each_square(walk, moves, job)?;
    Ok(walk.chance(walks[walk.board.index(walk.start)], moves))
}

/// How many walks of `moves` moves qualify, from each square.
pub(super) fn walks_from_each_square(walk: &Walk, moves: u64, job: &Job) -> Result<Vec<Scaled>, Halt> {
    let ending = |square| if walk.may_end_on(square) { Scaled::ONE } else { Scaled::ZERO };
    let mut walks: Vec<Scaled> = walk.board.squares().map(ending).collect();
    let mut longer = walks.clone();
    for done in 0..moves {
        job.advance(done, moves)?;
        for (square, count) in walk.board.squares().zip(&mut longer) {
            job.checkpoint()?;
            *count = one_move_more(walk, &walks, square);
        }
        std::mem::swap(&mut walks, &mut longer);
    }
    Ok(walks)
}

/// How many walks from `square` are one move longer than those that `walks` counts.
pub(super) fn one_move_more(walk: &Walk, walks: &[Scaled], square: Square) -> Scaled {
    walk.moves_from(square).map(|next| walks[walk.board.index(next)]).sum()
}
