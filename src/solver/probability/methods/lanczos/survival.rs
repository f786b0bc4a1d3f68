//! Probabilities by the Lanczos method. One run serves every number of moves.

use std::f64::consts::LN_10;

use super::{Lanczos, projection::Projection, ties::TwinSearch};
use crate::solver::{
    Halt, Job,
    planner::{Algorithm, Estimate},
    probability::{
        grid::Grid,
        space::Component,
        task::{PerMove, SurvivalTask, tolerance},
    },
    scaled::Scaled,
};

impl Algorithm<SurvivalTask> for Lanczos {
    fn estimate(&self, SurvivalTask { walk, moves }: &SurvivalTask) -> Option<Estimate> {
        walk.is_plain().then(|| Projection::estimate(walk, moves))
    }

    fn run(
        &self,
        SurvivalTask { walk, moves }: &SurvivalTask,
        job: &Job,
    ) -> Result<PerMove<Option<Scaled>>, Halt> {
        let is_maze = !walk.has_known_gap();
        let component =
            (walk.needs_search() || is_maze).then(|| Component::around(walk.start, walk, job)).transpose()?;
        let component = component.as_ref();
        let is_possible = |k: u64| component.zip(walk.target).is_none_or(|(c, target)| c.reaches(target, k));
        let possible: Vec<u64> = moves.iter().copied().filter(|&k| is_possible(k)).collect();
        if possible.is_empty() {
            return Ok(moves.iter().map(|_| Some(Scaled::ZERO)).collect());
        }
        let grid = Grid::new(walk, job.isa());
        let twins = component.filter(|_| is_maze).map(|component| TwinSearch::new(walk, &grid, component));
        let mut projection = Projection::for_start(walk, &grid, component, twins.as_ref(), &possible, job)?;
        let after = |&k: &u64| {
            if !is_possible(k) {
                return Ok(Some(Scaled::ZERO));
            }
            let Some(projection) = &mut projection else { return Ok(None) };
            let Some(weights) = projection.weights(k, job)? else { return Ok(None) };
            let (value, error) = projection.read(&weights, k);
            let probability = (projection.unit(walk, k) * value.max(0.0).into()).at_most_one();
            let nine_digits = 1e-9 * probability.log10().map_or(0.0, |log| (-log * LN_10).max(1.0));
            Ok((error < value * tolerance(k).min(nine_digits).min(0.1)).then_some(probability))
        };
        moves.iter().map(after).collect()
    }
}
