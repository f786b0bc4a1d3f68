//! What the leaps alone prove about a walk, at any size of board and without a search.

use std::f64::consts::PI;

use num_integer::Integer;

use super::Walk;
use crate::{domain::Square, solver::probability::Scaled};

impl Walk {
    /// The probability after `moves` moves, where plain reasoning shows it to be 0 or 1.
    ///
    /// Without a target, every other answer is above 0: a piece that can move can move back.
    #[must_use]
    pub fn foregone(&self, moves: u64) -> Option<Scaled> {
        if moves == 0 {
            return Some(if self.may_end_on(self.start) { Scaled::ONE } else { Scaled::ZERO });
        }
        let out_of_reach = |target| !self.can_move_from(target) || !self.might_reach(target, moves);
        (!self.can_move_from(self.start) || self.target.is_some_and(out_of_reach)).then_some(Scaled::ZERO)
    }

    /// False if `target` is too far for `moves` moves, or on squares that they never visit.
    #[must_use]
    pub fn might_reach(&self, target: Square, moves: u64) -> bool {
        let (down, right) = (self.start.row.abs_diff(target.row), self.start.column.abs_diff(target.column));
        let (rows, columns) = self.stride();
        let within = |distance: u32, pace: u32| u64::from(distance) <= moves.saturating_mul(pace.into());
        if !(within(down, rows) && within(right, columns) && within(down + right, self.span())) {
            return false;
        }
        let legs = || self.leaps.iter().map(|leap| (leap.down.unsigned_abs(), leap.right.unsigned_abs()));
        let unit = legs().fold((0, 0), |unit, leg| (unit.0.gcd(&leg.0), unit.1.gcd(&leg.1)));
        let unit = (unit.0.max(1), unit.1.max(1));
        if down % unit.0 != 0 || right % unit.1 != 0 {
            return false;
        }
        // Colour the squares by row, by column, or as a chessboard. If every leap keeps the colour,
        // or every leap changes it, the colour after the last move is known.
        [(1, 0), (0, 1), (1, 1)].into_iter().all(|(by_row, by_column)| {
            let changes = |(down, right)| (down / unit.0 * by_row + right / unit.1 * by_column) % 2 == 1;
            let needed = changes((down, right));
            if legs().all(changes) { needed == (moves % 2 == 1) } else { !needed || legs().any(changes) }
        })
    }

    /// True if every square is known to lead to every other.
    ///
    /// One leaper a:b does so just when a+b is prime to b−a, and the board is at least a+b by 2b
    /// (Knuth, "Leaper graphs", 1994).
    #[must_use]
    pub fn is_one_part(&self) -> bool {
        let (height, width) = (self.board.height(), self.board.width());
        self.leaps.iter().any(|leap| {
            let (a, b) = (leap.down.unsigned_abs(), leap.right.unsigned_abs());
            a < b && (a + b).gcd(&(b - a)) == 1 && height >= a + b && width >= 2 * b
        })
    }

    /// An upper bound on the factor by which a move multiplies the number of walks in the long run.
    ///
    /// A sine arch that covers the board and its halo is nowhere negative, and a move scales it by this.
    #[must_use]
    pub fn growth(&self) -> f64 {
        let (rows, columns) = self.stride();
        let turn = |step: i32, side: u32, halo: u32| {
            (PI * f64::from(step) / f64::from(side + 2 * halo.max(1) - 1)).cos()
        };
        let (height, width) = (self.board.height(), self.board.width());
        self.leaps.iter().map(|leap| turn(leap.down, height, rows) * turn(leap.right, width, columns)).sum()
    }

    /// Whether the board is so much larger than a leap that the walk spreads as heat does.
    /// On a cramped board it may instead thread a maze.
    #[must_use]
    pub fn is_roomy(&self) -> bool {
        let (rows, columns) = self.stride();
        let all_fit = self.leaps.len() == self.choices as usize;
        all_fit && self.board.height() >= 4 * rows && self.board.width() >= 4 * columns
    }
}
