//! The stencil's general case: one grid, swept once for each move.
//!
//! All the cells share one scale, so a probability that lies too far below the rest of the grid is
//! withheld. That happens only to a distant target.

use super::sweeper::Sweeper;
use crate::solver::{
    Cost, Halt, Job,
    planner::{Algorithm, Estimate},
    probability::{
        probability_grid::ProbabilityGrid,
        scaled::Scaled,
        space::Component,
        task::{GridTask, PerMove, SurvivalTask},
    },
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
            if component.zip(walk.target).is_some_and(|(component, target)| !component.reaches(target, k)) {
                return Ok(Some(Scaled::ZERO));
            }
            sweeper.advance_to(k, task.last(), job)?;
            Ok(sweeper
                .is_accurate(walk.start)
                .then(|| walk.probability_of(sweeper.walks_from(walk.start), k)))
        };
        task.moves.iter().map(after).collect()
    }
}

/// Until the first rescaling no cell is lost, and 0 means impossible. After it, a 0 proves nothing,
/// and another component that decays more slowly would crowd out the start's.
fn needs_search(task: &SurvivalTask) -> bool {
    task.last() > Sweeper::lossless_moves(&task.walk) && task.walk.needs_search()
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
        let (grid, cells, unit) = sweeper.finish();
        let value = |square| cells[grid.index(square)];
        Ok(Some(ProbabilityGrid::unfolded(board, value, walk.per_sequence(unit, moves))))
    }
}
