//! The rate at which survival decays, which is the largest eigenvalue λ of the matrix P of one move.
//!
//! Two rooms may have eigenvalues that nearly tie, and a small residual then proves nothing about the
//! larger. So the Lanczos process, begun on a grid of ones, encloses λ from both sides:
//!
//! - From below, by the largest eigenvalue θ of its tridiagonal matrix.
//! - From above, by its polynomials. Its j-th vector is pⱼ(P) times the first, and has length 1. The top
//!   eigenvector is positive, so its share of the first vector is at least 1/√N, for N squares. Hence
//!   pⱼ(λ) ≤ √N. Each pⱼ rises beyond θ, so λ lies below any σ > θ for which pⱼ(σ) > √N.
//!
//! Neither bound needs the vectors to stay orthogonal, so only three are kept.

use super::chain::AbsorbingChain;
use crate::solver::{
    Halt,
    probability::methods::{
        lanczos::Tridiagonal,
        vector::{add_scaled, dot, normalize},
    },
};

/// The width of the enclosure, relative to the rate or to its distance from 1, whichever is less.
const RELATIVE_WIDTH: f64 = 2e-10;
/// Rounding moves the eigenvalues a little, so a narrower enclosure would prove nothing.
const LEAST_WIDTH: f64 = 4.0 * f64::EPSILON;

impl AbsorbingChain<'_> {
    /// The rate, to nine digits of itself and of its logarithm. Every class must have choices.
    pub fn decay_rate(&mut self) -> Result<Option<f64>, Halt> {
        let mut current = self.scales.clone();
        let least_scale = current.iter().copied().fold(f64::INFINITY, f64::min);
        let most_growth = normalize(&mut current) / least_scale;
        let (mut previous, mut next) = (vec![0.0; current.len()], vec![0.0; current.len()]);
        let (mut matrix, mut coupling, mut next_test) = (Tridiagonal::default(), 0.0, 8);
        while self.step(&current, &mut next)? {
            add_scaled(&mut next, -coupling, &previous);
            let diagonal = dot(&next, &current);
            add_scaled(&mut next, -diagonal, &current);
            coupling = normalize(&mut next);
            matrix.diagonal.push(diagonal);
            matrix.off_diagonal.push(coupling);
            (previous, current, next) = (current, next, previous);

            // A tiny coupling means that the process has exhausted a small graph.
            if matrix.size() >= next_test || coupling < RELATIVE_WIDTH {
                next_test = matrix.size() + matrix.size() / 4 + 1;
                let rate = matrix.largest_eigenvalue();
                let width = RELATIVE_WIDTH * rate.min(1.0 - rate);
                if width < LEAST_WIDTH {
                    break;
                }
                if matrix.largest_polynomial(rate + width) > 2.0 * most_growth {
                    return Ok(Some(rate));
                }
            }
        }
        Ok(None)
    }
}
