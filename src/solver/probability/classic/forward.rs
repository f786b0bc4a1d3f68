//! Pushes the walks out from the start, one move at a time.
//!
//! Cost: O(k × squares × leaps), on two grids.

use crate::solver::{
    Halt, Job,
    probability::{Scaled, Walk},
};

/// The probability after `moves` moves.
///
/// # Errors
/// If the job is cancelled.
pub fn probability(walk: &Walk, moves: u64, job: &Job) -> Result<Scaled, Halt> {
    let board = walk.board;
    // How many walks of the length so far end on each square.
    let mut walks: Vec<Scaled> = board.squares().map(|_| Scaled::ZERO).collect();
    let mut longer = walks.clone();
    walks[board.index(walk.start)] = Scaled::ONE;
    for done in 0..moves {
        job.advance(done, moves)?;
        longer.fill(Scaled::ZERO);
        for (square, &here) in board.squares().zip(&walks) {
            job.checkpoint()?;
            for next in walk.moves_from(square) {
                longer[board.index(next)] += here;
            }
        }
        std::mem::swap(&mut walks, &mut longer);
    }
    let endings = board.squares().zip(walks).filter(|&(square, _)| walk.may_end_on(square));
    Ok(walk.chance(endings.map(|(_, count)| count).sum(), moves))
}
