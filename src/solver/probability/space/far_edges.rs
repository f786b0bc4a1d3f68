//! Tells when the edges are too far away for it to matter whether a walk is legal.
//!
//! A legal walk and a plain one differ only on the border, where a leap can leave the board. To feel it,
//! a walk must get there from the start, and back from there to the target. Before the one and after the
//! other it is free, so Bernstein's inequality bounds the probability of such a detour.

use std::f64::consts::{LN_10, TAU};

use super::walk::Walk;
use crate::{domain::Square, solver::scaled::Scaled};

/// Minus the natural logarithm of the share of the answer that may be neglected, which is 1.4·10⁻¹¹.
const PRECISION: f64 = 25.0;
/// How far the natural logarithm of a probability may lie below that of its forecast.
const FORECAST_MARGIN: f64 = 5.0;
/// The far tail is at most this many times as deep as a bell curve says.
const TAIL_FACTOR: f64 = 2.2;

impl Walk {
    /// Whether the edges will prove [negligible](Self::edges_are_negligible) for up to `moves` moves.
    pub fn edges_seem_negligible(&self, moves: u64) -> bool {
        let is_free = self.is_plain() && self.leaps.len() == self.choices as usize && self.variance() > 0.0;
        is_free && self.target.is_some() && {
            let peak = -(TAU * self.variance() * moves.max(1) as f64).ln();
            let forecast = peak - TAIL_FACTOR * self.tail_depth(moves) - FORECAST_MARGIN;
            self.log_detour_bound(moves) <= forecast - PRECISION
        }
    }

    /// Whether the plain walk's `probability` after `moves` moves is also the legal walk's.
    pub fn edges_are_negligible(&self, moves: u64, probability: Scaled) -> bool {
        probability.log10().is_none_or(|log10| self.log_detour_bound(moves) <= log10 * LN_10 - PRECISION)
    }

    /// The logarithm of a bound on the probability of touching the border, and then ending on the target.
    fn log_detour_bound(&self, moves: u64) -> f64 {
        let (stride, _) = self.longest_steps();
        let to_border = |Square { row, column }| {
            let to_edge =
                row.min(column).min(self.board.height() - 1 - row).min(self.board.width() - 1 - column);
            f64::from((to_edge + 1).saturating_sub(stride))
        };
        let detour = to_border(self.start) + to_border(self.target.unwrap_or(self.start));
        let (moves, stride) = (moves as f64, f64::from(stride));
        if detour > stride * moves {
            return f64::NEG_INFINITY;
        }
        // There are 16 pairs of edges, and a move off the border is at most so many times likelier than a free one.
        let factor = 16.0 * f64::from(self.choices);
        factor.ln() - detour * detour / (2.0 * (moves * self.variance() + stride * detour / 3.0))
    }
}
