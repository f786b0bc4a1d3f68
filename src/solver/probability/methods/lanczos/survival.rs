//! Probabilities by the Lanczos method. One run serves every number of moves.

use super::{Lanczos, projection::Projection};
use crate::solver::{
    Halt, Job,
    probability::{
        algorithm::{Algorithm, Estimate, PerMove, SurvivalTask, tolerance},
        grid::Grid,
        scaled::Scaled,
        space::Component,
    },
};

impl Algorithm<SurvivalTask> for Lanczos {
    fn estimate(&self, SurvivalTask { walk, moves }: &SurvivalTask) -> Option<Estimate> {
        Some(Projection::estimate(walk, moves))
    }

    fn run(
        &self,
        SurvivalTask { walk, moves }: &SurvivalTask,
        job: &Job,
    ) -> Result<PerMove<Option<Scaled>>, Halt> {
        let component = walk.needs_search().then(|| Component::around(walk.start, walk, job)).transpose()?;
        let component = component.as_ref();
        let is_possible = |k: u64| component.zip(walk.target).is_none_or(|(c, target)| c.reaches(target, k));
        let possible: Vec<u64> = moves.iter().copied().filter(|&k| is_possible(k)).collect();
        if possible.is_empty() {
            return Ok(moves.iter().map(|_| Some(Scaled::ZERO)).collect());
        }
        let grid = Grid::new(walk, job.isa());
        let included = |square| component.is_none_or(|component| component.contains(square));
        let mut projection = Projection::of(walk, &grid, included, &possible, job)?;
        let after = |&k: &u64| {
            if !is_possible(k) {
                return Ok(Some(Scaled::ZERO));
            }
            let Some(projection) = &mut projection else { return Ok(None) };
            let Some(weights) = projection.weights(k, job)? else { return Ok(None) };
            let (value, error) = projection.read(&weights, k);
            let is_accurate = error < value * tolerance(k).min(0.1);
            Ok(is_accurate.then(|| (projection.unit(walk, k) * value.into()).at_most_one()))
        };
        moves.iter().map(after).collect()
    }
}
