//! The three dynamic programs of the textbooks, written to be read.
//!
//! Each counts walks, in numbers that cannot overflow, and divides by the number of all move
//! sequences at the end. Cost: O(k × squares × leaps), on two grids. They only add positive
//! numbers, so the relative error is a few roundings for each move, and 0 means impossible.

use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job,
        calibration::board::textbook::{LEAP_NANOS, SQUARE_NANOS, SWEEP_NANOS},
        planner::{Algorithm, Estimate},
        probability::{
            space::Walk,
            task::{PerMove, SurvivalTask},
        },
        scaled::Scaled,
    },
};

/// A dynamic program that counts the walks of one length. Each is an [`Algorithm`].
pub trait DynamicProgram: Sync {
    /// How many walks of `moves` moves qualify, where `moves` is at least 1.
    fn count(&self, walk: &Walk, moves: u64, job: &Job) -> Result<Scaled, Halt>;
}

impl<P: DynamicProgram> Algorithm<SurvivalTask> for P {
    fn estimate(&self, task: &SurvivalTask) -> Option<Estimate> {
        let squares = task.walk.board.area() as f64;
        let sweep = SWEEP_NANOS + squares * (SQUARE_NANOS + LEAP_NANOS * task.walk.leaps.len() as f64);
        let nanos = sweep * (task.last() as f64 + 1.0) * task.moves.len() as f64;
        Some(Cost::new(nanos, 2.0 * squares * size_of::<Scaled>() as f64).into())
    }

    fn run(
        &self,
        SurvivalTask { walk, moves }: &SurvivalTask,
        job: &Job,
    ) -> Result<PerMove<Option<Scaled>>, Halt> {
        moves.iter().map(|&k| Ok(Some(walk.probability_of(self.count(walk, k, job)?, k)))).collect()
    }
}

/// Pushes the walks out from the start, one move at a time.
pub struct Forward;

impl DynamicProgram for Forward {
    fn count(&self, walk: &Walk, moves: u64, job: &Job) -> Result<Scaled, Halt> {
        let board = walk.board;
        // How many walks of the length so far end on each square.
        let mut walks = vec![Scaled::ZERO; board.squares().count()];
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
        Ok(endings.map(|(_, count)| count).sum())
    }
}

/// Pulls the walks back from where they may end. The walks from a square are those from the squares
/// that it moves to, one move shorter. This counts them for every start at once.
pub struct Backward;

impl DynamicProgram for Backward {
    fn count(&self, walk: &Walk, moves: u64, job: &Job) -> Result<Scaled, Halt> {
        Ok(walks_from_each_square(walk, moves, job)?[walk.board.index(walk.start)])
    }
}

/// The backward sweep without its waste: only the start's cell of the last grid is ever read, so
/// only that cell is computed.
pub struct BackwardLast;

impl DynamicProgram for BackwardLast {
    fn count(&self, walk: &Walk, moves: u64, job: &Job) -> Result<Scaled, Halt> {
        Ok(one_move_more(walk, &walks_from_each_square(walk, moves - 1, job)?, walk.start))
    }
}

/// How many walks of `moves` moves qualify, from each square.
fn walks_from_each_square(walk: &Walk, moves: u64, job: &Job) -> Result<Vec<Scaled>, Halt> {
    let ending = |square| if walk.may_end_on(square) { Scaled::ONE } else { Scaled::ZERO };
    let mut walks = Vec::with_capacity(walk.board.squares().count());
    walks.extend(walk.board.squares().map(ending));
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
fn one_move_more(walk: &Walk, walks: &[Scaled], square: Square) -> Scaled {
    walk.moves_from(square).map(|next| walks[walk.board.index(next)]).sum()
}
