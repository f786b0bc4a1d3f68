//! Builds an orthonormal basis from a source and its images under pairs of moves.
//!
//! This is Golub–Kahan bidiagonalization, which is the Lanczos process for A². Squaring folds a knight's
//! eigenvalues +λ and −λ into one, and this form needs only two grids, each rewritten in place.
//! The basis is not kept: only what each of its vectors holds on the start.

use std::ops::ControlFlow;

use super::{forecast::Forecast, tridiagonal::Tridiagonal};
use crate::{
    domain::Square,
    solver::{
        Halt, Job,
        probability::grid::{Cells, Grid, Parallelism},
    },
};

/// A grid's worth of values, with their Euclidean norm.
struct GridVector {
    cells: Cells,
    norm: f64,
}

impl GridVector {
    /// The factor that turns the cells into a unit vector, or 0 if they are all 0.
    fn unit(&self) -> f64 {
        if self.norm > 0.0 { 1.0 / self.norm } else { 0.0 }
    }

    /// Becomes one move from the unit vector of `other`, less `overlap` times its own.
    fn follow(&mut self, other: &Self, overlap: f64, grid: &Grid, parallelism: Parallelism) {
        let keep = -overlap * self.unit();
        self.norm = grid.blend(&other.cells, other.unit(), &mut self.cells, keep, parallelism).sqrt();
    }
}

/// The process, part way through.
pub struct Bidiagonalization<'a> {
    grid: &'a Grid,
    /// The next vector of the basis for even numbers of moves, and of the basis for odd numbers.
    even: GridVector,
    odd: GridVector,
    start: usize,
    /// The Euclidean norm of the source.
    pub source_norm: f64,
    /// The matrix of two moves, in the basis so far.
    pub matrix: Tridiagonal,
    /// For each basis vector, its value on the start, and that after one move.
    pub samples: [Vec<f64>; 2],
    /// Some other grids, each with its inner product with every basis vector.
    pub probes: Vec<(&'a Cells, Vec<f64>)>,
}

impl<'a> Bidiagonalization<'a> {
    /// Begins with `source`, of which only the kept squares need be filled.
    pub fn new(grid: &'a Grid, mut source: Cells, start: Square) -> Self {
        let zeros = grid.zeros();
        let norm = grid.blend(&zeros, 0.0, &mut source, 1.0, Parallelism::Serial).sqrt();
        Self {
            grid,
            even: GridVector { cells: source, norm },
            odd: GridVector { cells: zeros, norm: 0.0 },
            start: grid.index(start),
            source_norm: norm,
            matrix: Tridiagonal::default(),
            samples: Default::default(),
            probes: Vec::new(),
        }
    }

    /// Adds a vector to the basis, at the cost of two sweeps.
    fn step(&mut self, parallelism: Parallelism) {
        let Self { grid, even, odd, start, .. } = self;
        for (probe, products) in &mut self.probes {
            let sum =
                grid.update(&mut even.cells, [probe], parallelism, |cell, [probe]| (cell, cell * probe));
            products.push(sum * even.unit());
        }
        let back = if self.matrix.size() == 0 { 0.0 } else { even.norm };
        let removed = back * odd.unit() * odd.cells[*start];
        odd.follow(even, back, grid, parallelism);
        self.samples[0].push(even.cells[*start] * even.unit());
        self.samples[1].push(odd.cells[*start] + removed);
        even.follow(odd, odd.norm, grid, parallelism);
        self.matrix.diagonal.push(odd.norm * odd.norm + back * back);
        self.matrix.off_diagonal.push(odd.norm * even.norm);
    }

    /// Steps until `verdict` gives one, or to the forecast's limit.
    pub fn run_until<T: Send>(
        &mut self,
        forecast: Forecast,
        job: &Job,
        mut verdict: impl FnMut(&Tridiagonal) -> Option<T> + Send,
    ) -> Result<Option<T>, Halt> {
        let (grid, mut due, mut limit) = (self.grid, forecast.earliest, forecast.limit());
        grid.repeat(Forecast::SWEEPS_PER_STEP, job, |parallelism| {
            self.step(parallelism);
            let steps = self.matrix.size();
            let exhausted = self.matrix.off_diagonal[steps - 1] <= 1e-9 * self.matrix.diagonal[0];
            let steps = steps as u64;
            if steps >= due.min(limit.paid) || exhausted {
                due = steps + 1 + steps / 16;
                let verdict = verdict(&self.matrix);
                if verdict.is_some() || self.even.norm == 0.0 {
                    return ControlFlow::Break(Ok(verdict));
                }
                match limit.allows_more(steps, job) {
                    Ok(true) => {}
                    stopped => return ControlFlow::Break(stopped.map(|_| None)),
                }
            }
            ControlFlow::Continue((steps, forecast.likely.max(steps + 1)))
        })?
    }

    /// The sum of the basis vectors, each times its `weights`. The process must be new.
    pub fn combine(mut self, weights: &[f64], job: &Job) -> Result<Cells, Halt> {
        let (grid, mut sum) = (self.grid, self.grid.zeros());
        grid.repeat(Forecast::SWEEPS_PER_STEP + 1.0, job, |parallelism| {
            let done = self.matrix.size();
            let Some(weight) = weights.get(done).map(|weight| weight * self.even.unit()) else {
                return ControlFlow::Break(());
            };
            grid.update(&mut sum, [&self.even.cells], parallelism, move |sum, [cell]| {
                (sum + weight * cell, 0.0)
            });
            self.step(parallelism);
            ControlFlow::Continue((done as u64, weights.len() as u64))
        })?;
        Ok(sum)
    }
}
