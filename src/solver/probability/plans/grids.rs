//! The plans for a probability on every square: of surviving from it, or of ending on it.
//!
//! Each cell is right to within a small share of the largest, and is 0 where the event is impossible.

use super::survival::accuracy_refusal;
use crate::{
    domain::{Board, Leaps, Refusal, Square},
    solver::{
        Cost, Plan,
        calibration::board::overhead,
        planner::{Line, Shortlist},
        probability::{methods, probability_grid::ProbabilityGrid, space::Walk, task::GridTask},
    },
};

/// Plans where `piece` ends from `start`, or with no start, its survival from each square.
pub fn grid(
    board: Board,
    piece: &Leaps,
    start: Option<Square>,
    moves: u64,
    normalized: bool,
) -> Result<Plan<ProbabilityGrid>, Refusal> {
    let walk = Walk::new(board, piece, start.unwrap_or(Square { row: 0, column: 0 }), start);
    // If the piece cannot move, the grid is all zeros from the first move on.
    let stuck = if start.is_some() { !walk.can_move_from(walk.start) } else { walk.leaps.is_empty() };
    let moves = if stuck { moves.min(1) } else { moves };
    plan(methods::GRID, GridTask { board, walk, moves, normalized })
}

/// Plans where `piece` ends from `start`, if it makes only legal moves.
pub fn legal_grid(
    board: Board,
    piece: &Leaps,
    start: Square,
    moves: u64,
) -> Result<Plan<ProbabilityGrid>, Refusal> {
    let walk = Walk::new(board, piece, start, Some(start)).legal(true);
    plan(
        methods::LEGAL_GRID,
        GridTask { board, moves: walk.moves_that_matter(moves), walk, normalized: false },
    )
}

fn plan(table: &'static [Line<GridTask>], task: GridTask) -> Result<Plan<ProbabilityGrid>, Refusal> {
    let cells = Cost::new(overhead::CELL_NANOS, 40.0) * task.board.area() as f64;
    let moves = task.moves;
    Ok(Shortlist::new(table, None).plan_or_refuse(task, move || accuracy_refusal(None, moves))?.plus(cells))
}
