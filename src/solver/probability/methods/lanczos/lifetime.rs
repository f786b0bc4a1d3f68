//! How long a piece lasts: the mean and variance of the move on which it falls off, and the rate at
//! which its survival decays.
//!
//! With P(k) the survival after k moves, the mean is Σ P(k), and the mean square Σ (2k+1)·P(k).
//! Both sums are closed in the small matrix of one Lanczos run, whose top eigenvalue is the rate.
//! Cost: that of the probability at an endless k. The relative error is below 10^−9.

use super::{Lanczos, forecast::Forecast, process::Bidiagonalization};
use crate::solver::{
    Cost, Halt, Job,
    planner::{Algorithm, Estimate},
    probability::{
        grid::Grid,
        space::Component,
        task::{Lifetime, LifetimeTask},
    },
};

impl Algorithm<LifetimeTask> for Lanczos {
    fn estimate(&self, LifetimeTask { walk }: &LifetimeTask) -> Option<Estimate> {
        let search = if walk.needs_search() { Component::estimate(walk) } else { Cost::default() };
        (walk.is_plain() && walk.can_move_from(walk.start))
            .then(|| (Forecast::for_all_moves(walk).process_cost() + search).into())
    }

    fn run(&self, LifetimeTask { walk }: &LifetimeTask, job: &Job) -> Result<Option<Lifetime>, Halt> {
        let component = walk.needs_search().then(|| Component::around(walk.start, walk, job)).transpose()?;
        let grid = Grid::new(walk, job.isa());
        let ones = grid.filled(|square| component.as_ref().is_none_or(|c| c.contains(square)).into());
        let mut process = Bidiagonalization::new(&grid, ones, walk.start);
        // The matrix counts walks of two moves, of which there are this many in all.
        let (choices, pairs) = (f64::from(walk.choices), f64::from(walk.choices.pow(2)));
        let top = process.run_until(Forecast::for_all_moves(walk), job, |matrix| {
            let [residual] = matrix.residual([pairs]);
            (residual <= 1e-14).then(|| matrix.top(1e-11)).filter(|top| top.residual <= 1e-11)
        })?;
        let Some(top) = top else { return Ok(None) };

        // Each solve sums over j once more: first P(2j) and P(2j+1), then those times j+1.
        let (factors, mut weights) =
            (process.matrix.factor_shifted(pairs), process.matrix.first_unit_vector());
        let mut sums = || {
            factors.apply(&mut weights, pairs);
            let read = |samples: &[f64]| {
                samples.iter().zip(&weights).map(|(a, b)| a * b).sum::<f64>() * process.source_norm
            };
            (read(&process.samples[0]), read(&process.samples[1]) / choices)
        };
        let ((even, odd), (even_weighted, odd_weighted)) = (sums(), sums());
        let (mean, mean_square) = (even + odd, 4.0 * (even_weighted + odd_weighted) - 3.0 * even - odd);
        Ok(Some(Lifetime {
            mean,
            variance: (mean_square - mean * mean).max(0.0),
            decay_rate: top.value.sqrt() / choices,
            log_decay_rate: (top.value / pairs).ln() / 2.0,
        }))
    }
}
