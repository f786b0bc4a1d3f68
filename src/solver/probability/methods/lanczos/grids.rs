//! Grids after very many moves, by the Lanczos method.
//!
//! A normalised grid keeps its shape for ever, so it can turn on a difference between two rates of
//! decay that a double cannot hold. This is where such a grid is found out, and withheld.

use super::{Lanczos, forecast::Forecast, process::Bidiagonalization, projection::Projection};
use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job,
        probability::{
            algorithm::{Algorithm, Estimate, GridTask},
            grid::{Grid, Parallelism, Shape},
            probability_grid::ProbabilityGrid,
            scaled::Scaled,
            space::{Component, Fold, Walk},
        },
    },
};

/// Beyond this power, rounding can shift the balance of two eigenvectors by a millionth.
const SHARP_POWERS: f64 = 1e8;
/// The error that is allowed in a normalised cell, with room to spare.
const SHAPE_ERROR: f64 = 3e-7;
/// The error of one component's rate of decay, for each move.
const DECAY_ERROR: f64 = 2e-15;
/// The most components that get a run each.
const MOST_COMPONENTS: usize = 8;
/// A camel's two colours differ in their decay by about 400/n⁶. Up to this side, one run tells them apart.
const WIDEST_RESOLVED: u32 = 100;

impl Algorithm<GridTask> for Lanczos {
    fn estimate(&self, &GridTask { ref walk, moves, .. }: &GridTask) -> Option<Estimate> {
        let first_run = Some(Projection::estimate(walk, &[moves])).filter(|estimate| !estimate.doubtful)?;
        let (steps, shape) = (Forecast::new(walk, &[moves]).likely as f64, Shape::of(walk));
        let second_run = steps * (Forecast::SWEEPS_PER_STEP * shape.sweep_nanos() + shape.pass_nanos());
        Some(
            (first_run.cost + shape.setup_cost(3) + Cost::new(second_run, 0.0) + Component::estimate(walk))
                .into(),
        )
    }

    fn run(&self, task: &GridTask, job: &Job) -> Result<Option<ProbabilityGrid>, Halt> {
        let projector = Projector { task, job };
        if task.walk.target.is_some() { projector.distribution() } else { projector.map() }
    }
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
        match self.project(walk, |square| walk.can_move_from(square), |_| true)? {
            Some(map) if !self.has_rival_components(&map)? => Ok(Some(map)),
            _ if walk.is_connected() => Ok(None),
            _ => self.map_by_components(),
        }
    }

    /// The probability of `walk` from every square. Only the `included` squares count as its endings,
    /// and squares from which it is not `possible` are set to exactly 0.
    fn project(
        &self,
        walk: &Walk,
        included: impl Fn(Square) -> bool + Copy,
        possible: impl Fn(Square) -> bool,
    ) -> Result<Option<ProbabilityGrid>, Halt> {
        let (&GridTask { board, moves, normalized, .. }, job) = (self.task, self.job);
        let grid = Grid::new(walk, job.isa());
        let Some(mut projection) = Projection::of(walk, &grid, included, &[moves], job)? else {
            return Ok(None);
        };
        if normalized && projection.top.horizon.min((moves / 2) as f64) > SHARP_POWERS {
            return Ok(None);
        }
        let Some(weights) = projection.weights(moves, job)? else { return Ok(None) };
        let unit = projection.unit(walk, moves);
        drop(projection);
        // The basis was not kept, but the process makes the same one again.
        let process = Bidiagonalization::new(&grid, grid.endings(walk, included), walk.start);
        let mut cells = process.combine(&weights, job)?;
        if moves % 2 == 1 {
            let even = std::mem::replace(&mut cells, grid.zeros());
            grid.sweep(&even, &mut cells, Parallelism::Serial);
        }
        let value = |square| if possible(square) { cells[grid.index(square)] } else { 0.0 };
        Ok(Some(ProbabilityGrid::unfolded(board, value, unit)))
    }

    /// Whether so many moves could make a tie within rounding decide the shape.
    fn magnifies_ties(&self) -> bool {
        self.task.normalized && self.task.moves as f64 >= SHARP_POWERS
    }

    fn distribution(&self) -> Result<Option<ProbabilityGrid>, Halt> {
        let component = Component::around(self.task.walk.start, &self.task.walk, self.job)?;
        let possible = |square| component.reaches(square, self.task.moves);
        let found = self.project(&self.task.walk, |square| component.contains(square), possible)?;
        let Some(grid) = found else { return Ok(None) };
        if !self.magnifies_ties() || self.task.walk.is_roomy() {
            return Ok(Some(grid));
        }
        // A maze may have twin rooms with a leak between them that no double shows. Unless it has,
        // the piece has forgotten its start by now, and ends as it would from anywhere.
        let anywhere = Walk { target: None, ..self.task.walk.clone() };
        let component = Component::around(anywhere.start, &anywhere, self.job)?;
        let settled = self.project(&anywhere, |square| component.contains(square), possible)?;
        let agrees = |settled: ProbabilityGrid| {
            let mut cells = grid.over(grid.total()).zip(settled.over(settled.total()));
            cells.all(|(ours, theirs)| (ours - theirs).abs() <= SHAPE_ERROR)
        };
        Ok(settled.is_some_and(agrees).then_some(grid))
    }

    /// Whether components of a large board that are not mirror images both still count, although their
    /// rates of decay may only seem the same.
    fn has_rival_components(&self, grid: &ProbabilityGrid) -> Result<bool, Halt> {
        let walk = &self.task.walk;
        // With four leaps the two axes separate, and two components either tie exactly or differ clearly.
        if !self.magnifies_ties()
            || walk.board.width() <= WIDEST_RESOLVED
            || walk.is_connected()
            || walk.choices == 4
        {
            return Ok(false);
        }
        let squares = self.task.board.squares().map(|square| Walk::place(self.task.board, square));
        let mut leading = squares.zip(grid.over(grid.largest())).filter(|&(_, share)| share > SHAPE_ERROR);
        let Some((first, _)) = leading.next() else { return Ok(false) };
        let component = Component::around(first, walk, self.job)?;
        Ok(leading.any(|(square, _)| !component.contains(square)))
    }

    /// The map from one run for each component, for components whose rates of decay are too close for one.
    fn map_by_components(&self) -> Result<Option<ProbabilityGrid>, Halt> {
        let walk = &self.task.walk;
        let mut left: Vec<Square> =
            Fold::of(walk).squares().filter(|&square| walk.can_move_from(square)).collect();
        let (mut map, mut peaks) = (None::<ProbabilityGrid>, Vec::<Scaled>::new());
        while let Some(&origin) = left.first() {
            let component = Component::around(origin, walk, self.job)?;
            left.retain(|&square| !component.contains(square));
            let grid = self.project(walk, |square| component.contains(square), |_| true)?;
            let Some(grid) = grid.filter(|_| peaks.len() < MOST_COMPONENTS) else { return Ok(None) };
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
