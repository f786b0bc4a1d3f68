//! Cuts a board down to the squares that matter, so that the cost stops growing with its size.
//!
//! A window is simply a smaller board that keeps the nearby edges where they were. It loses the
//! walks that stray to its new edges: none with [`Margin::Whole`], and a share below 10^−13 of the
//! answer with [`Margin::Likely`]. Among blocked squares the only walks that survive may be the
//! unlikely ones, so there a window loses none.

use std::{collections::HashSet, f64::consts::LN_10};

use foldhash::fast::RandomState;

use super::walk::Walk;
use crate::{
    domain::{Board, Square},
    solver::{
        graph::search::breadth_first,
        scaled::{Scaled, rounded_up},
    },
};

/// The most squares that a plan searches for the walls around a start. The matrix power takes about as many.
const LARGEST_ENCLOSURE: usize = 1024;

/// How far from the start a window reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Margin {
    /// As far as any walk can go.
    Whole,
    /// As far as all but a negligible share of the walks go.
    Likely,
}

/// One axis of a board, with the start's and the target's places along it.
#[derive(Clone, Copy)]
struct Interval {
    length: u32,
    start: u32,
    target: u32,
}

impl Walk {
    /// The same question, for up to `moves` moves, on the smallest board that serves.
    pub fn windowed(mut self, moves: u64, margin: Margin) -> Self {
        if !self.slides.is_empty() {
            return self;
        }
        let (down, right) = self.longest_steps();
        // A legal walk must find each square's true degree, so its window reaches one leap further. An edge
        // offers it fewer wrong turns, which can draw it from far away, so it has no likely margin.
        let (moves, margin) =
            if self.legal { (moves as f64 + 2.0, Margin::Whole) } else { (moves as f64, margin) };
        if !self.blocked.is_empty() {
            let whole = |axis: Interval, stride: u32| match self.target {
                Some(_) => axis.around_path(moves, stride, Margin::Whole),
                None => axis.within(moves * f64::from(stride)),
            };
            let (rows, columns) = self.intervals();
            let window = self.clone().cut_to(whole(rows, down), whole(columns, right));
            if !window.blocked.is_empty() {
                return window;
            }
            self.blocked = window.blocked;
        }
        // No margin is narrower than this, and a small board should not pay for a logarithm.
        if f64::from(self.board.width()) <= f64::from(right) * (moves / 2.0).min(15.0) {
            return self;
        }
        let (rows, columns) = self.intervals();
        let (rows, columns) = if self.target.is_some() {
            (rows.around_path(moves, down, margin), columns.around_path(moves, right, margin))
        } else {
            self.around_start(rows, columns, moves, margin)
        };
        self.cut_to(rows, columns)
    }

    /// The start's component, if blocked squares enclose a leaper in at most [`LARGEST_ENCLOSURE`] squares.
    fn enclosure(&self) -> Option<HashSet<Square, RandomState>> {
        if self.blocked.is_empty() || !self.slides.is_empty() {
            return None;
        }
        let mut seen = HashSet::with_hasher(RandomState::default());
        let search = breadth_first(self, [self.start], |square, _| seen.insert(square));
        (search.take(LARGEST_ENCLOSURE + 1).count() <= LARGEST_ENCLOSURE).then_some(seen)
    }

    /// The same walk on the same board, knowing the size of its enclosure if it has one.
    pub fn with_enclosure_counted(self) -> Self {
        Self { known_classes: self.enclosure().map(|squares| squares.len() as u64), ..self }
    }

    /// The same question on the smallest board that holds the start's enclosure, if it has one. It then
    /// costs as little on any board.
    pub fn enclosed(mut self) -> Self {
        let Some(seen) = self.enclosure() else { return self };
        if self.target.is_some_and(|target| !seen.contains(&target)) {
            // No move helps to reach it.
            self.leaps.clear();
            return self;
        }
        let span = |axis: Interval, place: fn(&Square) -> u32| {
            let (first, last) = (seen.iter().map(place).min(), seen.iter().map(place).max());
            axis.between(first.unwrap_or(axis.start), last.unwrap_or(axis.start))
        };
        let (rows, columns) = self.intervals();
        self.known_classes = Some(seen.len() as u64);
        self.cut_to(span(rows, |square| square.row), span(columns, |square| square.column))
    }

    /// Whether `probability`, found for `moves` moves on the endless board's stand-in, may not be the
    /// endless board's own.
    ///
    /// The stand-in loses the walks that cross an edge and come back to the target. If that detour is d
    /// squares long, Hoeffding's inequality bounds their probability by 4·exp(−d²/(2k·leap²)).
    pub fn stand_in_may_differ(&self, moves: u64, probability: Scaled) -> bool {
        let Some(log10) = probability.log10().filter(|_| self.board.is_endless() && self.target.is_some())
        else {
            return false;
        };
        let detour = |Interval { length, start, target }| (start + target).min(2 * length - start - target);
        let (rows, columns) = self.intervals();
        let detour = f64::from(detour(rows).min(detour(columns))) / f64::from(self.longest_steps().0);
        let log_lost = 4f64.ln() - detour * detour / (2.0 * moves as f64);
        detour <= moves as f64 && log_lost > log10 * LN_10 - rarity(1.0)
    }

