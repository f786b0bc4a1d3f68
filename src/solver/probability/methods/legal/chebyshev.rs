//! Expands Pᵏ in Chebyshev polynomials, for a leaper on an empty board.
//!
//! xᵏ is the mean of Tⱼ(x), where j is how far k steps of ±1 lead from 0. That is hardly ever more than
//! 9√k, and each Tⱼ(P)·e takes one sweep. The sweeps go no further than the forecast mixing time needs:
//! if the walk has mixed by then, its limit gives every later k.
//!
//! Cost: O(min(√k, n) × squares × leaps). The terms that are left out have a proved bound. Those that are
//! kept cancel, so a result is withheld where an estimate of their rounding is too large.

use std::{f64::consts::TAU, ops::ControlFlow};

use super::chain::{Chain, mixing_forecast, mixing_tolerance};
use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job,
        calibration::{
            board::conjugate_gradients::DEGREE_NANOS,
            legal::chebyshev::{EDGE_NANOS, TERM_NANOS},
        },
        planner::{Algorithm, Estimate},
        probability::{
            grid::{Cells, Grid, Shape},
            probability_grid::ProbabilityGrid,
            space::{Fold, Margin, Residues, Walk},
            task::{GridTask, MOST_LEGAL_SWEEPS, PerMove, SurvivalTask, tolerance},
        },
        scaled::{Scaled, rounded_up},
    },
};

/// The relative error that the terms which are left out may cause.
const TRUNCATION: f64 = 2e-11;
/// The factor of safety in the estimate of rounding.
const ROUNDING: f64 = 8.0 * f64::EPSILON;
/// The most moves whose rounding, about k^¾ units, leaves nine digits.
const MOST_MOVES: u64 = 20_000_000;
/// Further than this into [the tail](Walk::tail_depth), a probability may be beyond a double's range.
const DEEPEST: f64 = 250.0;
/// Underflow may have spoilt a probability below this.
const LEAST_PROBABILITY: f64 = 1e-250;

/// The sweep that covers k moves in about 9√k steps.
pub struct Chebyshev;

impl Algorithm<SurvivalTask> for Chebyshev {
    fn estimate(&self, task @ SurvivalTask { walk, moves }: &SurvivalTask) -> Option<Estimate> {
        let expansion = Expansion::new(walk, task.last(), false)?;
        let points = moves.partition_point(|&k| k <= expansion.moves) as f64;
        let cost = expansion.cost() + Cost::new(TERM_NANOS * points * expansion.degree as f64, 0.0);
        Some(Estimate { cost, doubtful: walk.tail_depth(moves[0]) > DEEPEST })
    }

    fn run(
        &self,
        task @ SurvivalTask { walk, moves }: &SurvivalTask,
        job: &Job,
    ) -> Result<PerMove<Option<Scaled>>, Halt> {
        let expansion = Expansion::new(walk, task.last(), false).expect("it was estimated");
        let (chain, terms) = (Chain::periodic(walk, expansion.residues, job)?, expansion.run(job)?);
        let distance = expansion.is_whole.then(|| chain.distance_from_limit(|square| terms.sum_from(square)));
        let after = |&k: &u64| {
            job.checkpoint()?;
            Ok(if !chain.may_lead_from(walk.start, k) {
                Some(Scaled::ZERO)
            } else if k > expansion.moves {
                distance.is_some_and(|distance| distance <= mixing_tolerance(k)).then(|| chain.limit.into())
            } else {
                probability(walk, k, &terms.at_start).map(|found| Scaled::from(found).at_most_one())
            })
        };
        moves.iter().map(after).collect()
    }
}

/// A cell is promised to 10⁻⁹ of the largest, which is at least the mean that [`Expansion`] plans for.
impl Algorithm<GridTask> for Chebyshev {
    fn estimate(&self, GridTask { walk, moves, .. }: &GridTask) -> Option<Estimate> {
        Some((Expansion::new(walk, *moves, true)?.cost() + Chain::distribution_cost(walk)).into())
    }

    fn run(
        &self,
        &GridTask { board, ref walk, moves, .. }: &GridTask,
        job: &Job,
    ) -> Result<Option<ProbabilityGrid>, Halt> {
        let expansion = Expansion::new(walk, moves, true).expect("it was estimated");
        let (chain, terms) = (Chain::periodic(walk, expansion.residues, job)?, expansion.run(job)?);
        let from = |square| terms.sum_from(square);
        Ok(if moves == expansion.moves {
            Some(chain.distribution(board, from))
        } else {
            let has_mixed = chain.distance_from_limit(from) <= mixing_tolerance(moves);
            has_mixed.then(|| chain.distribution(board, |at| chain.limit_from(at, moves)))
        })
    }
}

/// How far to expand, and on which board.
struct Expansion<'a> {
    /// The walk, on a window if only the start's terms are needed.
    walk: Walk,
    residues: Residues<'a>,
    /// The most moves that the terms serve.
    moves: u64,
    /// The last j.
    degree: u64,
    /// Whether to add up the terms for `moves` on every square.
    is_whole: bool,
}

/// The terms Tⱼ(P)·e.
struct Terms {
    /// Their values on the start.
    at_start: Vec<f64>,
    grid: Grid,
    /// Their weighted sum, or zeros if the expansion is not whole.
    sum: Cells,
}

impl Terms {
    fn sum_from(&self, square: Square) -> f64 {
        self.sum[self.grid.index(square)]
    }
}

