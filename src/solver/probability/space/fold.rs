//! Folds a board along the mirror lines that a question has.
//!
//! Seen backward, a walk spreads from where it may end. A grid of ones has every symmetry of the
//! board, so a quarter of it suffices, or an eighth of a square. A target keeps the lines through it.

use super::walk::Walk;
use crate::domain::{Board, Square};

/// A set of mirror lines. Of each class of mirror images it keeps the square that lies top left,
/// and on or below the diagonal.
#[derive(Clone, Copy, Debug)]
pub struct Fold {
    board: Board,
    /// The bottom half mirrors the top.
    pub(in crate::solver::probability) vertical: bool,
    /// The right half mirrors the left.
    pub(in crate::solver::probability) horizontal: bool,
    /// Rows mirror columns.
    pub(in crate::solver::probability) diagonal: bool,
}

impl Fold {
    /// Every mirror line that the walk's board and target share. Blocked squares are taken to leave none.
    pub fn of(walk: &Walk) -> Self {
        let (height, width) = (walk.board.height(), walk.board.width());
        if !walk.blocked.is_empty() {
            return Self { board: walk.board, vertical: false, horizontal: false, diagonal: false };
        }
        Self {
            board: walk.board,
            vertical: walk.target.is_none_or(|target| 2 * target.row + 1 == height),
            horizontal: walk.target.is_none_or(|target| 2 * target.column + 1 == width),
            diagonal: height == width && walk.target.is_none_or(|target| target.row == target.column),
        }
    }

    /// How many rows are kept.
    pub fn rows(self) -> u32 {
        if self.vertical { self.board.height().div_ceil(2) } else { self.board.height() }
    }

    /// How many columns are kept, in the longest row.
    pub fn columns(self) -> u32 {
        if self.horizontal { self.board.width().div_ceil(2) } else { self.board.width() }
    }

    /// How many columns are kept in `row`.
    pub fn columns_in(self, row: u32) -> u32 {
        if self.diagonal { row + 1 } else { self.columns() }
    }

    /// How many squares are kept.
    pub fn size(self) -> u64 {
        let (rows, columns) = (u64::from(self.rows()), u64::from(self.columns()));
        if self.diagonal { rows * (rows + 1) / 2 } else { rows * columns }
    }

    /// The squares that are kept, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.rows())
            .flat_map(move |row| (0..self.columns_in(row)).map(move |column| Square { row, column }))
    }

    /// The mirror image of `square` that is kept.
    #[inline]
    pub fn representative(self, square: Square) -> Square {
        let nearer = |mirrored, at: u32, length: u32| if mirrored { at.min(length - 1 - at) } else { at };
        let row = nearer(self.vertical, square.row, self.board.height());
        let column = nearer(self.horizontal, square.column, self.board.width());
        if self.diagonal {
            Square { row: row.max(column), column: row.min(column) }
        } else {
            Square { row, column }
        }
    }

    /// The place among [`Self::squares`] of the image of `square` that is kept.
    #[inline]
    pub fn index(self, square: Square) -> usize {
        let kept = self.representative(square);
        let (row, column) = (kept.row as usize, kept.column as usize);
        column + if self.diagonal { row * (row + 1) / 2 } else { row * self.columns() as usize }
    }

    /// How many squares a kept square stands for.
    #[inline]
    pub fn orbit_size(self, kept: Square) -> u32 {
        let doublings = u32::from(self.vertical && 2 * kept.row + 1 != self.board.height())
            + u32::from(self.horizontal && 2 * kept.column + 1 != self.board.width())
            + u32::from(self.diagonal && kept.row != kept.column);
        1 << doublings
    }
}

impl Walk {
    /// A walk with as many paths, mirrored and perhaps reversed so that it has the most mirror lines.
    pub fn turned_to_fold(self) -> Self {
        let Some(target) = self.target.filter(|_| self.blocked.is_empty()) else { return self };
        let (height, width) = (self.board.height(), self.board.width());
        // In the top left quarter, a target on either diagonal lies on the one that a fold knows.
        let towards = |start: Square, target: Square| {
            let mirror = |at: u32, end: u32, side: u32| if 2 * end >= side { side - 1 - at } else { at };
            let image = |square: Square| Square {
                row: mirror(square.row, target.row, height),
                column: mirror(square.column, target.column, width),
            };
            Self { start: image(start), target: Some(image(target)), ..self.clone() }
        };
        std::cmp::min_by_key(towards(self.start, target), towards(target, self.start), |walk| {
            Fold::of(walk).size()
        })
    }
}
