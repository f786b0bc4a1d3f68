//! The plain backward sweep with an exponent in every cell, for a target that is too unlikely for a double.
//!
//! Cost: O(k × classes × leaps). The relative error is a few roundings for each move, and 0 means impossible.

use super::chain::MOST_SWEEPS;
use crate::solver::{
    Cost, Halt, Job,
    calibration::legal::wide_averaging::{CLASS_NANOS, LEAP_NANOS},
    planner::{Algorithm, Estimate},
    probability::{
        scaled::Scaled,
        space::{ClassGraph, Fold},
        task::{PerMove, SurvivalTask},
    },
};

/// Replaces each class's probability by the mean of those one move away.
pub struct WideAveraging;

impl Algorithm<SurvivalTask> for WideAveraging {
    fn estimate(&self, task: &SurvivalTask) -> Option<Estimate> {
        let classes = Fold::of(&task.walk).size() as f64;
        let nanos = task.last() as f64 * classes * (CLASS_NANOS + LEAP_NANOS * task.walk.leaps.len() as f64);
        let sweeps = Cost::new(nanos, 2.0 * classes * size_of::<Scaled>() as f64);
        (task.last() <= MOST_SWEEPS).then(|| (ClassGraph::estimate(&task.walk) + sweeps).into())
    }

    fn run(&self, task: &SurvivalTask, job: &Job) -> Result<PerMove<Option<Scaled>>, Halt> {
        let graph = ClassGraph::of(&task.walk, job)?;
        let pull = |mean: &mut Scaled, moves: &[usize], values: &[Scaled]| {
            *mean = moves.iter().map(|&next| values[next]).sum::<Scaled>() / Scaled::from(moves.len() as f64);
        };
        let (mut answers, mut done) = (PerMove::new(), 0);
        let endings = graph.endings(&task.walk, &Scaled::ONE, &Scaled::ZERO);
        graph.sweep(endings, task.last(), job, pull, |probability| {
            if task.moves[answers.len()] == done {
                answers.push(Some(probability.at_most_one()));
            }
            done += 1;
        })?;
        Ok(answers)
    }
}
