//! The rectangle of a board within which a search looks for the shortest paths.

use crate::{
    domain::Square,
    solver::probability::{space::Walk, task::DistanceTask},
};

/// A rectangle of a walk's board.
#[derive(Clone, Copy, PartialEq)]
pub struct Region {
    /// Its top left square.
    pub corner: Square,
    pub height: u32,
    pub width: u32,
}

impl Region {
    pub fn whole(walk: &Walk) -> Self {
        Self { corner: Square { row: 0, column: 0 }, height: walk.board.height(), width: walk.board.width() }
    }

    /// A region that holds every path of up to `moves` moves from the start to the target.
    ///
    /// If that is most of the board, it is all of it, which spares a second search.
    pub fn holding(DistanceTask { walk, target, .. }: &DistanceTask, moves: u64) -> Self {
        let (start, whole) = (walk.start, Self::whole(walk));
        let (down, right) = (start.row.abs_diff(target.row), start.column.abs_diff(target.column));
        let (rows, columns) = longest_legs(walk);
        let margin = |leg: u32, apart: u32| {
            if !walk.slides.is_empty() {
                // Two slides meet near their ends, but a third may join them at any distance.
                return if moves <= 2 { (down + right + leg).into() } else { u64::MAX };
            }
            // A path that strays so far beyond its ends must also come back.
            let spare = |pace: u32, apart: u32| (u64::from(pace) * moves).saturating_sub(apart.into()) / 2;
            spare(leg, apart).min(spare(walk.longest_leap(), down + right))
        };
        let span = |ends: [u32; 2], margin: u64, side: u32| {
            let margin = u32::try_from(margin).unwrap_or(side);
            let first = ends[0].min(ends[1]).saturating_sub(margin);
            (first, ends[0].max(ends[1]).saturating_add(margin).min(side - 1) + 1 - first)
        };
        let (row, height) = span([start.row, target.row], margin(rows, down), whole.height);
        let (column, width) = span([start.column, target.column], margin(columns, right), whole.width);
        let region = Self { corner: Square { row, column }, height, width };
        if 2.0 * region.area() > whole.area() { whole } else { region }
    }

    pub fn area(self) -> f64 {
        f64::from(self.height) * f64::from(self.width)
    }

    pub fn contains(self, square: Square) -> bool {
        square.row.wrapping_sub(self.corner.row) < self.height
            && square.column.wrapping_sub(self.corner.column) < self.width
    }

    /// Its squares from which a step or a leap may lead to the rest of the board, and perhaps a few more.
    pub fn rim(self, walk: &Walk) -> impl Iterator<Item = Square> {
        let (Square { row: top, column: left }, (rows, columns)) = (self.corner, longest_legs(walk));
        let is_near_a_cut = |at: u32, first: u32, length: u32, side: u32, leg: u32| {
            first > 0 && at < first + leg || first + length < side && at + leg >= first + length
        };
        (top..top + self.height)
            .flat_map(move |row| (left..left + self.width).map(move |column| Square { row, column }))
            .filter(move |square| {
                is_near_a_cut(square.row, top, self.height, walk.board.height(), rows)
                    || is_near_a_cut(square.column, left, self.width, walk.board.width(), columns)
            })
    }
}

/// The most rows, and the most columns, that a leap or one step of a slide crosses.
pub fn longest_legs(walk: &Walk) -> (u32, u32) {
    walk.leaps.iter().chain(&walk.slides).fold((0, 0), |(rows, columns), leap| {
        (rows.max(leap.down.unsigned_abs()), columns.max(leap.right.unsigned_abs()))
    })
}
