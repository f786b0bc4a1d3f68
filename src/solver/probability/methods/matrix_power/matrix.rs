//! A matrix of counts of any size, multiplied at the speed of plain doubles.
//!
//! Each row is scaled into a double's range by a power of two, and faer forms the products. Entries
//! too far below their row's largest are dropped, so a sum that comes out small enough to have missed
//! them is done again in numbers that cannot underflow.

use faer::{Accum, Mat, MatRef, Par, linalg::matmul::matmul};

use crate::solver::{
    Halt, Job,
    calibration::board::matrix_power as fitted,
    probability::{
        scaled::{Scaled, power_of_two},
        space::{ClassGraph, Fold},
    },
};

/// A scaled row's entries lie from 2^−`RANGE` to 2^`RANGE`, so that their products are normal doubles.
const RANGE: i32 = 500;
/// A dropped product is at most about 1, so a sum of this size does not miss it.
const TRUSTED_SUM: f64 = power_of_two(80);
/// The vectors that are multiplied between two checkpoints.
const BLOCK: usize = 64;

/// Counts the walks of some length between classes of squares.
pub struct CountMatrix {
    /// `rows[a][b]` counts the walks from one square of class a into class b, divided by the size of
    /// class b. That makes the matrix symmetric.
    rows: Vec<Vec<Scaled>>,
    /// How many squares each class has.
    sizes: Vec<f64>,
    scaled: ScaledRows,
}

impl CountMatrix {
    /// The time to make so many `matrices` of `classes` rows, and `products` of one with a vector.
    pub fn nanos(classes: f64, matrices: f64, products: f64) -> f64 {
        let matrix = fitted::MATRIX_NANOS + fitted::ENTRY_NANOS * classes * classes;
        matrices * matrix + products * classes * (2.0 * fitted::ENTRY_NANOS + fitted::PRODUCT_NANOS * classes)
    }

    /// The memory of a matrix that is being squared, and of so many `vectors`.
    pub fn bytes(classes: f64, vectors: f64) -> f64 {
        let entry = size_of::<Scaled>() as f64;
        let block = classes.max(vectors).min(BLOCK as f64) * (entry + 16.0);
        (classes + 8.0) * (classes * (2.0 * entry + 8.0) + vectors * entry + block + 128.0)
    }

    pub fn of_one_move(graph: &ClassGraph, fold: Fold, job: &Job) -> Result<Self, Halt> {
        let sizes: Vec<f64> = graph.squares.iter().map(|&square| fold.orbit_size(square).into()).collect();
        let mut rows = Vec::with_capacity(sizes.len());
        for moves in graph.moves() {
            job.checkpoint()?;
            let mut row = vec![Scaled::ZERO; sizes.len()];
            for &next in moves {
                row[next] += Scaled::from(1.0 / sizes[next]);
            }
            rows.push(row);
        }
        Self::new(rows, sizes, job)
    }

    fn new(rows: Vec<Vec<Scaled>>, sizes: Vec<f64>, job: &Job) -> Result<Self, Halt> {
        Ok(Self { scaled: ScaledRows::new(&rows, |_| 1.0, job)?, rows, sizes })
    }

    /// The matrix of twice the moves.
    pub fn squared(self, job: &Job) -> Result<Self, Halt> {
        let mut square = Vec::with_capacity(self.rows.len());
        for block in self.rows.chunks(BLOCK) {
            square.extend(self.products(block, square.len() + block.len(), job)?);
        }
        // The blocks reach only to the diagonal. The rest is their mirror image.
        for a in 0..square.len() {
            job.checkpoint()?;
            let mirrored: Vec<Scaled> = square[square[a].len()..].iter().map(|row| row[a]).collect();
            square[a] = [square[a].as_slice(), &mirrored].concat();
        }
        drop((self.rows, self.scaled));
        Self::new(square, self.sizes, job)
    }

    /// Replaces each of `vectors` by the counts of the walks that are longer by this matrix's moves.
    pub fn apply(&self, vectors: &mut [&mut Vec<Scaled>], job: &Job) -> Result<(), Halt> {
        for block in vectors.chunks_mut(BLOCK) {
            let products = self.products(block, self.rows.len(), job)?;
            block.iter_mut().zip(products).for_each(|(vector, product)| **vector = product);
        }
        Ok(())
    }

    /// The first `length` entries of this matrix's product with each of `vectors`.
    fn products(
        &self,
        vectors: &[impl AsRef<[Scaled]>],
        length: usize,
        job: &Job,
    ) -> Result<Vec<Vec<Scaled>>, Halt> {
        let (ours, theirs) = (&self.scaled, ScaledRows::new(vectors, |class| self.sizes[class], job)?);
        let mut sums = Mat::<f64>::zeros(length, vectors.len());
        let (left, right) = (ours.view(length), theirs.view(vectors.len()).transpose());
        matmul(&mut sums, Accum::Replace, left, right, 1.0, Par::Seq);
        let entry = |row: usize, vector: usize| {
            let sum = sums[(row, vector)];
            if sum >= TRUSTED_SUM || !(ours.is_lossy[row] || theirs.is_lossy[vector]) {
                return Scaled::from(sum).shifted(ours.exponents[row] + theirs.exponents[vector]);
            }
            let terms = self.rows[row].iter().zip(vectors[vector].as_ref()).zip(&self.sizes);
            let terms = terms.filter(|((a, b), _)| !a.is_zero() && !b.is_zero());
            terms.map(|((&a, &b), &size)| a * b * size.into()).sum()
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
    /// Scales `rows`, and multiplies each column by its `weight`, which is at most 8.
    fn new(rows: &[impl AsRef<[Scaled]>], weight: impl Fn(usize) -> f64, job: &Job) -> Result<Self, Halt> {
        let width = rows[0].as_ref().len();
        let (mut entries, mut exponents, mut is_lossy) =
            (Vec::with_capacity(rows.len() * width), Vec::new(), Vec::new());
        for row in rows.iter().map(AsRef::as_ref) {
            job.checkpoint()?;
            let largest =
                row.iter().fold(Scaled::ZERO, |most, &entry| if entry > most { entry } else { most });
            let (exponent, mut dropped) = (largest.exponent() - i64::from(RANGE), false);
            entries.extend(row.iter().enumerate().map(|(column, entry)| {
                let value = entry.shifted(-exponent).to_f64();
                let is_kept = value >= power_of_two(-RANGE);
                dropped |= !is_kept && !entry.is_zero();
                if is_kept { value * weight(column) } else { 0.0 }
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