impl<'a> Expansion<'a> {
    /// The expansion for up to `last` moves, from the start or from `every_square`, if it saves sweeps.
    fn new(walk: &'a Walk, last: u64, every_square: bool) -> Option<Self> {
        let residues = Residues::of(walk)?;
        let moves = mixing_forecast(walk).map_or(last, |mixed| last.min(mixed));
        // Dividing by any other number of leaps errs the same way at every move.
        let most = if walk.leaps.len().is_power_of_two() { MOST_MOVES } else { MOST_LEGAL_SWEEPS };
        // The target's probability is seldom below that of a bell curve, or of an even spread over the board.
        let (k, leaps) = (moves as f64, walk.leaps.len() as f64);
        let spread = (TAU * walk.variance() * k).min(walk.board.area() as f64) * leaps / 2.0;
        let rarity = (spread * truncation_factor(walk) / TRUNCATION).ln() + 1.2 * walk.tail_depth(moves);
        let degree = rounded_up((2.0 * k * rarity).sqrt());
        let is_whole = every_square || moves < last;
        (moves <= most && (1..moves / 2).contains(&degree)).then(|| {
            // A polynomial of this degree in P sees no further than so many moves do.
            let walk = if is_whole { walk.clone() } else { walk.clone().windowed(degree, Margin::Whole) };
            Self { walk, residues, moves, degree, is_whole }
        })
    }

    fn cost(&self) -> Cost {
        let (shape, fold, (rows, columns)) =
            (Shape::of(&self.walk), Fold::of(&self.walk), self.walk.longest_steps());
        let border =
            2.0 * (f64::from(rows) * f64::from(fold.columns()) + f64::from(columns) * f64::from(fold.rows()));
        let border = border.min(fold.size() as f64);
        let summing = if self.is_whole { shape.pass_nanos() / 2.0 } else { 0.0 };
        let sweeps =
            Cost::new(shape.sweep_nanos() + summing + EDGE_NANOS * border, 32.0) * self.degree as f64;
        let degrees = Cost::new(DEGREE_NANOS * fold.size() as f64, 48.0 * border);
        self.residues.estimate() + shape.setup_cost(3) + degrees + sweeps
    }

    /// Follows the recurrence Tⱼ₊₁ = 2P·Tⱼ − Tⱼ₋₁.
    fn run(&self, job: &Job) -> Result<Terms, Halt> {
        let (walk, leaps) = (&self.walk, self.walk.leaps.len() as f64);
        let (grid, mut weights) = (Grid::new(walk, job.isa()), weights(self.moves, self.degree).into_iter());
        // A sweep divides by all the leaps. These cells have only a share of them, and are corrected.
        let shares = grid.filled(|square| walk.move_divisor(square) / leaps);
        let border: Vec<(usize, f64)> =
            shares.iter().copied().enumerate().filter(|&(_, share)| 0.0 < share && share < 1.0).collect();
        drop(shares);

        let (mut earlier, mut term, mut sum) = (grid.zeros(), grid.endings(walk, |_| true), grid.zeros());
        grid.refresh_halo(&mut term);
        let (start, mut at_start) = (grid.index(walk.start), Vec::new());
        grid.repeat(2.0, job, |parallelism| {
            let j = at_start.len() as u64;
            at_start.push(term[start]);
            if let Some(weight) = (self.is_whole && j % 2 == self.moves % 2).then(|| weights.next()).flatten()
            {
                grid.update(&mut sum, [&term], parallelism, move |sum, [term]| (sum + weight * term, 0.0));
            }
            if j == self.degree {
                return ControlFlow::Break(());
            }
            for &(cell, share) in &border {
                earlier[cell] *= share;
            }
            // T₁ is P·T₀.
            grid.blend(&term, if j == 0 { 1.0 } else { 2.0 } / leaps, &mut earlier, -1.0, parallelism);
            for &(cell, share) in &border {
                earlier[cell] /= share;
            }
            grid.refresh_halo(&mut earlier);
            std::mem::swap(&mut earlier, &mut term);
            ControlFlow::Continue((j, self.degree))
        })?;
        Ok(Terms { at_start, grid, sum })
    }
}

/// The weights in xᵏ of the Tⱼ up to `degree`, for the j that are odd or even as k is. They are binomial.
fn weights(k: u64, degree: u64) -> Vec<f64> {
    let mut binomial = 1.0;
    let weight = |j: u64| {
        let weight = if j == 0 { binomial } else { 2.0 * binomial };
        binomial *= (k - j) as f64 / (k + j + 2) as f64;
        weight
    };
    let weights: Vec<f64> = (k % 2..=degree.min(k)).step_by(2).map(weight).collect();
    let total: f64 = weights.iter().rev().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}

/// The terms past degree m add up to at most this times exp(−m²/2k). Hoeffding's inequality bounds their
/// weights, and no entry of Tⱼ(P) exceeds the root of the ratio of two degrees.
fn truncation_factor(walk: &Walk) -> f64 {
    2.0 * (walk.leaps.len() as f64).sqrt()
}

/// The probability after `moves` moves, from the `terms` on the start, if its error is small enough.
fn probability(walk: &Walk, moves: u64, terms: &[f64]) -> Option<f64> {
    let (k, degree) = (moves as f64, terms.len() as u64 - 1);
    let terms = terms.iter().enumerate().skip(usize::from(moves % 2 == 1)).step_by(2);
    let (mut sum, mut noise) = (0.0, 0.0);
    for ((j, term), weight) in terms.zip(weights(moves, degree)) {
        sum += weight * term;
        // Roundings add up as a random walk does, so j sweeps leave about √j of them.
        noise += weight * term.abs() * (j as f64).sqrt();
    }
    let left_out = if degree >= moves {
        0.0
    } else {
        truncation_factor(walk) * (-(degree as f64).powi(2) / (2.0 * k)).exp()
    };
    let error = (left_out + ROUNDING * noise) / sum + ROUNDING * k.powf(0.75);
    (sum >= LEAST_PROBABILITY && error <= tolerance(moves).min(1e-9)).then_some(sum)
}
