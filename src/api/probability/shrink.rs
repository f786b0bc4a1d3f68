//! What advice needs to know of a position: how it looks on a smaller board, and when its answer is trivial.
//!
//! A board shrinks by losing rows and columns from the middle of each gap between its edges, the start and
//! the target. So whatever lies beside one of those stays there, blocked squares included. The start and the
//! target stay two squares, and keep their colours.

use std::f64::consts::PI;

use num_integer::Integer;

use super::{
    params::{BLOCKED, COLUMN, HEIGHT, N, ROW, TARGET, WIDTH},
    position::{BoardAndPiece, Position},
};
use crate::{
    api::advice::Edit,
    domain::{Leap, Square},
};

/// A square so many standard deviations away is reached by fewer than one walk in 10^8.
const OUT_OF_REACH: f64 = 6.0;

/// On a board this many leaps wide, a piece can reach all the squares that its colours allow.
const LEAPS_ACROSS: u64 = 4;

impl Position {
    /// The edits that cut the board down to about `side` each way. On the endless board they only bring the
    /// target nearer.
    pub fn shrink(&self, side: u64) -> Vec<Edit> {
        let board = self.board_and_piece.board;
        let cut = Cut::new(&self.board_and_piece, self.start, self.target, side);
        let (start, target) = (cut.nearest(self.start), self.target.map(|target| cut.nearest(target)));
        let target_at = |[row, column]: [i64; 2]| (TARGET, Some(format!("{row}:{column}")));
        if board.is_endless() {
            let [row, column] = board.coordinates(self.start);
            let moved =
                |[down, right]: [i64; 2]| target_at([row + down - start[0], column + right - start[1]]);
            return target.map(moved).into_iter().collect();
        }
        let mut edits = cut.board_edits(&self.board_and_piece);
        edits.extend([(ROW, Some(start[0].to_string())), (COLUMN, Some(start[1].to_string()))]);
        edits.extend(target.map(target_at));
        edits
    }

    /// Whether the outcome after `moves` moves is 0 or as good as 1, as far as that shows without a search.
    /// With none given, whether that holds after any number.
    pub fn is_trivial(&self, moves: Option<u64>) -> bool {
        let feasibility = self.walk().feasibility();
        let Some(moves) = moves else { return feasibility.is_impossible() };
        feasibility.after(moves).is_some() || self.target.is_none() && !self.may_leave_within(moves)
    }

    /// The same for every number of moves up to `moves`, of either parity.
    pub fn is_trivial_up_to(&self, moves: u64) -> bool {
        self.is_trivial(Some(moves)) && self.is_trivial(Some(moves.saturating_sub(1)))
    }

    /// Whether an edge or a blocked square is near enough for a noticeable share of the walks to meet it.
    fn may_leave_within(&self, moves: u64) -> bool {
        let BoardAndPiece { board, blocked, piece } = &self.board_and_piece;
        let (walk, Square { row, column }) = (self.walk(), self.start);
        let edges = [row + 1, column + 1, board.height() - row, board.width() - column];
        let holes = blocked.iter().map(|hole| hole.row.abs_diff(row).max(hole.column.abs_diff(column)));
        let nearest = edges.into_iter().chain(holes).min().map_or(0.0, f64::from);
        let (moves, (down, right)) = (moves as f64, walk.longest_steps());
        let reach = (OUT_OF_REACH * (walk.variance() * moves).sqrt()).min(f64::from(down.max(right)) * moves);
        piece.slides() || !board.is_endless() && nearest <= reach
    }
}

impl BoardAndPiece {
    /// The edits that cut the board down to about `side` each way.
    pub fn shrink(&self, side: u64) -> Vec<Edit> {
        Cut::new(self, self.board.center(), None, side).board_edits(self)
    }

    /// Whether survival after `moves` moves is likely to be below the smallest double. By the heat equation,
    /// it decays at the rate σ²π²/(2·side²) for each of the two sides.
    pub fn underflows_after(&self, moves: u64) -> bool {
        let variance = self.walk(self.board.center(), None).variance();
        let rate = |side: u32| variance * (PI / f64::from(side)).powi(2) / 2.0;
        (rate(self.board.height()) + rate(self.board.width())) * moves as f64 > -f64::MIN_POSITIVE.ln()
    }
}

/// The rows and the columns that a board keeps.
struct Cut([AxisCut; 2]);

impl Cut {
    fn new(
        BoardAndPiece { board, piece, .. }: &BoardAndPiece,
        start: Square,
        target: Option<Square>,
        side: u64,
    ) -> Self {
        let fits = |leap: &Leap| {
            leap.down.unsigned_abs() < board.height() && leap.right.unsigned_abs() < board.width()
        };
        let end = target.unwrap_or(start);
        let axis = |length: u32, marks: [u32; 2], step: fn(Leap) -> i32| {
            let steps = piece
                .iter()
                .chain(piece.directions())
                .filter(fits)
                .map(|leap| step(leap).unsigned_abs().into());
            let (unit, longest) = steps
                .fold((0, 1), |(unit, longest): (u64, u64), step: u64| (unit.gcd(&step), longest.max(step)));
            let side = if target.is_some() { side.max(LEAPS_ACROSS * longest) } else { side };
            AxisCut::new(length.into(), marks.map(u64::from), side, 2 * unit.max(1), longest)
        };
        Self([
            axis(board.height(), [start.row, end.row], |leap| leap.down),
            axis(board.width(), [start.column, end.column], |leap| leap.right),
        ])
    }

