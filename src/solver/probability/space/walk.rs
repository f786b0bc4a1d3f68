//! A piece on a board, in the form that every method works on.

use smallvec::SmallVec;

use crate::{
    domain::{Board, Leap, Leaps, Square},
    solver::probability::scaled::Scaled,
};

/// A random walk from a start, which must stay on the board and, given a target, end there.
///
/// The board is turned, if need be, so that its rows are the long way: the sweeps run along rows.
#[derive(Clone, Debug)]
pub struct Walk {
    pub(in crate::solver::probability) board: Board,
    /// The leaps that fit the board. A window may flatten two leaps into one, which then repeats.
    pub(in crate::solver::probability) leaps: SmallVec<[Leap; 8]>,
    /// How many leaps each move is drawn from, those that can never fit included.
    pub(in crate::solver::probability) choices: u32,
    pub(in crate::solver::probability) start: Square,
    pub(in crate::solver::probability) target: Option<Square>,
    /// The classes of squares in the start's component, once a search has counted them.
    pub(in crate::solver::probability) known_classes: Option<u64>,
    /// Whether each move is drawn only from those that stay on the board.
    pub(in crate::solver::probability) legal: bool,
}

impl Walk {
    /// The walk of `piece` on `board`, which holds both squares.
    pub fn new(board: Board, piece: &Leaps, start: Square, target: Option<Square>) -> Self {
        let mut leaps = SmallVec::new();
        piece.iter().for_each(|leap| leaps.push(leap));
        Self { board, leaps, choices: piece.count(), start, target, known_classes: None, legal: false }
            .normalized()
    }

    /// The same walk, in which the piece makes only legal moves if `legal` holds.
    pub fn legal(self, legal: bool) -> Self {
        Self { legal, ..self }
    }

    /// A piece that makes only legal moves, and has none, is after `moves` moves where it was after none.
    pub fn moves_that_matter(&self, moves: u64) -> u64 {
        if self.legal && !self.can_move_from(self.start) { 0 } else { moves }
    }

    /// Turns the board its long way, and drops the leaps that do not fit it.
    pub(super) fn normalized(mut self) -> Self {
        let board = self.board;
        if board.height() > board.width() {
            self.board = board.transposed();
            self.start = self.start.transposed();
            self.target = self.target.map(Square::transposed);
            for leap in &mut self.leaps {
                *leap = Leap { down: leap.right, right: leap.down };
            }
        }
        let (height, width) = (self.board.height(), self.board.width());
        self.leaps.retain(|leap| leap.down.unsigned_abs() < height && leap.right.unsigned_abs() < width);
        self
    }

    /// Where a square of `board`, the one that this walk was made from, lies on the walk's own.
    pub fn place(board: Board, square: Square) -> Square {
        if board.height() > board.width() { square.transposed() } else { square }
    }

    /// The squares one move from `square`.
    #[inline]
    pub fn moves_from(&self, square: Square) -> impl Iterator<Item = Square> {
        self.leaps.iter().filter_map(move |&leap| self.board.land(square, leap))
    }

    /// How many moves from `square` stay on the board.
    pub fn degree(&self, square: Square) -> u32 {
        self.moves_from(square).map(|_| 1).sum()
    }

    /// How many moves from `square` leave the board.
    pub fn exits(&self, square: Square) -> u32 {
        self.choices - self.degree(square)
    }

    /// Whether any move from `square` stays on the board.
    pub fn can_move_from(&self, square: Square) -> bool {
        self.moves_from(square).next().is_some()
    }

    /// Whether a walk that ends on `square` counts.
    pub fn may_end_on(&self, square: Square) -> bool {
        self.target.is_none_or(|target| target == square)
    }

    /// The most rows, and the most columns, that one move crosses.
    pub fn longest_steps(&self) -> (u32, u32) {
        self.leaps.iter().fold((0, 0), |(rows, columns), leap| {
            (rows.max(leap.down.unsigned_abs()), columns.max(leap.right.unsigned_abs()))
        })
    }

    /// The most rows and columns together that one move crosses.
    pub fn longest_leap(&self) -> u32 {
        self.leaps.iter().map(|leap| leap.down.unsigned_abs() + leap.right.unsigned_abs()).max().unwrap_or(0)
    }

    /// The variance of one move along a row, among the leaps that fit.
    pub fn variance(&self) -> f64 {
        let squares: i32 = self.leaps.iter().map(|leap| leap.right * leap.right).sum();
        f64::from(squares) / self.leaps.len().max(1) as f64
    }

    /// How far into the tail of a bell curve the target lies after `moves` moves: minus the
    /// logarithm of the density there, against that at the peak.
    pub fn tail_depth(&self, moves: u64) -> f64 {
        let Some(target) = self.target else { return 0.0 };
        let apart = |a: u32, b: u32| f64::from(a.abs_diff(b)).powi(2);
        let distance = apart(self.start.row, target.row) + apart(self.start.column, target.column);
        distance / (2.0 * self.variance().max(0.1) * moves.max(1) as f64)
    }

    /// The probability that `moves` random moves are one of `walks` sequences.
    pub fn probability_of(&self, walks: Scaled, moves: u64) -> Scaled {
        self.per_sequence(walks, moves).at_most_one()
    }

    /// Divides by the number of all the sequences of `moves` moves.
    pub fn per_sequence(&self, amount: Scaled, moves: u64) -> Scaled {
        if self.choices.is_power_of_two() {
            amount.shifted(-moves.cast_signed() * i64::from(self.choices.ilog2()))
        } else {
            amount / Scaled::from(f64::from(self.choices)).pow(moves)
        }
    }
}
