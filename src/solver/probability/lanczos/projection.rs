//! A run of the process that has converged for some numbers of moves, and the powers that follow.

use super::{
    Forecast,
    process::Process,
    tridiagonal::{Top, Tridiagonal},
};
use crate::solver::{
    Halt, Job,
    probability::{Scaled, Walk},
};

/// The error that two moves may add, in relative terms.
const DRIFT: f64 = 2e-14;

/// A basis that holds the source's image after each of the numbers of moves that it was built for.
pub struct Projection<'a> {
    process: Process<'a>,
    pub top: Top,
    most_products: f64,
    /// The first column of (T / top)^`power`, between two zeros, and room for the next.
    column: [Vec<f64>; 2],
    power: u64,
}

impl<'a> Projection<'a> {
    /// Runs `process` until it meets the `demand`, or gives up.
    pub fn converge(
        mut process: Process<'a>,
        forecast: Forecast,
        demand: Demand,
        job: &Job,
    ) -> Result<Option<Self>, Halt> {
        let top = process.run_until(forecast, job, |matrix| {
            Some(matrix.top(DRIFT)).filter(|top| demand.is_met(matrix, top))
        })?;
        Ok(top.map(|top| {
            let size = process.matrix.size();
            let column = [(0..size + 2).map(|i| f64::from(i == 1)).collect(), vec![0.0; size + 2]];
            Self { process, top, most_products: forecast.most_products(size), column, power: 0 }
        }))
    }

    /// Whether only the top eigenvector is left after `moves` moves.
    fn has_settled(&self, moves: u64) -> bool {
        (moves / 2) as f64 >= self.top.horizon
    }

    /// The source's image after the pairs among `moves` moves, in the basis, and in
    /// [units](Self::unit). It is `None` if that would take too long. Calls must ascend.
    pub fn weights(&mut self, moves: u64, job: &Job) -> Result<Option<Vec<f64>>, Halt> {
        if self.has_settled(moves) {
            return Ok(Some(self.top.vector.iter().map(|x| x * self.top.vector[0]).collect()));
        }
        if (moves / 2) as f64 > self.most_products {
            return Ok(None);
        }
        let Tridiagonal { diagonal, beside } = &self.process.matrix;
        let (size, scale) = (diagonal.len(), |entry: &f64| entry / self.top.value);
        let diagonal: Vec<f64> = diagonal.iter().map(scale).collect();
        let beside: Vec<f64> = [0.0].iter().chain(beside).map(scale).collect();
        let [column, next] = &mut self.column;
        while self.power < moves / 2 {
            job.checkpoint()?;
            let (x, beside, product) = (&column[..size + 2], &beside[..=size], &mut next[1..=size]);
            for (i, (entry, diagonal)) in product.iter_mut().zip(&diagonal).enumerate() {
                *entry = beside[i] * x[i] + diagonal * x[i + 1] + beside[i + 1] * x[i + 2];
            }
            std::mem::swap(column, next);
            self.power += 1;
        }
        Ok(Some(column[1..=size].to_vec()))
    }

    /// The value on the start after `moves` moves, from their `weights`, and an estimate of its error.
    pub fn read(&self, weights: &[f64], moves: u64) -> (f64, f64) {
        let readings = &self.process.readings[usize::from(moves % 2 == 1)];
        let terms = || readings.iter().zip(weights).map(|(reading, weight)| reading * weight);
        let rounding = terms().map(f64::abs).sum::<f64>() * (4.0 * f64::EPSILON);
        // The terms that a longer run would add alternate in sign, and are like the last few.
        let rows = weights.len();
        let recent = readings[..rows].iter().rev().take(4 + rows / 8).fold(0.0, |most, x| x.abs().max(most));
        let share = self.process.matrix.beside[rows - 1] / self.top.value;
        let omitted = if moves / 2 < rows as u64 { 0.0 } else { 2.0 * share * recent * weights[rows - 1] };
        (terms().sum(), rounding + omitted)
    }

    /// The probability that a value of 1 stands for, after `moves` moves.
    pub fn unit(&self, walk: &Walk, moves: u64) -> Scaled {
        let choices = f64::from(walk.choices);
        let first = self.process.size / if moves % 2 == 1 { choices } else { 1.0 };
        Scaled::from(self.top.value / (choices * choices)).pow(moves / 2) * first.into()
    }
}

/// What a projection has to serve for.
#[derive(Clone, Copy)]
pub struct Demand<'a> {
    /// The numbers of moves, in ascending order.
    pub moves: &'a [u64],
    /// A source that barely touches the top eigenvector may hide its eigenvalue for a long time.
    /// Where that can happen, this is that eigenvalue as found from another source; elsewhere, 0.
    pub known_top: f64,
}

impl Demand<'_> {
    fn is_met(&self, matrix: &Tridiagonal, top: &Top) -> bool {
        let mut powers = self.moves.iter().rev().map(|moves| (moves / 2) as f64).peekable();
        let highest = powers.peek().copied().unwrap_or(0.0);
        let nothing_hidden = highest * (self.known_top / top.value - 1.0 - DRIFT) <= 0.5;
        let isolated = top.residual <= DRIFT;
        let matched = powers.find(|&power| power < top.horizon).is_none_or(|power| {
            // The error in A²ʲ·source is at most σʲ·leftover(σ), for any σ above the spectrum.
            let lifts = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 24.0, 36.0];
            let leftovers = matrix.leftover(lifts.map(|lift| top.value * (lift / power).exp()));
            // That is held down to what rounding adds, because a corner's value is far below the rest.
            let allowed = f64::EPSILON * (power + 5.0) * top.vector[0];
            power < matrix.size() as f64
                || lifts.iter().zip(leftovers).any(|(lift, left)| lift.exp() * left <= allowed)
        });
        nothing_hidden && matched && (isolated || highest < top.horizon)
    }
}
