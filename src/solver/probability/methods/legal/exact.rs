//! The probability of a legal walk as a fraction.
//!
//! With L the least common multiple of the degrees, L·P is a matrix of integers. So the probability
//! is an entry of its k-th power, over Lᵏ.

use std::f64::consts::LOG10_2;

use num_integer::lcm;

use crate::{
    domain::{
        Leap, Square,
        big::{Natural, prelude::*},
    },
    solver::{
        Cost, Halt, Job,
        arithmetic::{Arithmetic, CountSize, Exact},
        big,
        calibration::board::overhead,
        planner::{Algorithm, Estimate},
        probability::{
            fraction::Fraction,
            methods::{
                exact_count::{bounds, jump, jump_cost},
                inspection::Inspection,
            },
            space::{ClassGraph, Fold, Walk},
            task::FractionTask,
        },
        recurrence::Bounds,
    },
};

impl Algorithm<FractionTask> for Inspection {
    fn estimate(&self, task: &FractionTask) -> Option<Estimate> {
        task.walk.feasibility().after(task.moves).map(|_| Cost::new(overhead::TRIVIAL_NANOS, 0.0).into())
    }

    fn run(&self, task: &FractionTask, _: &Job) -> Result<Option<Fraction>, Halt> {
        Ok(task.walk.feasibility().after(task.moves).map(|known| Fraction::whole((!known.is_zero()).into())))
    }
}

/// Makes every move. Cost: O(k² × classes × leaps) additions of words.
pub struct FractionSweep;

impl Algorithm<FractionTask> for FractionSweep {
    fn estimate(&self, task: &FractionTask) -> Option<Estimate> {
        let bounds = numerator_bounds(&task.walk);
        Some((sweep_cost(&task.walk, &bounds, task.moves) + fraction_cost(task, &bounds)).into())
    }

    fn run(&self, task: &FractionTask, job: &Job) -> Result<Option<Fraction>, Halt> {
        let graph = ClassGraph::of(&task.walk, job)?;
        let numerator = sweep(&task.walk, &graph, task.moves, job, |_| ())?;
        reduced(numerator, common_multiple(&graph), task.moves, job).map(Some)
    }
}

/// Finds the linear recurrence of the numerators from their first terms, and jumps along it.
pub struct FractionJump;

impl Algorithm<FractionTask> for FractionJump {
    fn estimate(&self, task: &FractionTask) -> Option<Estimate> {
        let bounds = numerator_bounds(&task.walk);
        Some((jump_cost(&task.walk, &bounds, task.moves, sweep_cost)? + fraction_cost(task, &bounds)).into())
    }

    fn run(&self, task: &FractionTask, job: &Job) -> Result<Option<Fraction>, Halt> {
        let graph = ClassGraph::of(&task.walk, job)?;
        let numerator =
            jump(&graph, task.moves, job, |last, each| sweep(&task.walk, &graph, last, job, each))?;
        reduced(numerator, common_multiple(&graph), task.moves, job).map(Some)
    }
}

/// L. A piece has at most 64 leaps, so it is below 2^90.
fn common_multiple(graph: &ClassGraph) -> u128 {
    graph.graph.rows().map(|moves| moves.len() as u128).fold(1, lcm)
}

/// A multiple of L, found without a search: that of the degrees on the whole board.
///
/// A leap is legal from a rectangle of squares, so one square of each rectangle that the edges of
/// those cut out has every degree. By symmetry, the top left quarter has them all.
fn board_multiple(walk: &Walk) -> u128 {
    let cuts = |side: u32, step: fn(&Leap) -> i32| {
        let steps = walk.leaps.iter().map(|leap| step(leap).unsigned_abs());
        let mut cuts: Vec<u32> = steps.map(|step| step.min(side - step)).chain([0]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        cuts
    };
    let rows = cuts(walk.board.height(), |leap| leap.down);
    let columns = cuts(walk.board.width(), |leap| leap.right);
    let squares = rows.iter().flat_map(|&row| columns.iter().map(move |&column| Square { row, column }));
    squares.map(|square| walk.degree(square).max(1).into()).fold(1, lcm)
}

/// How large the numerators and their recurrence can be. No eigenvalue of L·P exceeds L.
fn numerator_bounds(walk: &Walk) -> Bounds {
    let (plain, multiple) = (bounds(walk), board_multiple(walk) as f64);
    Bounds {
        coefficient_bits: plain.order as f64 * (1.0 + multiple).log2(),
        bits_per_term: multiple.log2(),
        ..plain
    }
}

fn sweep_cost(walk: &Walk, bounds: &Bounds, moves: u64) -> Cost {
    let (classes, moves) = (Fold::of(walk).size() as f64, moves as f64);
    // The product with L/degree takes about what two more terms would.
    let each = CountSize::Bits(bounds.term_bits(moves / 2.0)).sum_nanos(walk.leaps.len() as f64 + 2.0);
    let bytes = 4.0 * (classes + 1.0) * big::bytes(bounds.term_bits(moves));
    ClassGraph::estimate(walk) + Cost::new(moves * classes * each, bytes)
}

/// The cost of [`reduced`], and of the fraction's decimal form if that is wanted.
fn fraction_cost(task: &FractionTask, bounds: &Bounds) -> Cost {
    let bits = bounds.term_bits(task.moves as f64);
    let mut cost =
        big::multiply_cost(bits, bits) * 2.0 + Cost::new(overhead::ANSWER_NANOS, 4.0 * big::bytes(bits));
    if task.in_decimal {
        cost = cost + big::decimal_cost(bits) * 2.0;
        cost.answer_bytes = 2.0 * bits * LOG10_2;
    }
    cost
}

/// The numerator over L^`moves`. `each` is shown that of every number of moves up to `moves`.
fn sweep(
    walk: &Walk,
    graph: &ClassGraph,
    moves: u64,
    job: &Job,
    each: impl FnMut(&Natural),
) -> Result<Natural, Halt> {
    let multiple = common_multiple(graph);
    let weights: Vec<Natural> =
        (1..=walk.leaps.len() as u128).map(|degree| (multiple / degree).into()).collect();
    let pull = |numerator: &mut Natural, moves: crate::solver::graph::Targets, numerators: &[Natural]| {
        *numerator = &weights[moves.len() - 1] * Exact.sum(moves.map(|next| &numerators[next]));
    };
    graph.sweep(graph.endings(walk, &Natural::ONE, &Natural::ZERO), moves, job, pull, each)
}

/// `numerator` over `base`^`power` in lowest terms, one prime of the base at a time.
fn reduced(numerator: Natural, mut base: u128, power: u64, job: &Job) -> Result<Fraction, Halt> {
    let mut fraction = Fraction { numerator, denominator: Natural::ONE };
    for prime in 2_u32.. {
        if base == 1 {
            break;
        }
        let mut factor = 1;
        while base.is_multiple_of(prime.into()) {
            (base, factor) = (base / u128::from(prime), factor * prime);
        }
        if factor > 1 {
            let Fraction { numerator, denominator } =
                Fraction::over_power(&fraction.numerator, factor, power, job)?;
            fraction =
                Fraction { numerator, denominator: big::multiply(&fraction.denominator, &denominator, job)? };
        }
    }
    Ok(fraction)
}
