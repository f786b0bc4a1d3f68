//! What the leaps alone prove about a walk, at any size of board and without a search.

use std::f64::consts::PI;

use num_integer::Integer;

use super::walk::Walk;
use crate::{domain::Leap, solver::scaled::Scaled};

/// The numbers of moves after which a walk may qualify, as far as its leaps alone can tell.
#[derive(Clone, Copy)]
pub struct Feasibility {
    /// Whether the start itself qualifies.
    at_rest: bool,
    /// Whether every walk qualifies.
    certain: bool,
    /// A lower bound on the moves that reach the target.
    pub fewest: u64,
    /// Whether an even number of moves might qualify, and whether an odd number might.
    parities: [bool; 2],
}

impl Feasibility {
    /// The probability after `moves` moves, where that is sure to be 0 or 1.
    ///
    /// Without a target, every other answer is above 0: a piece that can move can move back.
    pub fn after(self, moves: u64) -> Option<Scaled> {
        if moves == 0 || self.certain {
            return Some(if self.at_rest { Scaled::ONE } else { Scaled::ZERO });
        }
        (moves < self.fewest || !self.parities[usize::from(moves % 2 == 1)]).then_some(Scaled::ZERO)
    }

    /// Whether no walk of one move or more can qualify.
    pub fn is_impossible(self) -> bool {
        self.parities == [false; 2]
    }
}

impl Walk {
    /// Rules out what the distance to the target, or its colour, makes impossible.
    pub fn feasibility(&self) -> Feasibility {
        let at_rest = self.may_end_on(self.start);
        // A legal walk never leaves the board, and never leaves a start that has no move.
        let certain = self.legal && at_rest && (self.target.is_none() || !self.can_move_from(self.start));
        let free = self.can_move_from(self.start) && self.target.is_none_or(|end| self.can_move_from(end));
        let Some(target) = self.target.filter(|_| free) else {
            return Feasibility { at_rest, certain, fewest: 0, parities: [free; 2] };
        };
        let (down, right) = (self.start.row.abs_diff(target.row), self.start.column.abs_diff(target.column));
        let (rows, columns) = self.longest_steps();
        let moves = |distance: u32, pace: u32| distance.div_ceil(pace.max(1));
        let fewest =
            moves(down, rows).max(moves(right, columns)).max(moves(down + right, self.longest_leap()));
        Feasibility {
            at_rest,
            certain,
            fewest: fewest.into(),
            parities: [false, true].map(|odd| self.might_cross(down, right, odd)),
        }
    }

    /// The leaps, and the slides of one and of two squares. Longer slides reach no other colours.
    fn shortest_moves(&self) -> impl Iterator<Item = Leap> {
        let doubled = self.slides.iter().map(|step| Leap { down: 2 * step.down, right: 2 * step.right });
        self.leaps.iter().chain(&self.slides).copied().chain(doubled)
    }

    /// False if no `odd` or even number of leaps adds up to so many rows and columns.
    fn might_cross(&self, down: u32, right: u32, odd: bool) -> bool {
        let legs = || self.shortest_moves().map(|leap| (leap.down.unsigned_abs(), leap.right.unsigned_abs()));
        let unit = legs().fold((0, 0), |unit, leg| (unit.0.gcd(&leg.0), unit.1.gcd(&leg.1)));
        if !down.is_multiple_of(unit.0) || !right.is_multiple_of(unit.1) {
            return false;
        }
        let unit = (unit.0.max(1), unit.1.max(1));
        // Colour the squares by row, by column, or as a chessboard. If every leap keeps the colour,
        // or every leap changes it, the colour after the last move is known.
        [(1, 0), (0, 1), (1, 1)].into_iter().all(|(by_row, by_column)| {
            let changes = |(down, right)| (down / unit.0 * by_row + right / unit.1 * by_column) % 2 == 1;
            let needed = changes((down, right));
            if legs().all(changes) { needed == odd } else { !needed || legs().any(changes) }
        })
    }

    /// Whether the leaps prove that no odd number of moves returns to where it began.
    pub fn alternates(&self) -> bool {
        !self.might_cross(0, 0, true)
    }

    /// Whether every move changes the square's colour, and no fold of the board does.
    pub fn is_bipartite_when_folded(&self) -> bool {
        let folds_keep_colour = self.target.is_some() || self.board.area() % 2 == 1;
        folds_keep_colour && self.shortest_moves().all(|leap| (leap.down + leap.right) % 2 != 0)
    }

    /// True if every square is known to lead to every other.
    ///
    /// One leaper a:b does so just when a+b is prime to b−a, and the board is at least a+b by 2b
    /// (Knuth, "Leaper graphs", 1994).
    pub fn is_connected(&self) -> bool {
        let (height, width) = (self.board.height(), self.board.width());
        self.blocked.is_empty()
            && self.shortest_moves().any(|leap| {
                let (a, b) = (leap.down.unsigned_abs(), leap.right.unsigned_abs());
                a < b && (a + b).gcd(&(b - a)) == 1 && height >= a + b && width >= 2 * b
            })
    }

    /// Whether a search for the start's component can tell an algorithm anything: that the target is
    /// out of reach, or that there is another component, which may decay more slowly than the start's.
    pub fn needs_search(&self) -> bool {
        self.target.is_some() || !self.is_connected()
    }

    /// An upper bound on the factor by which a move multiplies the number of walks in the long run.
    ///
    /// A sine arch that covers the board and its halo is nowhere negative, and a move scales it by this.
    /// Blocked squares only lower the factor.
    pub fn growth(&self) -> f64 {
        if !self.slides.is_empty() {
            return self.most_moves().into();
        }
        let (rows, columns) = self.longest_steps();
        let turn = |step: i32, side: u32, halo: u32| {
            (PI * f64::from(step) / f64::from(side + 2 * halo.max(1) - 1)).cos()
        };
        let (height, width) = (self.board.height(), self.board.width());
        self.leaps.iter().map(|leap| turn(leap.down, height, rows) * turn(leap.right, width, columns)).sum()
    }

    /// Whether the board's shape rules out a near tie between a component's two largest eigenvalues.
    ///
    /// A tie needs two regions that hold the piece equally well, with hardly a way between them. Along
    /// a side of length n, leaps of length s make such wells only while n is below about s^(5/3).
    /// A strip of up to 8 rows has too few of them to be divided across.
    pub fn has_known_gap(&self) -> bool {
        let is_open = |side: u32, step: fn(&Leap) -> i32| {
            let steps = self.leaps.iter().map(|leap| step(leap).unsigned_abs());
            let (unit, longest) =
                steps.fold((0, 0), |(unit, longest), step| (unit.gcd(&step), step.max(longest)));
            let unit = unit.max(1);
            side / unit >= 2 * (longest / unit).pow(2)
        };
        let (height, width) = (self.board.height(), self.board.width());
        self.is_plain()
            && (height <= 8 || is_open(height, |leap| leap.down))
            && is_open(width, |leap| leap.right)
    }

    /// Whether the board is so much larger than a leap that the walk spreads as heat does.
    /// Any other board is a maze: it may join its parts by a few narrow ways.
    pub fn is_well_connected(&self) -> bool {
        let (rows, columns) = self.longest_steps();
        let all_fit = self.leaps.len() == self.choices as usize;
        self.is_plain() && all_fit && self.board.height() >= 4 * rows && self.board.width() >= 4 * columns
    }
}
