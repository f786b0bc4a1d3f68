//! The fewest moves where they need no search that grows with the board. Each answer is exact.

use super::search::BoardSearch;
use crate::{
    domain::{Board, Leap, Square},
    solver::{
        Cost, Halt, Job,
        calibration::board::overhead::ANSWER_NANOS,
        planner::{Algorithm, Estimate},
        probability::{
            space::Walk,
            task::{DistanceTask, ShortestPaths, ShortestWay},
        },
    },
};

/// A search is quick if its ends are fewer rows and columns apart than this.
const FAR: u32 = 300;
/// On a strip, the ends disturb a knight's distances for fewer columns than this.
const KEPT_COLUMNS: u32 = 40;

/// A target that is the start, or to which there is plainly no way: it is of a colour that the piece
/// never visits, or one of the two squares is locked in a small room.
pub struct Evident;

impl Algorithm<DistanceTask> for Evident {
    fn estimate(&self, task: &DistanceTask) -> Option<Estimate> {
        let DistanceTask { ref walk, target, .. } = *task;
        let is_evident = target == walk.start
            || walk.feasibility().is_impossible()
            || is_locked_in(walk, walk.start, target)
            || is_locked_in(walk, target, walk.start);
        is_evident.then(|| Cost::new(ANSWER_NANOS, 1024.0).into())
    }

    fn run(&self, task: &DistanceTask, _: &Job) -> Result<Option<ShortestWay>, Halt> {
        let only_path =
            || ShortestPaths { count: 1_u8.into(), first: vec![Walk::place(task.board, task.target)] };
        Ok((task.target == task.walk.start)
            .then(|| ShortestWay { moves: 0, paths: task.paths.then(only_path) }))
    }
}

/// Whether `square` lies in a small enclosure, and `other` far away outside it.
fn is_locked_in(walk: &Walk, square: Square, other: Square) -> bool {
    let is_far = square.row.abs_diff(other.row).max(square.column.abs_diff(other.column)) >= FAR;
    is_far
        && Walk { start: square, target: Some(other), ..walk.clone() }
            .enclosed()
            .feasibility()
            .is_impossible()
}

/// A knight, king, wazir or ferz on a board with no blocked square, if the paths are not wanted.
///
/// It follows [`Evident`], so it may assume that the piece can move, and that the colours agree.
pub struct EmptyBoard;

enum Shortcut {
    Moves(u32),
    /// So many moves more than another task takes.
    Shortened(u32, DistanceTask),
}

impl Algorithm<DistanceTask> for EmptyBoard {
    fn estimate(&self, task: &DistanceTask) -> Option<Estimate> {
        match shortcut(task)? {
            Shortcut::Moves(_) => Some(Cost::new(ANSWER_NANOS, 1024.0).into()),
            Shortcut::Shortened(_, task) => BoardSearch.estimate(&task),
        }
    }

    fn run(&self, task: &DistanceTask, job: &Job) -> Result<Option<ShortestWay>, Halt> {
        let moves = match shortcut(task).expect("the estimate found one") {
            Shortcut::Moves(moves) => Some(moves.into()),
            Shortcut::Shortened(saved, task) => {
                BoardSearch.run(&task, job)?.map(|way| way.moves + u64::from(saved))
            }
        };
        Ok(moves.map(|moves| ShortestWay { moves, paths: None }))
    }
}

fn shortcut(task: &DistanceTask) -> Option<Shortcut> {
    let DistanceTask { ref walk, target, paths, .. } = *task;
    if paths || !walk.is_plain() {
        return None;
    }
    let has_only = |is_allowed: fn(i32) -> bool| {
        walk.leaps.iter().all(|&leap| leap == Leap::STAY || is_allowed(leap.down.pow(2) + leap.right.pow(2)))
    };
    let (down, right) = (walk.start.row.abs_diff(target.row), walk.start.column.abs_diff(target.column));
    // The square of a leap's length is 1 for a wazir, 2 for a ferz, and 5 for a knight.
    if has_only(|length| length == 1) {
        Some(Shortcut::Moves(down + right))
    } else if has_only(|length| length <= 2) {
        Some(Shortcut::Moves(down.max(right)))
    } else if !has_only(|length| length == 5) {
        None
    } else if walk.board.height() >= 5 {
        let in_a_corner = walk.is_corner(walk.start) || walk.is_corner(target);
        Some(Shortcut::Moves(knight_moves(down.max(right), down.min(right), in_a_corner)))
    } else {
        shortened_strip(task)
    }
}

/// A knight's distance to a square `long` away along one side and `short` along the other, on a board
/// of at least 5×5.
fn knight_moves(long: u32, short: u32, in_a_corner: bool) -> u32 {
    match (long, short) {
        (1, 0) => 3,
        (2, 2) => 4,
        (1, 1) if in_a_corner => 4,
        _ => {
            // A move covers at most 2 along a side and 3 in all, and changes the square's colour.
            let moves = long.div_ceil(2).max((long + short).div_ceil(3));
            moves + (moves + long + short) % 2
        }
    }
}

/// Far from its ends, a knight's path along a strip takes 2 moves for each 4 columns. So those are cut out.
fn shortened_strip(task: &DistanceTask) -> Option<Shortcut> {
    let (left, right) =
        (task.walk.start.column.min(task.target.column), task.walk.start.column.max(task.target.column));
    let cut = (right - left).saturating_sub(KEPT_COLUMNS) / 4 * 4;
    let moved = |square: Square| Square {
        column: square.column - if square.column == right { cut } else { 0 },
        ..square
    };
    let board = Board::new(task.walk.board.height().into(), (task.walk.board.width() - cut).into())?;
    let (start, target) = (moved(task.walk.start), moved(task.target));
    let walk = Walk { board, start, target: Some(target), ..task.walk.clone() };
    Some(Shortcut::Shortened(cut / 2, DistanceTask { board, walk, target, paths: false }))
}

impl Walk {
    fn is_corner(&self, Square { row, column }: Square) -> bool {
        [0, self.board.height() - 1].contains(&row) && [0, self.board.width() - 1].contains(&column)
    }
}
