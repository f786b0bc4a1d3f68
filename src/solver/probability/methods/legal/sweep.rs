//! Makes each move on the vectorised grid, until the walk has mixed.
//!
//! A move replaces each value by the mean of those one move away, so their range never widens (the
//! maximum principle). Once all lie close to the limit, so do all later ones, and the sweeps stop.
//!
//! Cost: O(min(k, n²) × squares × leaps). It only adds and multiplies positive numbers, so the
//! relative error is a few roundings for each move.

use std::{f64::consts::PI, ops::ControlFlow};

use super::{
    chain::{Chain, short_leaps},
    propagator::{Propagator, Visitor},
};
use crate::solver::{
    Cost, Halt, Job, StepLimit,
    calibration::board::conjugate_gradients::DEGREE_NANOS,
    probability::{
        grid::{Grid, Shape},
        scaled::{Scaled, power_of_two, rounded_up},
        space::{Fold, Walk},
        task::{MOST_LEGAL_SWEEPS, tolerance},
    },
};

/// The cells hold probabilities times 2 to this power, which doubles the range below certainty.
const UNIT_BITS: i32 = 1000;
/// The moves between two tests for the limit. It is even, so that each looks at the same squares.
const TEST_INTERVAL: u64 = 32;
/// The relaxation times after which the slowest mode, of relative size 4, has fallen below 5·10⁻¹¹.
const RELAXATIONS: f64 = 26.0;

/// The tuned sweep for a legal walk.
pub struct Averaging;

/// Why the sweeps stopped.
enum Stop {
    /// They reached the number of moves that was asked for.
    Reached,
    /// They reached the limit.
    Mixed,
    /// The walk mixes far more slowly than was forecast.
    GaveUp,
}

impl Propagator for Averaging {
    const RANGE_BITS: i32 = 2 * UNIT_BITS;

    fn estimate(&self, walk: &Walk, moves: &[u64]) -> Option<Cost> {
        let (sweeps, shape) = (forecast(walk, moves), Shape::of(walk));
        let nanos = sweeps as f64 * move_nanos(&shape) + DEGREE_NANOS * Fold::of(walk).size() as f64;
        (sweeps <= MOST_LEGAL_SWEEPS).then(|| shape.setup_cost(3) + Cost::new(nanos, 0.0))
    }

    fn run(&self, chain: &Chain, moves: &[u64], job: &Job, visit: &mut Visitor) -> Result<(), Halt> {
        let (walk, unit) = (chain.walk, power_of_two(UNIT_BITS));
        let (grid, expected) = (Grid::new(walk, job.isa()), forecast(walk, moves));
        let mut shares = grid.filled(|square| f64::from(walk.degree(square).max(1)).recip());
        let mut values = grid.filled(|square| if square == chain.target { unit } else { 0.0 });
        grid.refresh_halo(&mut shares);
        grid.refresh_halo(&mut values);
        let has_mixed = |values: &[f64], done: u64| {
            // Half of the promised error is left for rounding, and so are nine digits.
            let (limit, allowed) = (chain.limit() * unit, (tolerance(done) / 2.0).min(3e-10));
            chain.even_squares().all(|square| (values[grid.index(square)] / limit - 1.0).abs() <= allowed)
        };

        let (step, most) =
            (Cost::new(move_nanos(&Shape::of(walk)), 0.0), MOST_LEGAL_SWEEPS.min(4 * expected));
        let (mut sums, mut done, mut steps) = (grid.zeros(), 0, StepLimit { paid: expected, most, step });
        for (point, &k) in moves.iter().enumerate() {
            job.checkpoint()?;
            let outcome = grid.repeat(2.0, job, |parallelism| {
                if done == k {
                    return ControlFlow::Break(Ok(Stop::Reached));
                } else if done % TEST_INTERVAL == 0 && has_mixed(&values, done) {
                    return ControlFlow::Break(Ok(Stop::Mixed));
                }
                match steps.allows_more(done, job) {
                    Ok(true) => {}
                    stopped => return ControlFlow::Break(stopped.map(|_| Stop::GaveUp)),
                }
                grid.sweep(&values, &mut sums, parallelism);
                grid.update(&mut sums, [&shares], parallelism, |sum, [share]| (sum * share, 0.0));
                std::mem::swap(&mut values, &mut sums);
                done += 1;
                ControlFlow::Continue((done, expected.max(done)))
            })??;
            match outcome {
                Stop::Reached => {
                    visit(k, &|square| Scaled::from(values[grid.index(square)]).shifted((-UNIT_BITS).into()));
                }
                Stop::Mixed => {
                    for &later in &moves[point..] {
                        visit(later, &|square| chain.limit_from(square, later).into());
                    }
                    break;
                }
                Stop::GaveUp => break,
            }
        }
        Ok(())
    }
}

/// The time of one move: a sweep that adds, and a pass that divides by the degrees.
fn move_nanos(shape: &Shape) -> f64 {
    shape.sweep_nanos() + shape.pass_nanos()
}

/// The likely number of sweeps: all the moves, or those that mix the walk. Nothing forecasts a maze.
fn forecast(walk: &Walk, moves: &[u64]) -> u64 {
    let last = moves[moves.len() - 1];
    let Some(longest) = short_leaps(walk).map(|leap| leap.down.pow(2) + leap.right.pow(2)).max() else {
        return last;
    };
    let spread: i32 = short_leaps(walk).map(|leap| leap.right.pow(2)).sum();
    let variance = f64::from(spread) / walk.leaps.len() as f64;
    // Heat evens out along the board in the first time. A long leap needs the second to fill its gaps.
    let relaxation = 2.0 * (f64::from(walk.board.width()) / PI).powi(2) / variance + f64::from(longest);
    last.min(rounded_up(RELAXATIONS * relaxation).saturating_add(TEST_INTERVAL))
}
