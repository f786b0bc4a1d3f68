//! The probability for every square at once: of surviving from it, or of ending on it.
//!
//! A move is as likely as its reverse, so both are one backward sweep: from a grid of ones, or from
//! the start. Each cell is right to within a small share of the largest, and is 0 where the event
//! is impossible.

mod field;
mod projected;

pub use field::Field;

use super::{
    Method, Walk, lanczos,
    method::Way,
    planner::{cannot_vouch, patience},
    space::Reach,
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
    /// Whether the values will be divided by their largest or their total, which magnifies errors.
    normalized: bool,
    /// The method to try first, and whether a sweep may follow if that cannot vouch.
    method: Method,
    may_sweep: bool,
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
        normalized: bool,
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
        let cost = cost + Cost::new(110.0, 40.0) * board.area() as f64;
        let may_sweep = method == Method::Stencil || sweeping.nanos <= patience(cost);
        Ok(Plan { steps: Self { board, walk, moves, normalized, method, may_sweep }, cost })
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
        let mut sweeps = Sweeps::new(&self.walk, isa, |_| true);
        sweeps.advance_to(self.moves, self.moves, job)?;
        let (grid, cells, unit) = sweeps.finish();
        Ok(Field::unfolded(
            self.board,
            |square| cells[grid.index(square)],
            self.walk.per_sequence(unit, self.moves),
        ))
    }
}
