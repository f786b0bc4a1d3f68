//! The exact number of walks, and the probability as a fraction.
//!
//! Both algorithms work on the classes of mirror-image squares, in big integers.

use std::f64::consts::LOG10_2;

use crate::{
    domain::big::{Integer, Natural, prelude::*},
    solver::{
        Cost, Halt, Job, big,
        calibration::board::{
            exact_count::{ADDITION_NANOS, WORD_NANOS},
            overhead,
        },
        planner::{Algorithm, Estimate},
        probability::{
            fraction::{Fraction, rounded},
            space::{ClassGraph, Fold, Walk},
            task::{CountTask, ExactCount},
        },
        recurrence::{Bounds, Recurrence},
    },
};

/// The highest order of a recurrence that is ever sought.
pub(super) const HIGHEST_ORDER: u64 = 4000;

/// Makes every move. Cost: O(k² × classes × leaps) additions of words.
pub struct BigSweep;

impl Algorithm<CountTask> for BigSweep {
    fn estimate(&self, task: &CountTask) -> Option<Estimate> {
        let bounds = bounds(&task.walk);
        Some(with_fraction(task, &bounds, sweep_cost(&task.walk, &bounds, task.moves)).into())
    }

    fn run(&self, task: &CountTask, job: &Job) -> Result<Option<ExactCount>, Halt> {
        let walks = sweep(&task.walk, &ClassGraph::of(&task.walk, job)?, task.moves, job, |_| ())?;
        share_of_all(task, walks, job).map(Some)
    }
}

/// Sweeps only far enough to find the linear recurrence of the counts, and then jumps along it.
///
/// By the Cayley–Hamilton theorem, its order is at most the number of classes, and twice that many
/// terms determine it. Cost of the jump: O(classes × k log k).
pub struct RecurrenceJump;

impl Algorithm<CountTask> for RecurrenceJump {
    fn estimate(&self, task: &CountTask) -> Option<Estimate> {
        let bounds = bounds(&task.walk);
        Some(with_fraction(task, &bounds, jump_cost(&task.walk, &bounds, task.moves, sweep_cost)?).into())
    }

    fn run(&self, task: &CountTask, job: &Job) -> Result<Option<ExactCount>, Halt> {
        let graph = ClassGraph::of(&task.walk, job)?;
        let walks = jump(&graph, task.moves, job, |last, each| sweep(&task.walk, &graph, last, job, each))?;
        share_of_all(task, walks, job).map(Some)
    }
}

/// The cost of [`jump`], unless the order may be too high, or its sweep would reach `moves` anyway.
pub(super) fn jump_cost(
    walk: &Walk,
    bounds: &Bounds,
    moves: u64,
    sweep_cost: fn(&Walk, &Bounds, u64) -> Cost,
) -> Option<Cost> {
    let classes = Fold::of(walk).size();
    (classes <= HIGHEST_ORDER && 2 * classes < moves)
        .then(|| sweep_cost(walk, bounds, 2 * classes) + bounds.shortest_cost() + bounds.term_cost(moves))
}

/// Term `moves` of a sequence on `graph`, by the recurrence of its first terms. `sweep` is given the
/// index of the last term that is needed, and a function to show each term to.
pub(super) fn jump(
    graph: &ClassGraph,
    moves: u64,
    job: &Job,
    sweep: impl FnOnce(u64, &mut dyn FnMut(&Natural)) -> Result<Natural, Halt>,
) -> Result<Natural, Halt> {
    let mut terms = Vec::new();
    sweep(2 * graph.squares.len() as u64, &mut |term| terms.push(Integer::from(term)))?;
    Ok(Recurrence::shortest(&terms, job)?.term(moves, job)?.unsigned_abs())
}

/// How large the counts and their recurrence can be.
pub(super) fn bounds(walk: &Walk) -> Bounds {
    let (classes, leaps) = (Fold::of(walk).size(), walk.leaps.len() as f64);
    Bounds {
        order: classes.try_into().unwrap_or(usize::MAX),
        stride: if walk.is_bipartite_when_folded() { 2 } else { 1 },
        // The mean square of the recurrence's roots is at most the number of leaps.
        coefficient_bits: classes as f64 * (1.0 + leaps.sqrt()).log2(),
        bits_per_term: walk.growth().max(1.0).log2(),
        spare_bits: 16.0 + (classes as f64).log2(),
    }
}

fn sweep_cost(walk: &Walk, bounds: &Bounds, moves: u64) -> Cost {
    let (classes, bits) = (Fold::of(walk).size() as f64, bounds.term_bits(moves as f64));
    let additions = moves as f64 * classes * (walk.leaps.len() as f64 + 1.0);
    let nanos = additions * (ADDITION_NANOS + WORD_NANOS * big::words(bits / 2.0));
    ClassGraph::estimate(walk) + Cost::new(nanos, 4.0 * classes * big::bytes(bits))
}

/// Adds to the cost of `counting` that of the fraction, and of its decimal form if that is wanted.
fn with_fraction(task: &CountTask, bounds: &Bounds, counting: Cost) -> Cost {
    let numerator_bits = bounds.term_bits(task.moves as f64);
    let denominator_bits = task.moves as f64 * f64::from(task.walk.choices).log2();
    let mut cost = counting + Cost::new(overhead::ANSWER_NANOS, 3.0 * big::bytes(denominator_bits));
    if !task.walk.choices.is_power_of_two() {
        cost = cost + big::multiply_cost(denominator_bits / 2.0, denominator_bits / 2.0) * 2.0;
    }
    if task.in_decimal {
        cost = cost + big::decimal_cost(numerator_bits) * 2.0 + big::decimal_cost(denominator_bits);
        cost.answer_bytes = (2.0 * numerator_bits + denominator_bits) * LOG10_2 + 512.0;
    }
    cost
}

fn share_of_all(task: &CountTask, walks: Natural, job: &Job) -> Result<ExactCount, Halt> {
    let fraction = Fraction::over_power(&walks, task.walk.choices, task.moves, job)?;
    Ok(ExactCount { probability: task.walk.probability_of(rounded(&walks), task.moves), walks, fraction })
}

/// The count after `moves` moves. `each` is shown every count up to it, from that of no moves.
fn sweep(
    walk: &Walk,
    graph: &ClassGraph,
    moves: u64,
    job: &Job,
    each: impl FnMut(&Natural),
) -> Result<Natural, Halt> {
    let pull = |count: &mut Natural, moves: crate::solver::graph::Targets, counts: &[Natural]| {
        let mut terms = moves.map(|next| &counts[next]);
        // Copying into the old count reuses its memory.
        count.clone_from(terms.next().unwrap_or(&Natural::ZERO));
        terms.for_each(|term| *count += term);
    };
    graph.sweep(graph.endings(walk, &Natural::ONE, &Natural::ZERO), moves, job, pull, each)
}