    /// The board's two axes.
    fn intervals(&self) -> (Interval, Interval) {
        let end = self.target.unwrap_or(self.start);
        (
            Interval { length: self.board.height(), start: self.start.row, target: end.row },
            Interval { length: self.board.width(), start: self.start.column, target: end.column },
        )
    }

    /// Makes the board the one that has these axes. Blocked squares keep their places relative to the start.
    fn cut_to(mut self, rows: Interval, columns: Interval) -> Self {
        let board = Board::new(rows.length.into(), columns.length.into()).unwrap_or(self.board);
        if board != self.board {
            let start = self.start;
            let place = |at: u32, start: u32, axis: Interval| {
                (at + axis.start).checked_sub(start).filter(|&at| at < axis.length)
            };
            self.blocked = self.blocked.moved(|Square { row, column }| {
                Some(Square {
                    row: place(row, start.row, rows)?,
                    column: place(column, start.column, columns)?,
                })
            });
        }
        self.board = board;
        self.start = Square { row: rows.start, column: columns.start };
        self.target = self.target.map(|_| Square { row: rows.target, column: columns.target });
        self.normalized()
    }

    /// The window for survival. An axis with no edge in reach is flattened to one square.
    fn around_start(
        &mut self,
        rows: Interval,
        columns: Interval,
        moves: f64,
        margin: Margin,
    ) -> (Interval, Interval) {
        let (down, right) = self.longest_steps();
        let radius = |stride: u32| {
            let (stride, variance) = (f64::from(stride), self.variance());
            let rarity = rarity(moves * stride);
            // Bernstein's bound. It is absolute, so it serves only if survival is not rare.
            let typical = (2.0 * variance * moves * rarity).sqrt() + stride * rarity * (2.0 / 3.0);
            // Azuma's holds whatever the other axis demands of the moves.
            let worst = stride * (2.0 * moves * rarity).sqrt();
            let likely = if f64::from(rows.length) > typical { typical.min(worst) } else { worst };
            whole(if margin == Margin::Whole { stride * moves } else { likely.min(stride * moves) })
        };
        let near_edge =
            |axis: Interval, stride| axis.near_edge(radius(stride)).filter(|_| !self.board.is_endless());
        let (rows, columns) = (near_edge(rows, down), near_edge(columns, right));
        for leap in &mut self.leaps {
            leap.down *= i32::from(rows.is_some());
            leap.right *= i32::from(columns.is_some());
        }
        let flat = Interval { length: 1, start: 0, target: 0 };
        let (rows, columns) = (rows.unwrap_or(flat), columns.unwrap_or(flat));
        // A square folds into eighths, so it is cheaper than a rectangle that is a little smaller.
        let side = rows.length.max(columns.length);
        if side <= self.board.height() && 2 * rows.length.min(columns.length) > side {
            return (Interval { length: side, ..rows }, Interval { length: side, ..columns });
        }
        (rows, columns)
    }
}

impl Interval {
    /// The part that lies within `radius` of the start.
    fn within(self, radius: f64) -> Self {
        let (first, last) =
            (self.start.saturating_sub(whole(radius)), self.start.saturating_add(whole(radius)));
        self.between(first, last.min(self.length - 1))
    }

    /// The part from `first` to `last`, which holds the start and the target.
    fn between(self, first: u32, last: u32) -> Self {
        Self { length: last - first + 1, start: self.start - first, target: self.target - first }
    }

    /// The part from the nearer edge to `radius` past the start, unless both edges lie further.
    fn near_edge(self, radius: u32) -> Option<Self> {
        let start = self.start.min(self.length - 1 - self.start);
        // An odd length keeps the squares' colours under a fold, which halves the stencil's work.
        let length = self.length.min(start.saturating_add(radius).saturating_add(1) | 1);
        (start < radius).then_some(Self { length, start, target: start })
    }

    /// The part that holds the walks from the start to the target.
    fn around_path(self, moves: f64, stride: u32, margin: Margin) -> Self {
        let (low, high) = (self.start.min(self.target), self.start.max(self.target));
        let stride = f64::from(stride);
        let there_and_back = (stride * moves - f64::from(high - low)) / 2.0;
        // A walk with both ends fixed strays beyond them by r with probability exp(−2r²/(k·stride²)).
        // The exponent here is half of that, which leaves room for the edges' push.
        let likely = stride * (moves * rarity(moves * stride)).sqrt();
        let radius = whole(if margin == Margin::Whole { there_and_back } else { likely.min(there_and_back) });
        // Centred on the target, a window folds in half.
        let arm = (high - low).saturating_add(radius);
        let (first, last) = if arm <= self.target && arm < self.length - self.target {
            (self.target - arm, self.target + arm)
        } else {
            (low.saturating_sub(radius), high.saturating_add(radius).min(self.length - 1))
        };
        self.between(first, last)
    }
}

/// Minus the logarithm of the share of all walks that may be lost. Beside an edge only about one
/// walk in `extent` survives, so the share shrinks with it.
fn rarity(extent: f64) -> f64 {
    30.0 + extent.max(1.0).ln()
}

/// A distance, rounded up to whole squares.
fn whole(distance: f64) -> u32 {
    rounded_up(distance).try_into().unwrap_or(u32::MAX)
}
