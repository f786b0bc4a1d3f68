//! Grids after very many moves, by the Lanczos method.
//!
//! A normalised grid keeps its shape for ever, so it can turn on a difference between two rates of
//! decay that a double cannot hold. This is where such a grid is found out, and withheld.

use super::{
    Lanczos,
    forecast::Forecast,
    process::Bidiagonalization,
    projection::Projection,
    ties::{Regions, SHAPE_ERROR, noise},
};
use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job,
        planner::{Algorithm, Estimate},
        probability::{
            grid::{Cells, Grid, Parallelism, Shape},
            probability_grid::ProbabilityGrid,
            space::{Component, Fold},
            task::GridTask,
        },
        scaled::Scaled,
    },
};

/// Beyond this power, rounding can shift the balance of two eigenvectors by a millionth.
const SHARP_POWERS: f64 = 1e8;
/// Beyond this many moves, the same holds for two eigenvectors that the process took for one.
const TIE_MOVES: u64 = 20_000_000;
/// The error of one component's rate of decay, for each move.
const DECAY_ERROR: f64 = 2e-15;
/// The most components that get a run each.
const MOST_COMPONENTS: usize = 8;

impl Algorithm<GridTask> for Lanczos {
    fn estimate(&self, task @ &GridTask { ref walk, moves, .. }: &GridTask) -> Option<Estimate> {
        let first_run = walk
            .is_plain()
            .then(|| Projection::estimate(walk, &[moves]))
            .filter(|estimate| !estimate.doubtful)?;
        let (steps, shape) = (Forecast::new(walk, &[moves]).likely as f64, Shape::of(walk));
        let second_run = steps * (Forecast::SWEEPS_PER_STEP * shape.sweep_nanos() + shape.pass_nanos());
        let mut cost =
            first_run.cost + shape.setup_cost(3) + Cost::new(second_run, 0.0) + Component::estimate(walk);
        if needs_tests(task) {
            let random_grid = if walk.has_known_gap() { 0.0 } else { second_run };
            cost = cost + Regions::estimate(walk) + Cost::new(random_grid, 0.0);
        }
        Some(cost.into())
    }

    fn run(&self, task: &GridTask, job: &Job) -> Result<Option<ProbabilityGrid>, Halt> {
        let projector = Projector { task, job };
        if task.walk.target.is_some() { projector.distribution() } else { projector.map() }
    }
}

/// Whether a tie could decide the grid's shape: between two components of a map, or inside a maze.
fn needs_tests(task: &GridTask) -> bool {
    let walk = &task.walk;
    let may_tie = !walk.has_known_gap() || walk.target.is_none() && !walk.is_connected();
    may_tie && task.normalized && task.moves >= TIE_MOVES
}

/// Makes the runs that one grid needs.
struct Projector<'a> {
    task: &'a GridTask,
    job: &'a Job,
}

