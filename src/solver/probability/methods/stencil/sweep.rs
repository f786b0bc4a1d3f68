//! The stencil's general case: one grid, swept once for each move.
//!
//! All the cells share one scale, so a probability that lies too far below the rest of the grid is
//! withheld. That happens only to a distant target, or in a long corridor between blocked squares.

use super::sweeper::Sweeper;
use crate::solver::{
    Cost, Halt, Job,
    planner::{Algorithm, Estimate},
    probability::{
        grid::Shape,
        probability_grid::ProbabilityGrid,
        space::{Component, Walk},
        task::{GridTask, PerMove, SurvivalTask},
    },
    scaled::Scaled,
};

/// Sweeps one grid.
pub struct Sweep;

impl Algorithm<SurvivalTask> for Sweep {
    fn estimate(&self, task @ SurvivalTask { walk, moves }: &SurvivalTask) -> Option<Estimate> {
        // The fewer the moves, the deeper in the tail a target lies. So the hardest point is the
        // first that comes after a rescaling.
        let lossless = Sweeper::lossless_moves(walk);
        let hardest = moves.get(moves.partition_point(|&k| k <= lossless));
        let search = if needs_search(task) { Component::estimate(walk) } else { Cost::default() };
        Some(Estimate {
            cost: Sweeper::estimate(walk, task.last()) + search,
            doubtful: hardest.is_some_and(|&k| !Sweeper::has_range_for(walk, k)),
        })
    }

    fn run(&self, task: &SurvivalTask, job: &Job) -> Result<PerMove<Option<Scaled>>, Halt> {
        let walk = &task.walk;
        let component = needs_search(task).then(|| Component::around(walk.start, walk, job)).transpose()?;
        let component = component.as_ref();
        let mut sweeper =
            Sweeper::new(walk, job.isa(), |square| component.is_none_or(|c| c.contains(square)));
        let after = |&k: &u64| {
            sweeper.advance_to(k, task.last(), job)?;
            let walks = sweeper.walks_from(walk.start);
            Ok(sweeper.is_accurate(walks).then(|| walk.probability_of(walks, k)))
        };
        task.moves.iter().map(after).collect()
    }
}

/// From the first rescaling on, a component that decays more slowly would crowd out the start's. The
/// walks to a target all lie in one component anyway.
fn needs_search(task: &SurvivalTask) -> bool {
    task.last() > Sweeper::lossless_moves(&task.walk)
        && task.walk.target.is_none()
        && !task.walk.is_connected()
}

/// Survival among blocked squares: sweeps outward from the start, and adds up the grid.
///
/// The sum is never far below the largest cell, and no other component is touched. Swept backward, a
/// start in a corridor could be crowded out by a room that it never reaches.
pub struct Outward;

impl Algorithm<SurvivalTask> for Outward {
    fn estimate(&self, task @ SurvivalTask { walk, moves }: &SurvivalTask) -> Option<Estimate> {
        (walk.target.is_none() && !walk.is_plain()).then(|| {
            let sums = Cost::new(Shape::of(walk).pass_nanos() * moves.len() as f64, 0.0);
            (Sweeper::estimate(walk, task.last()) + sums).into()
        })
    }

    fn run(&self, task: &SurvivalTask, job: &Job) -> Result<PerMove<Option<Scaled>>, Halt> {
        let walk = &Walk { target: Some(task.walk.start), ..task.walk.clone() };
        let mut sweeper = Sweeper::new(walk, job.isa(), |_| true);
        let after = |&k: &u64| {
            sweeper.advance_to(k, task.last(), job)?;
            let walks = sweeper.sum();
            Ok(sweeper.is_accurate(walks).then(|| walk.probability_of(walks, k)))
        };
        task.moves.iter().map(after).collect()
    }
}

impl Algorithm<GridTask> for Sweep {
    fn estimate(&self, task: &GridTask) -> Option<Estimate> {
        Some(Sweeper::estimate(&task.walk, task.moves).into())
    }

    fn run(
        &self,
        &GridTask { board, ref walk, moves, .. }: &GridTask,
        job: &Job,
    ) -> Result<Option<ProbabilityGrid>, Halt> {
        let mut sweeper = Sweeper::new(walk, job.isa(), |_| true);
        sweeper.advance_to(moves, moves, job)?;
        let sum = sweeper.sum();
        if !sweeper.is_accurate(sum) {
            return Ok(None);
        }
        let (grid, cells, unit) = sweeper.finish();
        let value = |square| cells[grid.index(square)];
        Ok(Some(ProbabilityGrid::unfolded(board, value, walk.per_sequence(unit, moves))))
    }
}
