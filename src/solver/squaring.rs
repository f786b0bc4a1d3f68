//! Powers of a matrix with no negative entry, by squaring, at any magnitude and at the speed of doubles.
//!
//! Each row and column is scaled into a double's range by a power of two, and faer forms the products.
//! Entries too far below the largest are dropped, so a sum that comes out small enough to have missed
//! them is done again in numbers that cannot underflow.
//!
//! Cost: O(size³ × log k). It never subtracts, so each entry has a small relative error.

use faer::{Accum, Mat, MatRef, Par, linalg::matmul::matmul};

use super::{
    calibration::board::matrix_power::{ENTRY_NANOS, MATRIX_NANOS, PRODUCT_NANOS},
    cost::Cost,
    job::{Halt, Job},
    scaled::{Scaled, power_of_two},
};

/// A scaled row's entries lie from 2^−`RANGE` to 2^`RANGE`, so that their products are normal doubles.
const RANGE: i32 = 500;
/// A dropped product is at most about 1, so a sum of this size does not miss it.
const TRUSTED_SUM: f64 = power_of_two(80);
/// The vectors that are multiplied between two checkpoints.
const BLOCK: usize = 64;

/// A square matrix M.
pub struct Matrix {
    pub rows: Vec<Vec<Scaled>>,
    /// Weights w for which w(a)·M(a, b) = w(b)·M(b, a), if it has any. Half of a square then gives the rest.
    pub balance: Option<Vec<f64>>,
    /// Whether each row adds up to 1. It is then kept so, or a rounding would be raised to the power k.
    pub is_stochastic: bool,
}

impl Matrix {
    /// What [`apply_powers`](Self::apply_powers) takes for a matrix of `size` rows, itself included.
    pub fn estimate(size: f64, is_balanced: bool, exponents: impl Iterator<Item = u64>) -> Cost {
        let (mut vectors, mut products, mut all_bits) = (0.0, 0.0, 1);
        for exponent in exponents {
            vectors += 1.0;
            products += f64::from(exponent.count_ones());
            all_bits |= exponent;
        }
        let squarings = f64::from(all_bits.ilog2());
        products += squarings * if is_balanced { size / 2.0 } else { size };
        let nanos = (squarings + 1.0) * (MATRIX_NANOS + ENTRY_NANOS * size * size)
            + products * size * (2.0 * ENTRY_NANOS + PRODUCT_NANOS * size);

        let entry = size_of::<Scaled>() as f64;
        let block = size.max(vectors).min(BLOCK as f64) * (2.0 * entry + 16.0);
        Cost::new(nanos, (size + 8.0) * (size * (2.0 * entry + 8.0) + vectors * entry + block + 128.0))
    }

    /// Replaces each vector v, which comes with its exponent k, by Mᵏ·v.
    pub fn apply_powers(mut self, vectors: &mut [(u64, Vec<Scaled>)], job: &Job) -> Result<(), Halt> {
        let bits = vectors.iter().map(|(k, _)| u64::BITS - k.leading_zeros()).max().unwrap_or(0);
        // At each bit of k, the matrix is M to the power 2^bit.
        for bit in 0..bits {
            job.advance(bit.into(), bits.into())?;
            let scaled = ScaledRows::new(&self.rows, job)?;
            let due = vectors.iter_mut().filter(|(k, _)| k >> bit & 1 == 1);
            for block in due.map(|(_, vector)| vector).collect::<Vec<_>>().chunks_mut(BLOCK) {
                let products = self.products(&scaled, block, self.rows.len(), job)?;
                block.iter_mut().zip(products).for_each(|(vector, product)| **vector = product);
            }
            if bit + 1 < bits {
                self.rows = self.square(&scaled, job)?;
                if self.is_stochastic {
                    self.normalize_rows(job)?;
                }
            }
        }
        Ok(())
    }

