//! The adjacency matrix A of one strongly connected component that has a cycle.
//!
//! A is irreducible and not negative, so by the Perron–Frobenius theorem its spectral radius ρ is an
//! eigenvalue, with a positive eigenvector. The walks within the component grow as ρ^length.

use super::{digraph::Digraph, search};
use crate::{
    domain::big::{Integer, IntegerPolynomial, prelude::*},
    solver::{
        Cost, Halt, Job, calibration::counting::characteristic_polynomial, scaled::Scaled, squaring::Matrix,
    },
};

/// Power iteration stops once its bound on log ρ is within this factor of the truth.
const BOUND_TOLERANCE: f64 = 1.01;
/// It also stops once it has followed this many edges, so that planning stays quick.
const BOUND_EDGES: usize = 6000;
/// Squaring this often leaves ρ with a relative error below 10⁻¹².
const SQUARINGS: usize = 45;
/// The Faddeev–LeVerrier algorithm holds one `i128` in each of two matrices for each entry of A.
const ENTRY_BYTES: f64 = 32.0;
/// Minors of this many bits leave room in an `i128` for a trace of 512 sums of them.
const MOST_MINOR_BITS: f64 = 112.0;

/// A square matrix of small natural numbers. Each row lists its columns in order, with repeats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ComponentMatrix(pub(super) Digraph);

/// From any vertex, there are at most `factor` · `rate`^k walks of k edges.
#[derive(Clone, Copy, Debug)]
pub struct GrowthBound {
    pub rate: f64,
    pub factor: f64,
}

impl ComponentMatrix {
    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// The greatest common divisor p of the lengths of its cycles. The
    /// [denominator](Self::denominator) is a polynomial in x^p.
    pub fn period(&self) -> usize {
        search::period(&self.0, 0)
    }

    /// A bound on its growth, found in microseconds. The rate is exactly 1 for a single cycle.
    ///
    /// For any positive vector v, ρ lies between the least and the largest (Av)ᵢ / vᵢ (the
    /// Collatz–Wielandt formula). Power iteration supplies a v that makes this tight.
    pub fn growth_bound(&self) -> GrowthBound {
        let (mut vector, mut stepped) = (vec![1.0; self.size()], Vec::new());
        let mut steps_left = BOUND_EDGES / self.0.edges();
        loop {
            stepped.clear();
            stepped.extend(self.times(&vector));
            let (least, rate) = range(stepped.iter().zip(&vector).map(|(after, before)| after / before));
            if steps_left == 0 || rate <= least.powf(BOUND_TOLERANCE) {
                let (lightest, heaviest) = range(vector.into_iter());
                return GrowthBound { rate, factor: heaviest / lightest };
            }
            // Iterating A + I converges whatever the period, where iterating A would oscillate.
            vector
                .iter_mut()
                .zip(&stepped)
                .for_each(|(weight, stepped)| *weight = (*weight + stepped) / (1.0 + rate));
            steps_left -= 1;
        }
    }

    /// ρ, from the vector (A + I)^(2^[`SQUARINGS`]) · (1, …, 1). No step subtracts, so none loses digits.
    pub fn growth(&self, job: &Job) -> Result<f64, Halt> {
        let mut rows = vec![vec![Scaled::ZERO; self.size()]; self.size()];
        for (vertex, row) in rows.iter_mut().enumerate() {
            self.0.next(vertex).chain([vertex]).for_each(|column| row[column] += Scaled::ONE);
        }
        let mut powers = [(1 << SQUARINGS, vec![Scaled::ONE; self.size()])];
        Matrix { rows, balance: None, is_stochastic: false }.apply_powers(&mut powers, job)?;
        let [(_, vector)] = powers;
        let total: Scaled = vector.iter().copied().sum();
        let shares: Vec<f64> = vector.into_iter().map(|entry| (entry / total).to_f64()).collect();
        Ok(self.times(&shares).sum::<f64>() / shares.iter().sum::<f64>())
    }

    /// The cost of [`growth`](Self::growth), for a matrix of that `size`.
    pub fn growth_cost(size: usize) -> Cost {
        Matrix::estimate(size as f64, false, [1 << SQUARINGS].into_iter())
    }

    /// det(I − xA), by the Faddeev–LeVerrier algorithm, if [it fits](Self::denominator_fits).
    pub fn denominator(&self) -> IntegerPolynomial {
        let size = self.size();
        let mut coefficients = vec![1_i128];
        let mut product = vec![vec![0_i128; size]; size];
        let mut adjugate = product.clone();
        for (power, divisor) in (0..size).zip(1..) {
            std::mem::swap(&mut adjugate, &mut product);
            (0..size).for_each(|i| adjugate[i][i] += coefficients[power]);
            for (vertex, row) in product.iter_mut().enumerate() {
                row.fill(0);
                for next in self.0.next(vertex) {
                    row.iter_mut().zip(&adjugate[next]).for_each(|(sum, term)| *sum += term);
                }
            }
            coefficients.push(-(0..size).map(|i| product[i][i]).sum::<i128>() / divisor);
        }
        IntegerPolynomial::from_coefficients_asc(coefficients.into_iter().map(Integer::from).collect())
    }

    /// Whether Hadamard's bound on the minors keeps that algorithm within 128 bits. It does for any
    /// matrix of up to 36 keys, whose minors stay below 7³⁶ < 2¹⁰².
    pub fn denominator_fits(&self) -> bool {
        self.squared_row_norms().map(|square| (1.0 + square.sqrt()).log2()).sum::<f64>() <= MOST_MINOR_BITS
    }

    /// The cost of [`denominator`](Self::denominator).
    pub fn denominator_cost(&self) -> Cost {
        let (size, edges) = (self.size() as f64, self.0.edges() as f64);
        let column_nanos =
            characteristic_polynomial::ENTRY_NANOS * size + characteristic_polynomial::TERM_NANOS * edges;
        Cost::new(size * size * column_nanos, ENTRY_BYTES * size * size)
    }

    /// A bound on the root mean square of the eigenvalues' moduli (Schur's inequality).
    pub fn typical_root(&self) -> f64 {
        (self.squared_row_norms().sum::<f64>() / self.size() as f64).sqrt()
    }

    fn squared_row_norms(&self) -> impl Iterator<Item = f64> {
        (0..self.size()).map(|vertex| {
            let columns: Vec<_> = self.0.next(vertex).collect();
            columns.chunk_by(PartialEq::eq).map(|repeats| (repeats.len() as f64).powi(2)).sum()
        })
    }

    /// The product of A and `vector`.
    fn times(&self, vector: &[f64]) -> impl Iterator<Item = f64> {
        (0..self.size()).map(|vertex| self.0.next(vertex).map(|next| vector[next]).sum())
    }
}

/// The least and the largest of some positive numbers.
fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, 0.0), |(least, largest), value| (value.min(least), value.max(largest)))
}
