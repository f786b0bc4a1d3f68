//! Answers that follow from the leaps alone, such as those for a start that has no move.
//!
//! They are exact, and take no time at any size.

use crate::solver::{
    Cost, Halt, Job,
    calibration::board::overhead,
    planner::{Algorithm, Estimate},
    probability::{
        fraction::Fraction,
        task::{ArrivalTask, ExactLifetimeTask, HittingTime, Lifetime, LifetimeTask},
    },
};

/// Answers without a look at the board's squares.
pub struct Inspection;

impl Algorithm<LifetimeTask> for Inspection {
    fn estimate(&self, LifetimeTask { walk }: &LifetimeTask) -> Option<Estimate> {
        (!walk.can_move_from(walk.start)).then(|| Cost::new(overhead::TRIVIAL_NANOS, 0.0).into())
    }

    fn run(&self, _: &LifetimeTask, _: &Job) -> Result<Option<Lifetime>, Halt> {
        Ok(Some(Lifetime { mean: 1.0, variance: 0.0, decay_rate: 0.0, log_decay_rate: f64::NEG_INFINITY }))
    }
}

impl Algorithm<ExactLifetimeTask> for Inspection {
    fn estimate(&self, ExactLifetimeTask { walk }: &ExactLifetimeTask) -> Option<Estimate> {
        (!walk.can_move_from(walk.start)).then(|| Cost::default().into())
    }

    fn run(&self, _: &ExactLifetimeTask, _: &Job) -> Result<Fraction, Halt> {
        Ok(Fraction::whole(1))
    }
}

impl Algorithm<ArrivalTask> for Inspection {
    fn estimate(&self, task: &ArrivalTask) -> Option<Estimate> {
        task.walk.feasibility().is_impossible().then(|| Cost::default().into())
    }

    fn run(&self, _: &ArrivalTask, _: &Job) -> Result<Option<HittingTime>, Halt> {
        Ok(Some(HittingTime::Never))
    }
}
