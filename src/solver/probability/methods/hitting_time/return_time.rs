//! The time to return to the start, by Kac's formula: the sum of the degrees in the start's component,
//! over the start's own.
//!
//! It is exact. On an empty board it takes no time at any size, and on any other it takes one search.

use crate::solver::{
    Halt, Job,
    planner::{Algorithm, Estimate},
    probability::{
        fraction::Fraction,
        space::{Component, Fold, Residues},
        task::{ArrivalTask, HittingTime},
    },
};

/// Applies where the target is the start, which has a move.
pub struct ReturnTime;

impl Algorithm<ArrivalTask> for ReturnTime {
    fn estimate(&self, ArrivalTask { walk, target, .. }: &ArrivalTask) -> Option<Estimate> {
        let search = || Component::estimate_with_pass(walk);
        (*target == walk.start).then(|| Residues::of(walk).map_or_else(search, Residues::estimate).into())
    }

    fn run(&self, ArrivalTask { walk, .. }: &ArrivalTask, job: &Job) -> Result<Option<HittingTime>, Halt> {
        let volume = if let Some(residues) = Residues::of(walk) {
            let component = residues.component(walk.start, job)?;
            component.volume(|square| component.contains(square), job)?
        } else {
            let (component, fold) = (Component::around(walk.start, walk, job)?, Fold::of(walk));
            let degrees = |square| u128::from(fold.orbit_size(square)) * u128::from(walk.degree(square));
            let squares = fold.squares().filter(|&square| component.contains(square));
            squares.map(|square| job.checkpoint().map(|()| degrees(square))).sum::<Result<_, _>>()?
        };
        Ok(Some(HittingTime::Exact(Fraction::reduced(volume.into(), walk.degree(walk.start).into()))))
    }
}
