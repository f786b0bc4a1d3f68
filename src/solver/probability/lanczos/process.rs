//! Builds an orthonormal basis from a source and its images under pairs of moves.
//!
//! This is Golub and Kahan's form of the Lanczos process for A². Squaring folds a knight's
//! eigenvalues +λ and −λ into one, and this form needs only two grids, each rewritten in place.
//! The basis is not kept: only what each of its vectors holds on the start.

use std::ops::ControlFlow;

use super::{Forecast, tridiagonal::Tridiagonal};
use crate::{
    domain::Square,
    solver::{
        Halt, Job,
        probability::grid::{Cells, Grid, Hands},
    },
};

/// A grid's worth of values, with their length as a vector.
struct Measured {
    cells: Cells,
    length: f64,
}

impl Measured {
    /// What turns the cells into a unit vector, unless they are all 0.
    fn unit(&self) -> f64 {
        if self.length > 0.0 { 1.0 / self.length } else { 0.0 }
    }

    /// Becomes one move from the unit vector of `other`, less `overlap` times its own.
    fn follow(&mut self, other: &Self, overlap: f64, grid: &Grid, hands: Hands) {
        let keep = -overlap * self.unit();
        self.length = grid.blend(&other.cells, other.unit(), &mut self.cells, keep, hands).sqrt();
    }
}

/// The process, part way through.
pub struct Process<'a> {
    grid: &'a Grid,
    /// The next basis vector, and the like for odd numbers of moves.
    even: Measured,
    odd: Measured,
    start: usize,
    /// The length of the source.
    pub size: f64,
    /// Two moves, in the basis so far.
    pub matrix: Tridiagonal,
    /// For each basis vector, its value on the start, and that after one move.
    pub readings: [Vec<f64>; 2],
}

impl<'a> Process<'a> {
    /// Begins with `source`, of which only the kept squares need be filled.
    pub fn new(grid: &'a Grid, mut source: Cells, start: Square) -> Self {
        let zeros = grid.zeros();
        let size = grid.blend(&zeros, 0.0, &mut source, 1.0, Hands::One).sqrt();
        Self {
            grid,
            even: Measured { cells: source, length: size },
            odd: Measured { cells: zeros, length: 0.0 },
            start: grid.index(start),
            size,
            matrix: Tridiagonal::default(),
            readings: Default::default(),
        }
    }

    /// Adds a vector to the basis, at the cost of two sweeps.
    fn step(&mut self, hands: Hands) {
        let Self { grid, even, odd, start, .. } = self;
        let back = if self.matrix.size() == 0 { 0.0 } else { even.length };
        let removed = back * odd.unit() * odd.cells[*start];
        odd.follow(even, back, grid, hands);
        self.readings[0].push(even.cells[*start] * even.unit());
        self.readings[1].push(odd.cells[*start] + removed);
        even.follow(odd, odd.length, grid, hands);
        self.matrix.diagonal.push(odd.length * odd.length + back * back);
        self.matrix.beside.push(odd.length * even.length);
    }

    /// Steps until `verdict` gives one, or to the forecast's limit.
    pub fn run_until<T: Send>(
        &mut self,
        forecast: Forecast,
        job: &Job,
        mut verdict: impl FnMut(&Tridiagonal) -> Option<T> + Send,
    ) -> Result<Option<T>, Halt> {
        let (grid, mut due) = (self.grid, forecast.earliest);
        grid.repeat(Forecast::SWEEPS_A_STEP, job, |hands| {
            self.step(hands);
            let steps = self.matrix.size();
            let exhausted = self.matrix.beside[steps - 1] <= 1e-9 * self.matrix.diagonal[0];
            let steps = steps as u64;
            if steps >= due || exhausted {
                due = steps + 1 + steps / 16;
                let verdict = verdict(&self.matrix);
                if verdict.is_some() || steps >= forecast.limit || self.even.length == 0.0 {
                    return ControlFlow::Break(verdict);
                }
            }
            ControlFlow::Continue((steps, forecast.likely.max(steps + 1)))
        })
    }

    /// The sum of the basis vectors, each times its `weights`. The process must be new.
    pub fn combine(mut self, weights: &[f64], job: &Job) -> Result<Cells, Halt> {
        let (grid, mut sum) = (self.grid, self.grid.zeros());
        grid.repeat(Forecast::SWEEPS_A_STEP + 1.0, job, |hands| {
            let done = self.matrix.size();
            let Some(weight) = weights.get(done).map(|weight| weight * self.even.unit()) else {
                return ControlFlow::Break(());
            };
            grid.update(&mut sum, [&self.even.cells], hands, move |sum, [cell]| (sum + weight * cell, 0.0));
            self.step(hands);
            ControlFlow::Continue((done as u64, weights.len() as u64))
        })?;
        Ok(sum)
    }
}