    /// Where `square` goes, or if it is cut out, the place of the cut.
    fn nearest(&self, square: Square) -> [i64; 2] {
        self.places(square).map(|(Ok(place) | Err(place))| place.cast_signed())
    }

    fn places(&self, square: Square) -> [Result<u64, u64>; 2] {
        [self.0[0].place(square.row.into()), self.0[1].place(square.column.into())]
    }

    /// The edits of the board's size and of its blocked squares.
    fn board_edits(&self, BoardAndPiece { board, blocked, .. }: &BoardAndPiece) -> Vec<Edit> {
        let [height, width] = self.0.each_ref().map(|axis| Some(axis.length().to_string()));
        let mut edits = if board.height() == board.width() && height == width {
            vec![(N, height)]
        } else {
            vec![(N, None), (HEIGHT, height), (WIDTH, width)]
        };
        if let Some(first) = blocked.iter().next() {
            let mut kept: Vec<_> =
                blocked.iter().filter(|&square| self.places(square).iter().all(Result::is_ok)).collect();
            // A board with holes is another kind of question than one without, so one always stays.
            kept.extend(kept.is_empty().then_some(first));
            let names = kept
                .into_iter()
                .map(|square| self.nearest(square))
                .map(|[row, column]| format!("{row}:{column}"));
            edits.push((BLOCKED, Some(names.collect::<Vec<_>>().join(","))));
        }
        edits
    }
}

/// The three gaps along one axis, from an edge to a square, to the other square, and to the other edge.
struct AxisCut {
    before: [u64; 3],
    after: [u64; 3],
}

impl AxisCut {
    /// Cuts an axis of this `length` down to `side`, or as near to that as it can. Each gap keeps the length
    /// of one `leap`, and its share of the rest. The whole axis, and the gap between the two `marks`, lose
    /// a multiple of `period`: the shortest shift that an even number of moves can make.
    fn new(length: u64, marks: [u64; 2], side: u64, period: u64, leap: u64) -> Self {
        let (low, high) = (marks[0].min(marks[1]), marks[0].max(marks[1]));
        let before = [low, high - low, length - 1 - high];
        let [first, middle, last] = before.map(|gap| gap.saturating_sub(leap));
        let middle = middle / period * period;
        let spare = first + middle + last;
        let removed = length.saturating_sub(side).next_multiple_of(period).min(spare / period * period);
        if removed == 0 {
            return Self { before, after: before };
        }
        let from_middle = (middle * removed).div_ceil(spare).next_multiple_of(period);
        let from_ends = removed - from_middle;
        let from_first = (from_ends * first + first.midpoint(last)).checked_div(first + last).unwrap_or(0);
        let after = [before[0] - from_first, before[1] - from_middle, before[2] - (from_ends - from_first)];
        Self { before, after }
    }

    fn length(&self) -> u64 {
        self.after.iter().sum::<u64>() + 1
    }

    /// The new number of a row or a column. If it is cut out, the error is the number at the cut.
    fn place(&self, mut line: u64) -> Result<u64, u64> {
        let mut passed = 0;
        for (before, after) in self.before.into_iter().zip(self.after) {
            if line <= after / 2 {
                break;
            }
            if line <= before - after + after / 2 {
                return Err(passed + after / 2);
            }
            if line <= before {
                return Ok(passed + line - (before - after));
            }
            (line, passed) = (line - before, passed + after);
        }
        Ok(passed + line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_keeps_its_order_its_ends_and_the_colours_of_its_marks() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let (length, period, leap) = (rng.u64(1..200), 2 * rng.u64(1..4), rng.u64(1..6));
            let (marks, side) = ([rng.u64(0..length), rng.u64(0..length)], rng.u64(1..200));
            let cut = AxisCut::new(length, marks, side, period, leap);
            let kept = (0..length).filter_map(|line| cut.place(line).ok());
            assert!(kept.eq(0..cut.length()));
            assert!(cut.length() <= side.max(3 * leap + 2 * period));

            let [start, target] = marks.map(|mark| cut.place(mark).unwrap());
            assert_eq!(start.cmp(&target), marks[0].cmp(&marks[1]));
            assert_eq!(start.abs_diff(target) % period, marks[0].abs_diff(marks[1]) % period);
        }
    }

    #[test]
    fn the_centre_and_the_corners_stay_where_they_are() {
        for length in [1_000_000, 999_999_999] {
            let centre = AxisCut::new(length, [length / 2; 2], 101, 2, 2);
            assert_eq!(centre.place(length / 2), Ok(centre.length() / 2));
            let corners = AxisCut::new(length, [0, length - 1], 101, 2, 2);
            assert_eq!(corners.place(length - 1), Ok(corners.length() - 1));
        }
    }
}
