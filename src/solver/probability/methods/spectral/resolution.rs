//! How many modes an accuracy needs, and what they cost.
//!
//! The modes that are still alive after k moves are all kept. Past them, everything is an analytic
//! function of a mode's angle, so a panel of many modes is replaced by the few nodes of a Gauss rule.

use std::f64::consts::PI;

use super::reduced::ReducedWalk;
use crate::solver::{Cost, calibration::board::spectral as fitted, scaled::rounded_up};

/// The finest precision that is worth aiming at in doubles, against the size of the terms of an answer.
pub const FINEST_PRECISION: f64 = 4e-15;
/// The most unknowns on the board's ends. Their factorisation cannot be cancelled, so it must be short.
const MOST_UNKNOWNS: f64 = 2000.0;

/// The choice of basis for one walk.
#[derive(Clone, Copy)]
pub struct Resolution {
    /// The error that the basis may cause, against the size of the terms of an answer.
    pub precision: f64,
    /// The nodes on a panel.
    pub nodes: u32,
    /// The fewest moves that the basis serves.
    moves: f64,
    /// About how far from the real axis the resolvent's other poles lie, as an angle.
    pole_distance: f64,
    /// Whether the board is so low that the rows are kept as they are, and not as modes.
    pub keeps_rows: bool,
    /// Whether the modes near π matter as much as those near 0.
    pub has_two_peaks: bool,
}

/// A run of modes: every other one from the `first`, which counts from 1.
#[derive(Clone, Copy)]
pub struct Panel {
    pub first: u32,
    pub modes: u32,
}

impl Resolution {
    /// The basis for powers from `moves` on.
    pub fn new(walk: &ReducedWalk, moves: u64, precision: f64) -> Self {
        let (precision, reach) = (precision.max(FINEST_PRECISION), walk.reach().max(1));
        // Below this height, a sine mode may rise above the strip's top eigenvalue, and so be a pole.
        let is_low = walk.sides[0].length < 3 * reach * reach;
        // The symbol of a leaper that reaches r cells has lesser peaks, about 3/r² from being poles.
        let pole_distance = (2.8 / f64::from(reach)).min(1.0) / f64::from(reach);
        Self {
            precision,
            // On a panel that ends three times as far out as it starts, the error of q nodes was
            // measured at exp(−5)·(2 + √3)^−q.
            nodes: small((-precision.ln() - 5.0) / (2.0 + 3_f64.sqrt()).ln()),
            moves: moves as f64,
            pole_distance: if is_low { pole_distance / 2.0 } else { pole_distance },
            keeps_rows: is_low && walk.sides[0].reach > 1,
            has_two_peaks: walk.is_colourbound(),
        }
    }

    /// The angle past which the modes are dead: well below the precision. Along a side where a move has
    /// this `variance`, the mode at θ has shrunk by exp(−variance·k·θ²/2).
    pub fn live_angle(&self, variance: f64) -> f64 {
        (2.0 * (4.0 - self.precision.ln()) / (variance * self.moves)).sqrt()
    }

    /// Whether the moves are so few that the lesser peaks are alive too. Then every mode is kept.
    pub fn is_early(&self, variance: f64) -> bool {
        self.live_angle(variance) >= self.pole_distance / 2.0
    }

    /// The panels for the modes `first`, `first` + 2, … up to `last`, on a side of `length` cells
    /// along which a move has this `variance`. A panel with no more modes than nodes is kept whole.
    pub fn panels(&self, length: u32, variance: f64, first: u32, last: u32) -> impl Iterator<Item = Panel> {
        let (nodes, count) = (self.nodes, (last + 2 - first) / 2);
        let per_radian = f64::from(length + 1) / (2.0 * PI);
        let alive = small(self.live_angle(variance) * per_radian).max(nodes / 2);
        let whole = if self.is_early(variance) { count } else { alive };
        let widest = small(2.0 * self.pole_distance * per_radian);
        let mut done = 0;
        std::iter::from_fn(move || {
            let wanted = if done < whole { nodes.min(whole - done) } else { widest.min(2 * done) };
            let panel = Panel { first: first + 2 * done, modes: wanted.min(count - done) };
            done += panel.modes;
            (panel.modes > 0).then_some(panel)
        })
    }

    /// About how many coefficients stand for one side, and how many Gauss rules they take.
    fn size(&self, walk: &ReducedWalk, axis: usize) -> (f64, f64) {
        let length = walk.sides[axis].length;
        if axis == 0 && self.keeps_rows {
            return (length.into(), 0.0);
        }
        let (halves, last) = if self.has_two_peaks { (2.0, length.div_ceil(2)) } else { (1.0, length) };
        self.panels(length, walk.variance(axis), 1, last).fold((0.0, 0.0), |(size, rules), panel| {
            let is_thinned = f64::from(panel.modes > self.nodes);
            (size + halves * f64::from(panel.modes.min(self.nodes)), rules + halves * is_thinned)
        })
    }

    /// What it takes to factor one resolvent and apply it `solves` times, unless that is too large.
    pub fn cost(&self, walk: &ReducedWalk, solves: f64) -> Option<Cost> {
        let ((rows, row_rules), (columns, column_rules)) = (self.size(walk, 0), self.size(walk, 1));
        let [side_depth, end_depth] = walk.sides.map(|side| f64::from(side.reach.saturating_sub(1)));
        let side_depth = if self.keeps_rows { rows } else { side_depth };
        let (cells, unknowns) = (rows * columns, rows * end_depth);
        let products = unknowns * (unknowns + rows) / 2.0 * columns * side_depth + unknowns.powi(3) / 3.0;
        let solve = cells * (fitted::CELL_NANOS + fitted::CELL_DEPTH_NANOS * (side_depth + end_depth))
            + columns * fitted::COLUMN_NANOS
            + unknowns * unknowns * fitted::ENTRY_NANOS;
        let nanos = fitted::SETUP_NANOS
            + (row_rules + column_rules) * fitted::RULE_NANOS
            + columns * side_depth * fitted::BLOCK_NANOS
            + products * fitted::PRODUCT_NANOS
            + (solves + 8.0) * solve
            + solves * solves * fitted::RITZ_NANOS;
        let doubles = cells * (5.0 + 2.0 * side_depth)
            + columns * (side_depth * side_depth + 50.0)
            + 3.0 * unknowns * unknowns
            + 6.0 * solves * solves;
        (unknowns <= MOST_UNKNOWNS).then(|| Cost::new(nanos, 10.0 * doubles + 1e5))
    }
}

/// A count, rounded up.
fn small(count: f64) -> u32 {
    rounded_up(count).try_into().unwrap_or(u32::MAX)
}