    /// The rows of M², which is found a block of columns at a time.
    fn square(&self, scaled: &ScaledRows, job: &Job) -> Result<Vec<Vec<Scaled>>, Halt> {
        let size = self.rows.len();
        let mut square = vec![vec![Scaled::ZERO; size]; size];
        for first in (0..size).step_by(BLOCK) {
            let block = first..size.min(first + BLOCK);
            let column = |b: usize| self.rows.iter().map(|row| row[b]).collect::<Vec<_>>();
            let length = if self.balance.is_some() { block.end } else { size };
            let columns: Vec<_> = block.clone().map(column).collect();
            let columns = self.products(scaled, &columns, length, job)?;
            for (a, row) in square.iter_mut().enumerate().take(length) {
                row[block.clone()].iter_mut().zip(&columns).for_each(|(entry, column)| *entry = column[a]);
            }
            let Some(weights) = &self.balance else { continue };
            for (b, column) in block.zip(&columns) {
                for a in 0..first {
                    square[b][a] = column[a] * (weights[a] / weights[b]).into();
                }
            }
        }
        Ok(square)
    }

    /// Divides each row by its sum. Multiplying its weight by the same keeps the balance.
    fn normalize_rows(&mut self, job: &Job) -> Result<(), Halt> {
        for (a, row) in self.rows.iter_mut().enumerate() {
            job.checkpoint()?;
            let sum: Scaled = row.iter().copied().sum();
            for entry in row {
                *entry = *entry / sum;
            }
            if let Some(weights) = &mut self.balance {
                weights[a] *= sum.to_f64();
            }
        }
        Ok(())
    }

    /// The first `length` entries of M's product with each of `vectors`. `ours` holds M's rows.
    fn products(
        &self,
        ours: &ScaledRows,
        vectors: &[impl AsRef<[Scaled]>],
        length: usize,
        job: &Job,
    ) -> Result<Vec<Vec<Scaled>>, Halt> {
        let theirs = ScaledRows::new(vectors, job)?;
        let mut sums = Mat::<f64>::zeros(length, vectors.len());
        let (left, right) = (ours.view(length), theirs.view(vectors.len()).transpose());
        matmul(&mut sums, Accum::Replace, left, right, 1.0, Par::Seq);
        let entry = |row: usize, vector: usize| {
            let sum = sums[(row, vector)];
            if sum >= TRUSTED_SUM || !(ours.is_lossy[row] || theirs.is_lossy[vector]) {
                return Scaled::from(sum).shifted(ours.exponents[row] + theirs.exponents[vector]);
            }
            let terms = self.rows[row].iter().zip(vectors[vector].as_ref());
            terms.filter(|(a, b)| !a.is_zero() && !b.is_zero()).map(|(&a, &b)| a * b).sum()
        };
        let product = |vector| job.checkpoint().map(|()| (0..length).map(|row| entry(row, vector)).collect());
        (0..vectors.len()).map(product).collect()
    }
}

/// Rows as doubles, each with an exponent of its own.
struct ScaledRows {
    /// Row after row.
    entries: Vec<f64>,
    width: usize,
    exponents: Vec<i64>,
    /// Whether an entry of the row was dropped.
    is_lossy: Vec<bool>,
}

impl ScaledRows {
    fn new(rows: &[impl AsRef<[Scaled]>], job: &Job) -> Result<Self, Halt> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let (mut entries, mut exponents, mut is_lossy) =
            (Vec::with_capacity(rows.len() * width), Vec::new(), Vec::new());
        for row in rows.iter().map(AsRef::as_ref) {
            job.checkpoint()?;
            let largest =
                row.iter().fold(Scaled::ZERO, |most, &entry| if entry > most { entry } else { most });
            let (exponent, mut dropped) = (largest.exponent() - i64::from(RANGE), false);
            entries.extend(row.iter().map(|entry| {
                let value = entry.shifted(-exponent).to_f64();
                let is_kept = value >= power_of_two(-RANGE);
                dropped |= !is_kept && !entry.is_zero();
                if is_kept { value } else { 0.0 }
            }));
            exponents.push(exponent);
            is_lossy.push(dropped);
        }
        Ok(Self { entries, width, exponents, is_lossy })
    }

    /// The first `rows` rows.
    fn view(&self, rows: usize) -> MatRef<'_, f64> {
        MatRef::from_row_major_slice(&self.entries[..rows * self.width], rows, self.width)
    }
}
