//! The plans for a probability on every square: of surviving from it, or of ending on it.
//!
//! Each cell is right to within a small share of the largest, and is 0 where the event is impossible.

use super::survival::accuracy_refusal;
use crate::{
    domain::{Board, Refusal},
    solver::{
        Cost, Plan,
        calibration::board::overhead,
        planner::Shortlist,
        probability::{methods, probability_grid::ProbabilityGrid, space::Walk, task::GridTask},
    },
};

/// Plans the survival of `walk` from each square of `board`, the one that it was made from. If the walk's
/// target is its start, that is also where it ends.
pub fn grid(
    board: Board,
    walk: Walk,
    moves: u64,
    normalized: bool,
) -> Result<Plan<ProbabilityGrid>, Refusal> {
    let walk = if walk.target.is_some() { walk.with_enclosure_counted() } else { walk };
    let (table, task) = if walk.legal {
        (
            methods::LEGAL_GRID,
            GridTask { board, moves: walk.moves_that_matter(moves), walk, normalized: false },
        )
    } else {
        (methods::GRID, GridTask { board, moves: walk.moves_that_matter_to_a_grid(moves), walk, normalized })
    };
    let cells = Cost::new(overhead::CELL_NANOS, 40.0) * board.area() as f64 + task.walk.blocked_cost();
    Ok(Shortlist::new(table, None).plan_or_refuse(task, move || accuracy_refusal(None, moves))?.plus(cells))
}
