//! The time to reach another square, by conjugate gradients on the whole board.
//!
//! It takes a leaper on a board with no blocked square. Cost: about 4n sweeps for a knight.

use std::ops::ControlFlow;

use super::RESIDUAL;
use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job, StepLimit,
        calibration::board::conjugate_gradients::DEGREE_NANOS,
        planner::{Algorithm, Estimate},
        probability::{
            grid::{Grid, Shape},
            space::{Component, Fold, Walk},
            task::{ArrivalTask, HittingTime},
        },
        scaled::rounded_up,
    },
};

/// Conjugate gradients with no preconditioner.
pub struct ConjugateGradients;

impl ConjugateGradients {
    /// The likely number of iterations, and the time of each.
    fn forecast(walk: &Walk) -> (f64, f64) {
        let (shape, size) = (Shape::of(walk), Fold::of(walk).size() as f64);
        // The condition number grows as the square of the board's width, measured in typical moves.
        let across = f64::from(walk.board.width()) / walk.variance().sqrt();
        let maze = if walk.is_well_connected() { 0.0 } else { 4.0 * size.sqrt() };
        ((7.5 * across + maze + 5.0).min(size + 5.0), shape.sweep_nanos() + 4.0 * shape.pass_nanos())
    }

    /// The plan pays for three times the forecast. Without rounding, one iteration for each unknown
    /// would do, so it gives up at some multiple of that.
    fn limit(walk: &Walk) -> StepLimit {
        let (iterations, each) = Self::forecast(walk);
        let most = Fold::of(walk).size().saturating_mul(10) + 100;
        StepLimit { paid: rounded_up(3.0 * iterations), most, step: Cost::new(each, 0.0) }
    }
}

impl Algorithm<ArrivalTask> for ConjugateGradients {
    fn estimate(&self, ArrivalTask { walk, target, exact }: &ArrivalTask) -> Option<Estimate> {
        (!exact && *target != walk.start && walk.is_plain()).then(|| {
            let (iterations, each) = Self::forecast(walk);
            let solving = Cost::new(iterations * each + DEGREE_NANOS * Fold::of(walk).size() as f64, 0.0);
            (search_cost(walk) + Shape::of(walk).setup_cost(5) + solving).into()
        })
    }

    fn run(&self, task: &ArrivalTask, job: &Job) -> Result<Option<HittingTime>, Halt> {
        let (walk, component) = (&task.walk, search(task, job)?);
        let is_connected = |square: Square| component.as_ref().is_none_or(|c| c.contains(square));
        if !is_connected(walk.start) {
            return Ok(Some(HittingTime::Never));
        }
        let (grid, mut limit) = (Grid::new(walk, job.isa()), Self::limit(walk));
        // A square whose time is not an unknown of the system is marked by a degree of 0.
        let is_unknown = |square| square != task.target && is_connected(square);
        let mut degrees =
            grid.filled(|square| if is_unknown(square) { walk.degree(square).into() } else { 0.0 });
        grid.refresh_halo(&mut degrees);
        let (weights, start) = (grid.weights(), grid.index(walk.start));
        // `image` is the Laplacian times `direction`. Of the solution, only the start's cell is kept.
        let [mut residual, mut direction, mut image] = [grid.zeros(), grid.zeros(), grid.zeros()];
        residual.copy_from_slice(&degrees);
        let (mut time, mut iterations, mut step, mut previous) = (0.0, 0, 0.0, f64::INFINITY);
        grid.repeat(5.0, job, |parallelism| {
            let squared_norm =
                grid.update(&mut residual, [&image, &weights], parallelism, move |r, [image, weight]| {
                    let r = r - step * image;
                    (r, weight * r * r)
                });
            if squared_norm <= RESIDUAL * RESIDUAL {
                return ControlFlow::Break(Ok(Some(HittingTime::Rounded(time))));
            }
            match limit.allows_more(iterations, job) {
                Ok(true) => {}
                stopped => return ControlFlow::Break(stopped.map(|_| None)),
            }
            let momentum = squared_norm / previous;
            grid.update(&mut direction, [&residual], parallelism, move |p, [r]| (r + momentum * p, 0.0));
            grid.sweep(&direction, &mut image, parallelism);
            let others = [&*direction, &*degrees, &*weights];
            let curvature = grid.update(&mut image, others, parallelism, |around, [p, degree, weight]| {
                let image = if degree > 0.0 { degree * p - around } else { 0.0 };
                (image, weight * p * image)
            });
            (step, previous, iterations) = (squared_norm / curvature, squared_norm, iterations + 1);
            time += step * direction[start];
            ControlFlow::Continue((3 * iterations, limit.paid.max(3 * iterations)))
        })?
    }
}

/// The target's component, unless that is known to be the whole board.
fn search(ArrivalTask { walk, target, .. }: &ArrivalTask, job: &Job) -> Result<Option<Component>, Halt> {
    (!walk.is_connected()).then(|| Component::around(*target, walk, job)).transpose()
}

/// What [`search`] takes, with a pass over the squares that it finds.
fn search_cost(walk: &Walk) -> Cost {
    if walk.is_connected() { Cost::default() } else { Component::estimate_with_pass(walk) }
}
