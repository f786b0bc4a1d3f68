//! A piece on a board, in the form that every method works on.

use smallvec::SmallVec;

use crate::{
    domain::{Blocked, Board, Leap, MoveSet, Square},
    solver::{Cost, calibration::board::overhead::BLOCKED_SQUARE_NANOS, scaled::Scaled},
};

/// A random walk from a start, which must stay on the board and, given a target, end there.
///
/// The board is turned, if need be, so that its rows are the long way: the sweeps run along rows.
#[derive(Clone, Debug)]
pub struct Walk {
    pub(in crate::solver::probability) board: Board,
    pub(in crate::solver::probability) blocked: Blocked,
    /// The leaps that fit the board, staying put among them. A window may flatten two leaps into one, which then repeats.
    pub(in crate::solver::probability) leaps: SmallVec<[Leap; 8]>,
    /// The first step of each slide that fits the board. It is not among the leaps.
    pub(in crate::solver::probability) slides: Vec<Leap>,
    /// How many leaps each move is drawn from, those that can never fit included. A piece that slides
    /// has no such number, and this only bounds its moves.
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
    pub fn new(board: Board, piece: &MoveSet, start: Square, target: Option<Square>) -> Self {
        Self::with_blocked(board, &Blocked::default(), piece, start, target)
    }

    /// The same on a board that has `blocked` squares.
    pub fn with_blocked(
        board: Board,
        blocked: &Blocked,
        piece: &MoveSet,
        start: Square,
        target: Option<Square>,
    ) -> Self {
        let (slides, mut leaps) = (piece.directions().collect::<Vec<_>>(), SmallVec::new());
        piece.iter().filter(|leap| !slides.contains(leap)).for_each(|leap| leaps.push(leap));
        let (blocked, choices) = (blocked.clone(), piece.count());
        let walk =
            Self { board, blocked, leaps, slides, choices, start, target, known_classes: None, legal: false };
        let walk = walk.normalized();
        Self { choices: choices.max(walk.most_moves()), ..walk }
    }

    /// The same walk, in which the piece makes only legal moves if `legal` holds.
    pub fn legal(self, legal: bool) -> Self {
        Self { legal, ..self }
    }

    /// A piece that makes only legal moves, and has none, is after `moves` moves where it was after none.
    pub fn moves_that_matter(&self, moves: u64) -> u64 {
        if self.legal && !self.can_move_from(self.start) { 0 } else { moves }
    }

    /// If the piece cannot move, a grid of its walks is all zeros from the first move on. With a target, the
    /// grid holds the walks from the start; with none, those from every square.
    pub fn moves_that_matter_to_a_grid(&self, moves: u64) -> u64 {
        let is_stuck =
            if self.target.is_some() { !self.can_move_from(self.start) } else { self.leaps.is_empty() };
        if is_stuck { moves.min(1) } else { moves }
    }

    /// Turns the board its long way, and drops the moves that do not fit it.
    pub(super) fn normalized(mut self) -> Self {
        let board = self.board;
        if board.height() > board.width() {
            self.board = board.transposed();
            self.start = self.start.transposed();
            self.target = self.target.map(Square::transposed);
            self.blocked = self.blocked.moved(|square| Some(square.transposed()));
            for leap in self.leaps.iter_mut().chain(&mut self.slides) {
                *leap = leap.transposed();
            }
        }
        let (height, width) = (self.board.height(), self.board.width());
        let fits = |leap: &Leap| leap.down.unsigned_abs() < height && leap.right.unsigned_abs() < width;
        self.leaps.retain(|leap| fits(leap));
        self.slides.retain(fits);
        self
    }

    /// Where a square of `board`, the one that this walk was made from, lies on the walk's own.
    pub fn place(board: Board, square: Square) -> Square {
        if board.height() > board.width() { square.transposed() } else { square }
    }

    /// Whether the board has no blocked square, and the piece no slide. Every square then has the same
    /// moves, [`leaps`](Self::leaps), but for those that leave the board. Staying put may be one of them.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.blocked.is_empty() && self.slides.is_empty()
    }

    /// Whether `square` is taken off the board.
    #[inline]
    pub fn is_blocked(&self, square: Square) -> bool {
        self.blocked.contains(square)
    }

    /// What the blocked squares add to a plan: their copies for a few windows, and the index of one.
    pub fn blocked_cost(&self) -> Cost {
        Cost::new(BLOCKED_SQUARE_NANOS, 64.0) * self.blocked.len() as f64
    }

    /// How many squares are not blocked.
    pub fn open_squares(&self) -> u64 {
        self.board.area() - self.blocked.len() as u64
    }

    /// Whether a walk that ends on `square` counts.
    pub fn may_end_on(&self, square: Square) -> bool {
        self.target.is_none_or(|target| target == square) && !self.is_blocked(square)
    }

    /// The most rows, and the most columns, that one move crosses.
    pub fn longest_steps(&self) -> (u32, u32) {
        if !self.slides.is_empty() {
            return (self.board.height() - 1, self.board.width() - 1);
        }
        self.leaps.iter().fold((0, 0), |(rows, columns), leap| {
            (rows.max(leap.down.unsigned_abs()), columns.max(leap.right.unsigned_abs()))
        })
    }

    /// The most rows and columns together that one move crosses.
    pub fn longest_leap(&self) -> u32 {
        if !self.slides.is_empty() {
            return self.board.height() + self.board.width() - 2;
        }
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

    /// By how much a move from `square` divides a walk's weight. A legal walk weighs its probability. Any
    /// other weighs 1, so that the weights are counts, which [`per_sequence`](Self::per_sequence) divides.
    pub fn move_divisor(&self, square: Square) -> f64 {
        if self.legal { self.degree(square).max(1).into() } else { 1.0 }
    }

    /// The probability of some walks of `moves` moves, whose [weights](Self::move_divisor) add up to `walks`.
    pub fn probability_of(&self, walks: Scaled, moves: u64) -> Scaled {
        self.per_sequence(walks, moves).at_most_one()
    }

    /// Divides by the weight of all the sequences of `moves` moves.
    pub fn per_sequence(&self, amount: Scaled, moves: u64) -> Scaled {
        if self.legal {
            amount
        } else if self.choices.is_power_of_two() {
            amount.shifted(-moves.cast_signed() * i64::from(self.choices.ilog2()))
        } else {
            amount / Scaled::from(f64::from(self.choices)).pow(moves)
        }
    }
}
