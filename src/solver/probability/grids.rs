//! The probability for every square at once: of surviving from it, or of ending on it.
//!
//! A move is as likely as its reverse, so both are one backward sweep: from a grid of ones, or from
//! the start. Each cell is right to within a small share of the largest, and is 0 where the event
//! is impossible.

use super::{
    Method, Scaled, Walk,
    grid::{Cells, Grid},
    lanczos,
    method::Way,
    planner::{cannot_vouch, spare_beside},
    space::{Fold, Reach},
    stencil::Sweeps,
};
use crate::{
    domain::{Board, Code, Leaps, Refusal, Square},
    solver::{Cost, Halt, Job, Plan, simd::Isa},
};

/// The most squares in a grid.
pub const MOST_CELLS: u64 = 250_000;

/// The steps to a value for each square.
#[derive(Clone, Debug)]
pub struct Survey {
    board: Board,
    walk: Walk,
    moves: u64,
    /// The method to try first, and whether a sweep may follow if that cannot vouch.
    method: Method,
    may_sweep: bool,
}

/// A value for each square.
pub struct Field {
    /// Row by row. None is negative.
    values: Vec<f64>,
    /// The probability that a value of 1 stands for.
    unit: Scaled,
}

impl Field {
    /// The largest probability.
    #[must_use]
    pub fn largest(&self) -> Scaled {
        self.unit * self.values.iter().copied().fold(0.0, f64::max).into()
    }

    /// The sum of the probabilities.
    #[must_use]
    pub fn total(&self) -> Scaled {
        self.unit * self.values.iter().sum::<f64>().into()
    }

    /// Each probability over `divisor`, row by row. A divisor of 0 leaves the zeros as they are.
    pub fn over(&self, divisor: Scaled) -> impl Iterator<Item = f64> {
        let divisor = if divisor.is_zero() { Scaled::ONE } else { divisor };
        self.values.iter().map(move |&value| (self.unit * value.into() / divisor).to_f64().min(1.0))
    }
}

impl Survey {
    /// Plans for where `piece` ends from `start`, or with no start, for its survival from each square.
    ///
    /// # Errors
    /// If the board has more than [`MOST_CELLS`] squares.
    pub fn plan(
        board: Board,
        piece: &Leaps,
        start: Option<Square>,
        moves: u64,
    ) -> Result<Plan<Self>, Refusal> {
        if board.area() > MOST_CELLS {
            let detail = format!(
                "A grid holds at most {MOST_CELLS} squares, as on a 500×500 board, and this board is {board}. \
                 /probability answers for one square at any size."
            );
            return Err(Refusal::new(Code::TooCostly, detail));
        }
        let walk = Walk::new(board, piece, start.unwrap_or(Square { row: 0, column: 0 }), start);
        let stuck = if start.is_some() { !walk.can_move_from(walk.start) } else { walk.leaps.is_empty() };
        let moves = if stuck { moves.min(1) } else { moves };
        let sweeping = Sweeps::cost(&walk, moves);
        let projecting = Way::Lanczos.suits(&walk, &[moves]).then(|| lanczos::field_cost(&walk, moves));
        let (method, cost) = match projecting {
            Some(cost) if cost.nanos < sweeping.nanos => (Method::Lanczos, cost + Reach::cost(&walk)),
            _ => (Method::Stencil, sweeping),
        };
        let cost = cost + Cost::new(110.0, 24.0) * board.area() as f64;
        let may_sweep = method == Method::Stencil || sweeping.nanos <= spare_beside(cost, false).nanos;
        Ok(Plan { steps: Self { board, walk, moves, method, may_sweep }, cost })
    }

    /// Finds the values.
    ///
    /// # Errors
    /// If the job is cancelled, or no affordable method can vouch for them.
    pub fn run(&self, isa: Isa, job: &Job) -> Result<Field, Halt> {
        if self.method == Method::Lanczos
            && let Some(field) = self.project(isa, job)?
        {
            return Ok(field);
        }
        if !self.may_sweep {
            return Err(cannot_vouch(None, self.moves).into());
        }
        let grid = Grid::new(&self.walk, isa);
        let endings = grid.kept(|square| self.walk.may_end_on(square).into());
        let mut sweeps = Sweeps::new(&self.walk, grid, endings);
        sweeps.advance_to(self.moves, self.moves, job)?;
        let (grid, cells, unit) = sweeps.finish();
        Ok(self.unfold(|square| cells[grid.index(square)], self.walk.per_sequence(unit, self.moves)))
    }

    fn project(&self, isa: Isa, job: &Job) -> Result<Option<Field>, Halt> {
        let (walk, grid) = (&self.walk, Grid::new(&self.walk, isa));
        let reach = walk.target.map(|start| Reach::from(start, walk, job)).transpose()?;
        let included =
            |square| reach.as_ref().map_or_else(|| walk.can_move_from(square), |reach| reach.ever(square));
        let Some((cells, unit)) = lanczos::field(walk, &grid, included, self.moves, job)? else {
            return Ok(None);
        };
        if walk.target.is_none() && self.has_rival_parts(&grid, &cells, job)? {
            return Ok(None);
        }
        let possible = |square| reach.as_ref().is_none_or(|reach| reach.after(self.moves, square));
        Ok(Some(self.unfold(|square| if possible(square) { cells[grid.index(square)] } else { 0.0 }, unit)))
    }

    /// Whether parts of a large board that are not mirror images both still count, after very many
    /// moves. Their rates of decay may differ by less than a double shows, and yet decide the map.
    fn has_rival_parts(&self, grid: &Grid, cells: &Cells, job: &Job) -> Result<bool, Halt> {
        let walk = &self.walk;
        // A ferz moves along both axes at once and apart, so its two colours decay exactly alike.
        let is_ferz = walk.leaps.iter().all(|leap| leap.down.abs() == 1 && leap.right.abs() == 1);
        if self.moves < 100_000_000 || walk.board.width() <= 100 || walk.is_one_part() || is_ferz {
            return Ok(false);
        }
        let (fold, value) = (Fold::of(walk), |square: Square| cells[grid.index(square)]);
        let peak = fold.squares().max_by(|&a, &b| value(a).total_cmp(&value(b))).unwrap_or(walk.start);
        let part = Reach::from(peak, walk, job)?;
        Ok(fold.squares().any(|square| !part.ever(square) && value(square) > 1e-7 * value(peak)))
    }

    /// Lists the values on the walk's board in the order of the caller's, without the noise below 0.
    fn unfold(&self, value: impl Fn(Square) -> f64, unit: Scaled) -> Field {
        let values = self.board.squares().map(|square| value(Walk::place(self.board, square)));
        Field { values: values.map(|value| if value > 0.0 { value } else { 0.0 }).collect(), unit }
    }
}
