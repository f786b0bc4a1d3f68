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
    pub process: Process<'a>,
    pub top: Top,
    most_products: f64,
    /// The first column of (T / top)^`power`, between two zeros, and room for the next.
    column: [Vec<f64>; 2],
    power: u64,
}

impl<'a> Projection<'a> {
    /// Runs `process` until it serves for `moves`, which ascend, or gives up.
    ///
    /// A source that barely touches the top eigenvector may hide its eigenvalue for a long time.
    /// Where that can happen, `known_top` is that eigenvalue as found from another source.
    pub fn converge(
        mut process: Process<'a>,
        forecast: Forecast,
        moves: &[u64],
        known_top: f64,
        job: &Job,
    ) -> Result<Option<Self>, Halt> {
        let top = process.run_until(forecast, job, |matrix| {
            Some(matrix.top()).filter(|top| has_converged(matrix, top, moves, known_top))
        })?;
        Ok(top.map(|top| {
            let size = process.matrix.size();
            let column = [(0..size + 2).map(|i| f64::from(i == 1)).collect(), vec![0.0; size + 2]];
            Self { process, top, most_products: forecast.most_products(size), column, power: 0 }
        }))
    }

    /// Whether only the top eigenvector is left after `moves` moves.
    pub fn has_settled(&self, moves: u64) -> bool {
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

    /// The probability that a value of 1 stands for, after `moves` moves.
    pub fn unit(&self, walk: &Walk, moves: u64) -> Scaled {
        let choices = f64::from(walk.choices);
        let first = self.process.size / if moves % 2 == 1 { choices } else { 1.0 };
        Scaled::from(self.top.value / (choices * choices)).pow(moves / 2) * first.into()
    }
}

fn has_converged(matrix: &Tridiagonal, top: &Top, moves: &[u64], known_top: f64) -> bool {
    let mut powers = moves.iter().rev().map(|moves| (moves / 2) as f64).peekable();
    let highest = powers.peek().copied().unwrap_or(0.0);
    let nothing_hidden = highest * (known_top / top.value - 1.0 - DRIFT) <= 0.5;
    let eigenvector_serves = highest < top.horizon || top.residual <= DRIFT;
    let polynomial_serves = powers.find(|&power| power < top.horizon).is_none_or(|power| {
        // The error in A²ʲ·source is at most σʲ·leftover(σ), for any σ above the spectrum.
        let lifts = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 24.0, 32.0];
        let leftovers = matrix.leftover(lifts.map(|lift| top.value * (lift / power).exp()));
        let allowed = DRIFT * (power + 5.0) * top.vector[0];
        power < matrix.size() as f64
            || lifts.iter().zip(leftovers).any(|(lift, left)| lift.exp() * left <= allowed)
    });
    nothing_hidden && eigenvector_serves && polynomial_serves
}
