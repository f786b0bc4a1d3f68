//! How long a piece lasts, by the spectral method.
//!
//! With P the matrix of one move's probabilities, the mean is (I − P)⁻¹ applied to a grid of ones and
//! read at the start, and the mean square needs one solve more. The rate of decay is the top
//! eigenvalue, which a second resolvent isolates in about a dozen steps.

use std::f64::consts::PI;

use super::{
    Spectral,
    axis::Symmetry::Even,
    krylov::{ProductFunction, ShiftInvert},
    reduced::ReducedWalk,
    resolution::Resolution,
    resolvent::{Discretization, Resolvent},
};
use crate::solver::{
    Cost, Halt, Job,
    planner::{Algorithm, Estimate},
    probability::task::{Lifetime, LifetimeTask},
};

/// The relative error that is promised.
const TOLERANCE: f64 = 1e-9;
/// The precision of the basis. One solve damps the high modes less than a power does.
const PRECISION: f64 = 1e-14;
/// The error that this leaves at most, against the size of the terms of a result.
const ERROR: f64 = 1e-12;
/// The solves that the rate usually takes.
const LIKELY_SOLVES: f64 = 16.0;

impl Algorithm<LifetimeTask> for Spectral {
    fn estimate(&self, LifetimeTask { walk }: &LifetimeTask) -> Option<Estimate> {
        let walk = ReducedWalk::of(walk)?;
        let resolution = resolution(&walk);
        let (moments, rate) = (resolution.cost(&walk, 2.0)?, resolution.cost(&walk, LIKELY_SOLVES)?);
        walk.is_connected().then(|| Cost::new(moments.nanos + rate.nanos, rate.bytes).into())
    }

    fn run(&self, LifetimeTask { walk }: &LifetimeTask, job: &Job) -> Result<Option<Lifetime>, Halt> {
        let Some(walk) = ReducedWalk::of(walk).filter(ReducedWalk::is_connected) else { return Ok(None) };
        let Some(bases) = Discretization::new(&walk, resolution(&walk)) else { return Ok(None) };
        let Some((mean, variance)) = moments(&bases, job)? else { return Ok(None) };
        Ok(log_decay_rate(&bases, job)?.map(|log| Lifetime {
            mean,
            variance,
            decay_rate: log.exp(),
            log_decay_rate: log,
        }))
    }
}

fn resolution(walk: &ReducedWalk) -> Resolution {
    Resolution::new(walk, u64::MAX, PRECISION)
}

fn start(bases: &Discretization, resolvent: &Resolvent) -> ProductFunction {
    ProductFunction { factors: [0, 1].map(|axis| resolvent.axes()[axis].cell(bases.walk.sides[axis].start)) }
}

/// The mean and the variance, unless cancellation leaves too little of them.
fn moments(bases: &Discretization, job: &Job) -> Result<Option<(f64, f64)>, Halt> {
    let choices = f64::from(bases.walk.choices);
    let resolvent =
        bases.resolvent([Even; 2], choices - bases.walk.leaps.len() as f64 + bases.top.gap, job)?;
    let start = start(bases, &resolvent);
    let mut sums = ProductFunction { factors: resolvent.axes().map(|axis| axis.ones(false)) }.coefficients();
    // The first solve gives Σ P(k), and the second Σ (k + 1)·P(k).
    let [(mean, mean_size), (weighted, weighted_size)] = [choices, choices * choices].map(|scale| {
        resolvent.solve(&mut sums);
        (scale * start.dot(&sums), scale * start.dot_magnitude(&sums))
    });
    let variance = 2.0 * weighted - mean - mean * mean;
    let variance_size = 2.0 * weighted_size + mean_size * (1.0 + 2.0 * mean);
    let is_accurate = ERROR * mean_size <= TOLERANCE * mean && ERROR * variance_size <= TOLERANCE * variance;
    Ok(is_accurate.then_some((mean, variance)))
}

/// The natural logarithm of the top eigenvalue of the start's component, unless it does not settle.
fn log_decay_rate(bases: &Discretization, job: &Job) -> Result<Option<f64>, Halt> {
    // The board's top eigenvalue lies about this far below the strip's, so this shift keeps the others apart.
    let drop = bases.top.variance / 2.0 * (PI / f64::from(bases.walk.sides[1].length + 1)).powi(2);
    let resolvent = bases.resolvent([Even; 2], bases.top.value * drop.max(1e-18) / 4.0, job)?;
    let mut process = ShiftInvert::new(&resolvent, bases.top.value, &start(bases, &resolvent), &[]);
    let mut earlier = f64::INFINITY;
    while let Some(sum) = process.refine(0, job)? {
        let log = bases.log_top() + sum.log_rate();
        if process.is_exact() || (log - earlier).abs() <= ERROR * log.abs() {
            return Ok(Some(log));
        }
        earlier = log;
    }
    Ok(None)
}
