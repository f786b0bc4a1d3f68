//! Two ways to meet in the middle, for a single number of moves.
//!
//! The matrix A of one move is symmetric, so for a start f and an end g, the count ⟨f, Aᵏg⟩ is also
//! ⟨Aʰf, Aᵏ⁻ʰg⟩. Each half of the walk can be swept from its own end.

use smallvec::{SmallVec, smallvec};

use super::sweeper::Sweeper;
use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job,
        calibration::board::grid::MEETING_SQUARE_NANOS,
        planner::{Algorithm, Estimate},
        probability::{
            grid::{Grid, Shape},
            space::Walk,
            task::{PerMove, SurvivalTask},
        },
        scaled::Scaled,
    },
};

/// Half the sweeps, where every move changes the square's colour and no fold does.
///
/// The two colours of such a grid never mix, so one grid carries both halves: f on one colour, and
/// g on the other. With x = f + g and an odd k = 2h + 1, the count is ½⟨Aʰx, Aʰ⁺¹x⟩.
pub struct Halfway;

impl Halfway {
    /// With fewer moves, the sweeps that are saved do not pay for the meeting.
    const FEWEST_MOVES: u64 = 20;
}

impl Algorithm<SurvivalTask> for Halfway {
    fn estimate(&self, task @ SurvivalTask { walk, moves }: &SurvivalTask) -> Option<Estimate> {
        let applies = matches!(**moves, [k] if k >= Self::FEWEST_MOVES)
            && walk.target.is_none()
            && walk.is_bipartite_when_folded()
            && walk.is_well_connected()
            && walk.is_connected();
        applies.then(|| {
            let shape = Shape::of(walk);
            let sweeps = Sweeper::estimate(walk, task.last() / 2 + 1);
            (sweeps + Cost::new(4.0 * shape.pass_nanos(), 0.0)).into()
        })
    }

    fn run(&self, task: &SurvivalTask, job: &Job) -> Result<PerMove<Option<Scaled>>, Halt> {
        let (walk, moves) = (&task.walk, task.last());
        let grid = Grid::new(walk, job.isa());
        // An even number of moves is made odd by making the first one here.
        let first: SmallVec<[Square; 8]> = if moves.is_multiple_of(2) {
            walk.moves_from(walk.start).collect()
        } else {
            smallvec![walk.start]
        };
        let colour = |square: Square| (square.row + square.column) % 2;
        let end_colour = (colour(walk.start) + u32::from(moves % 2 == 1)) % 2;
        let mut cells = grid.filled(|square| f64::from(colour(square) == end_colour));
        for square in first {
            // A cell stands for a square's mirror images too, so each carries its share of the walk.
            cells[grid.index(square)] += 1.0 / grid.orbit_size(square);
        }
        let (mut sweeper, half) = (Sweeper::starting_with(walk, grid, cells), (moves - 1) / 2);
        sweeper.advance_to(half, half, job)?;
        Ok(smallvec![Some(walk.probability_of(sweeper.overlap_with_next().shifted(-1), moves))])
    }
}

/// Twice the range for a distant target, by one grid from each end.
///
/// It applies where the whole walk may be too unlikely for one grid's scale, but half of it needs no
/// rescaling at all.
pub struct BothEnds;

impl Algorithm<SurvivalTask> for BothEnds {
    fn estimate(&self, SurvivalTask { walk, moves }: &SurvivalTask) -> Option<Estimate> {
        let (&[k], Some(target)) = (&**moves, walk.target) else { return None };
        let lossless = Sweeper::lossless_moves(walk);
        // Among blocked squares, the distance tells nothing of how unlikely the walk is.
        let may_lack_range = !Sweeper::has_range_for(walk, k) || !walk.is_plain() && k > lossless;
        (k.div_ceil(2) <= lossless && may_lack_range).then(|| {
            let half = |end| Sweeper::estimate(&Walk { target: Some(end), ..walk.clone() }, k.div_ceil(2));
            let meeting = Cost::new(MEETING_SQUARE_NANOS * walk.board.area() as f64, 0.0);
            (half(target) + half(walk.start) + meeting).into()
        })
    }

    fn run(&self, task: &SurvivalTask, job: &Job) -> Result<PerMove<Option<Scaled>>, Halt> {
        let (walk, moves) = (&task.walk, task.last());
        let spread = |end: Option<Square>, moves: u64| -> Result<Sweeper, Halt> {
            let mut sweeper = Sweeper::new(&Walk { target: end, ..walk.clone() }, job.isa(), |_| true);
            sweeper.advance_to(moves, moves, job)?;
            Ok(sweeper)
        };
        let (ahead, behind) = (spread(Some(walk.start), moves / 2)?, spread(walk.target, moves.div_ceil(2))?);
        let mut walks = Scaled::ZERO;
        for square in walk.board.squares() {
            job.checkpoint()?;
            walks += ahead.walks_from(square) * behind.walks_from(square);
        }
        Ok(smallvec![Some(walk.probability_of(walks, moves))])
    }
}
