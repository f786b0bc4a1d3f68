//! Shift-and-invert Lanczos, which turns solves with the resolvent into a sum of exponentials in k.
//!
//! The resolvent's largest eigenvalues belong to the modes that outlive the others. So some dozens of
//! steps give any power that is near the shift's inverse, where plain Lanczos needs about √k
//! (van den Eshof and Hochbruck, 2006).

use super::{
    super::vector::{add_scaled, dot, normalize},
    exponentials::{ExponentialSum, RITZ_ROUNDING, Term},
    quadrature::tridiagonal_eigen,
    resolvent::Resolvent,
};
use crate::solver::{Halt, Job};

/// The solves that damp the start's rough part before the first step. A corner's return is as rare as
/// 1/k³, and the rough part's rounding would bury it.
const SMOOTHING_SOLVES: usize = 5;
/// The step at which the process gives up.
const MOST_STEPS: usize = 140;

/// A function on the board that is the product of one along each side.
pub struct ProductFunction {
    /// The coefficients of the two.
    pub factors: [Vec<f64>; 2],
}

impl ProductFunction {
    /// All its coefficients, by columns.
    pub fn coefficients(&self) -> Vec<f64> {
        let [down, across] = &self.factors;
        let mut coefficients = Vec::with_capacity(down.len() * across.len());
        for right in across {
            coefficients.extend(down.iter().map(|left| left * right));
        }
        coefficients
    }

    /// Its inner product with any `function`.
    #[expect(clippy::inline_always, reason = "only what is inlined gets the vector instructions")]
    #[inline(always)]
    pub fn dot(&self, function: &[f64]) -> f64 {
        let ([down, across], mut sum) = (&self.factors, 0.0);
        for (column, right) in function.chunks_exact(down.len()).zip(across) {
            sum += right * dot(down, column);
        }
        sum
    }

    /// The sum of the sizes of that product's terms.
    pub fn dot_magnitude(&self, function: &[f64]) -> f64 {
        let [down, across] = &self.factors;
        let along = |column: &[f64]| down.iter().zip(column).map(|(a, b)| (a * b).abs()).sum::<f64>();
        function.chunks_exact(down.len()).zip(across).map(|(column, right)| right.abs() * along(column)).sum()
    }
}

/// Where the walks may end, and how often that counts after an even and an odd number of moves.
pub struct EndVector {
    pub function: ProductFunction,
    pub multiples: [f64; 2],
}

/// The Lanczos process on a resolvent, from the start square. It keeps three vectors, and of the
/// others only their inner products with the endings.
pub struct ShiftInvert<'a> {
    resolvent: &'a Resolvent,
    /// The strip's top eigenvalue, from which the shift is measured.
    top: f64,
    endings: &'a [EndVector],
    /// The last basis vector, the newest, and room for the next.
    vectors: [Vec<f64>; 3],
    diagonal: Vec<f64>,
    off_diagonal: Vec<f64>,
    /// For each basis vector, its product with the endings after an even and an odd number of moves.
    samples: Vec<[f64; 2]>,
    /// The size of the terms of the first such product.
    magnitude: f64,
    /// The length that each smoothing solve left, which was divided out.
    lengths: Vec<f64>,
}

impl<'a> ShiftInvert<'a> {
    pub fn new(
        resolvent: &'a Resolvent,
        top: f64,
        start: &ProductFunction,
        endings: &'a [EndVector],
    ) -> Self {
        let mut vector = start.coefficients();
        let smooth = |_| {
            resolvent.solve(&mut vector);
            normalize(&mut vector)
        };
        let lengths = (0..SMOOTHING_SOLVES).map(smooth).collect();
        let magnitude = endings.iter().map(|ending| ending.function.dot_magnitude(&vector)).sum();
        let vectors = [vec![0.0; vector.len()], vector.clone(), vector];
        let (diagonal, off_diagonal, samples) = Default::default();
        Self { resolvent, top, endings, vectors, diagonal, off_diagonal, samples, magnitude, lengths }
    }

    /// Whether the basis spans an invariant subspace, so that the sum is exact.
    pub fn is_exact(&self) -> bool {
        self.off_diagonal.last().is_some_and(|&coupling| coupling <= 4.0 * f64::EPSILON * self.diagonal[0])
    }

    /// Whether it will take no more steps.
    pub fn is_exhausted(&self) -> bool {
        self.diagonal.len() >= MOST_STEPS || self.is_exact()
    }

    /// Takes enough further steps to tell whether the sum still changes, and at least up to step
    /// `earliest`. It gives nothing once it is exhausted.
    pub fn refine(&mut self, earliest: usize, job: &Job) -> Result<Option<ExponentialSum>, Halt> {
        let steps = self.diagonal.len();
        if self.is_exhausted() {
            return Ok(None);
        }
        while self.diagonal.len() < earliest.max(steps + (steps / 6).max(4)) && !self.is_exact() {
            job.checkpoint()?;
            self.step();
        }
        Ok(self.sum())
    }

    fn step(&mut self) {
        let [previous, current, next] = &mut self.vectors;
        next.copy_from_slice(current);
        self.resolvent.solve(next);
        self.resolvent.isa.run(
            #[inline(always)]
            || {
                let mut sample = [0.0; 2];
                for ending in self.endings {
                    add_scaled(&mut sample, ending.function.dot(current), &ending.multiples);
                }
                self.samples.push(sample);
                add_scaled(next, -self.off_diagonal.last().unwrap_or(&0.0), previous);
                let entry = dot(next, current);
                add_scaled(next, -entry, current);
                self.diagonal.push(entry);
                self.off_diagonal.push(normalize(next));
            },
        );
        self.vectors.rotate_left(1);
    }

    /// The terms of the positive eigenvalues of A.
    fn sum(&self) -> Option<ExponentialSum> {
        let (values, vectors) = tridiagonal_eigen(&self.diagonal, &self.off_diagonal)?;
        let (largest, shift) = (values[values.nrows() - 1], self.resolvent.shift);
        let term = |(&value, vector): (&f64, faer::ColRef<f64>)| {
            // Rounding breeds copies of a Ritz value that has converged, and they must decay as one.
            let value = if value > largest * (1.0 - 2.0 * RITZ_ROUNDING) { largest } else { value };
            let share_lost = (value.recip() - shift) / self.top;
            (value > 0.0 && share_lost < 1.0).then(|| {
                let start = self.lengths.iter().fold(vector[0], |start, length| start * length / value);
                let mut weights = [0.0; 2];
                for (sample, component) in self.samples.iter().zip(vector.iter()) {
                    add_scaled(&mut weights, start * component, sample);
                }
                Term { log_rate: (-share_lost).ln_1p(), weights, magnitude: start.abs() * self.magnitude }
            })
        };
        let terms = values.iter().zip(vectors.col_iter()).rev().map_while(term).collect();
        Some(ExponentialSum { terms })
    }
}