impl Projector<'_> {
    fn map(&self) -> Result<Option<ProbabilityGrid>, Halt> {
        let walk = &self.task.walk;
        // One run over all the components keeps those that decay exactly alike in balance.
        match self.tested(|square| walk.can_move_from(square), |_| true)? {
            None if !walk.is_connected() => self.map_by_components(),
            map => Ok(map),
        }
    }

    fn distribution(&self) -> Result<Option<ProbabilityGrid>, Halt> {
        let component = Component::around(self.task.walk.start, &self.task.walk, self.job)?;
        self.tested(|square| component.contains(square), |square| component.reaches(square, self.task.moves))
    }

    /// The grid for the `included` squares, unless a tie decides its shape. Squares from which the walk
    /// is not `possible` are set to exactly 0.
    fn tested(
        &self,
        included: impl Fn(Square) -> bool + Copy,
        possible: impl Fn(Square) -> bool + Copy,
    ) -> Result<Option<ProbabilityGrid>, Halt> {
        let (&GridTask { board, ref walk, moves, .. }, job) = (self.task, self.job);
        let (grid, noise) = (Grid::new(walk, job.isa()), noise(walk, 0));
        let random = || grid.filled(|square| f64::from(included(square)) * noise(square));
        // A start deep in a maze may barely touch the top eigenvector, and a random source always does.
        let mut known_top = 0.0;
        if walk.target.is_some() && !walk.has_known_gap() {
            let Some(first) = Projection::of(walk, &grid, random(), &[moves], 0.0, job)? else {
                return Ok(None);
            };
            known_top = first.top.value;
        }
        let found = self.project(&grid, || grid.endings(walk, included), known_top, possible)?;
        let Some((found, has_settled)) = found else { return Ok(None) };
        if !needs_tests(self.task) {
            return Ok(Some(found));
        }
        let (regions, cells) =
            (Regions::of(board, walk, job)?, found.over(found.largest()).collect::<Vec<_>>());
        let mut is_sound = has_settled && regions.are_in_balance(&cells, moves);
        if is_sound && !walk.has_known_gap() {
            let other = self.project(&grid, random, 0.0, possible)?.map(|(other, _)| other);
            let others = other.map(|other| other.over(other.largest()).collect::<Vec<_>>());
            is_sound = others.is_some_and(|others| regions.have_same_shape(&cells, &others));
        }
        Ok(is_sound.then_some(found))
    }

    /// The image of a `source` after the task's moves, and whether only the top eigenvector is left of it.
    fn project(
        &self,
        grid: &Grid,
        source: impl Fn() -> Cells,
        known_top: f64,
        possible: impl Fn(Square) -> bool,
    ) -> Result<Option<(ProbabilityGrid, bool)>, Halt> {
        let (&GridTask { board, ref walk, moves, normalized }, job) = (self.task, self.job);
        let Some(mut projection) = Projection::of(walk, grid, source(), &[moves], known_top, job)? else {
            return Ok(None);
        };
        if normalized && projection.top.convergence_power.min((moves / 2) as f64) > SHARP_POWERS {
            return Ok(None);
        }
        let Some(weights) = projection.weights(moves, job)? else { return Ok(None) };
        let (unit, has_settled) = (projection.unit(walk, moves), projection.has_settled(moves));
        drop(projection);
        // The basis was not kept, but the process makes the same one again.
        let mut cells = Bidiagonalization::new(grid, source(), walk.start).combine(&weights, job)?;
        if moves % 2 == 1 {
            let even = std::mem::replace(&mut cells, grid.zeros());
            grid.sweep(&even, &mut cells, Parallelism::Serial);
        }
        let value = |square| if possible(square) { cells[grid.index(square)] } else { 0.0 };
        Ok(Some((ProbabilityGrid::unfolded(board, value, unit), has_settled)))
    }

    /// The map from one run for each component, for components whose rates of decay are too close for one.
    fn map_by_components(&self) -> Result<Option<ProbabilityGrid>, Halt> {
        let walk = &self.task.walk;
        let mut left: Vec<Square> =
            Fold::of(walk).squares().filter(|&square| walk.can_move_from(square)).collect();
        let (mut map, mut peaks) = (None::<ProbabilityGrid>, Vec::<Scaled>::new());
        while let Some(&origin) = left.first() {
            // The plan paid for one run, and each component takes another.
            let run = Lanczos.estimate(self.task).filter(|_| peaks.len() < MOST_COMPONENTS);
            if !run.map_or(Ok(false), |run| self.job.afford(run.cost))? {
                return Ok(None);
            }
            let component = Component::around(origin, walk, self.job)?;
            left.retain(|&square| !component.contains(square));
            let grid = self.tested(|square| component.contains(square), |_| true)?;
            let Some(grid) = grid else { return Ok(None) };
            peaks.push(grid.largest());
            map = Some(match map {
                Some(map) => map.joined(grid),
                None => grid,
            });
        }
        // Each peak is uncertain by a factor that grows with k. Only the highest can bear that.
        let mut peaks: Vec<f64> = peaks.into_iter().filter_map(Scaled::log10).collect();
        peaks.sort_by(|a, b| b.total_cmp(a));
        let drift = 2.0 * DECAY_ERROR * self.task.moves as f64;
        let doubt =
            |pair: &[f64]| ((pair[1] - pair[0]) * std::f64::consts::LN_10 + drift).exp() * drift.min(1.0);
        Ok(map.filter(|_| {
            !self.task.normalized || peaks.get(..2).is_none_or(|pair| doubt(pair) <= SHAPE_ERROR)
        }))
    }
}
