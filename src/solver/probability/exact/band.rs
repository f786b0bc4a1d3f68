//! Solves linear equations whose matrix is a band, modulo a prime.
//!
//! Cost: O(size × width²) to factor, and O(size × width) for each right side.

use crate::{
    domain::Modulus,
    solver::{Halt, Job},
};

/// A matrix factored as L·U, without exchanging rows, so that both stay within the band.
pub struct Factored {
    prime: Modulus,
    width: usize,
    /// Row i of L, whose diagonal is 1, from column i − width up to i − 1.
    lower: Vec<u64>,
    /// Row i of U, from column i + 1 up to i + width.
    upper: Vec<u64>,
    inverse_pivots: Vec<u64>,
}

impl Factored {
    /// Factors the matrix whose entries are 0 more than `width` from the diagonal. It is `None` if
    /// a pivot happens to be a multiple of the prime.
    pub fn new(
        size: usize,
        width: usize,
        entry: impl Fn(usize, usize) -> u64,
        prime: Modulus,
        job: &Job,
    ) -> Result<Option<Self>, Halt> {
        let (mut lower, mut upper) = (vec![0; size * width], vec![0; size * width]);
        // U again, by columns, so that every sum below runs along memory.
        let mut columns = vec![0; size * width];
        let mut inverse_pivots = Vec::with_capacity(size);
        for i in 0..size {
            job.checkpoint()?;
            // The entry, less what the rows and columns before i have already accounted for.
            let remaining = |lower: &[u64], columns: &[u64], row: usize, column: usize| {
                let terms = (i + width - row.max(column)).min(i);
                let until = |line: usize| (line + 1) * width - (line - i);
                let (left, above) = (&lower[..until(row)], &columns[..until(column)]);
                let used = prime.dot(left[left.len() - terms..].iter().zip(&above[above.len() - terms..]));
                prime.reduce((entry(row, column) + prime.negate(used)).into())
            };
            let Some(inverse) = prime.invert(remaining(&lower, &columns, i, i)) else { return Ok(None) };
            inverse_pivots.push(inverse);
            for j in i + 1..size.min(i + width + 1) {
                let place = (j + 1) * width - (j - i);
                columns[place] = remaining(&lower, &columns, i, j);
                upper[i * width + j - i - 1] = columns[place];
                lower[place] = prime.multiply(remaining(&lower, &columns, j, i), inverse);
            }
        }
        Ok(Some(Self { prime, width, lower, upper, inverse_pivots }))
    }

    /// Replaces a right side by its solution.
    pub fn solve(&self, x: &mut [u64]) {
        let (prime, width) = (self.prime, self.width);
        let less = |value: u64, used| prime.reduce((value + prime.negate(used)).into());
        for (i, row) in self.lower.chunks(width).enumerate() {
            let terms = i.min(width);
            x[i] = less(x[i], prime.dot(row[width - terms..].iter().zip(&x[i - terms..i])));
        }
        for (i, row) in self.upper.chunks(width).enumerate().rev() {
            x[i] = prime.multiply(less(x[i], prime.dot(row.iter().zip(&x[i + 1..]))), self.inverse_pivots[i]);
        }
    }
}
