//! Gauss rules for sums over 0, 1, …, N − 1, where N may be hundreds of millions.
//!
//! The polynomials that are orthonormal on those points are Gram's (the discrete Chebyshev
//! polynomials). The nodes are the eigenvalues of their Jacobi matrix (Golub and Welsch, 1969). A sum
//! whose terms carry a fast wave gets weights of its own, as in Filon's method.

use std::f64::consts::PI;

use faer::{
    Col, ColRef, Mat, Par,
    dyn_stack::{MemBuffer, MemStack},
    linalg::evd::{ComputeEigenvectors, self_adjoint_evd_scratch, tridiagonal_self_adjoint_evd},
};

/// The eigenvalues of a symmetric tridiagonal matrix in ascending order, and its eigenvectors as
/// columns. It fails only on entries that are not finite.
pub fn tridiagonal_eigen(diagonal: &[f64], off_diagonal: &[f64]) -> Option<(Col<f64>, Mat<f64>)> {
    let (size, params) = (diagonal.len(), faer::Spec::default());
    let (mut values, mut vectors) = (Col::zeros(size), Mat::zeros(size, size));
    let scratch = self_adjoint_evd_scratch::<f64>(size, ComputeEigenvectors::Yes, Par::Seq, params);
    tridiagonal_self_adjoint_evd(
        ColRef::from_slice(diagonal).as_diagonal(),
        ColRef::from_slice(off_diagonal).as_diagonal(),
        values.as_diagonal_mut(),
        Some(vectors.as_mut()),
        Par::Seq,
        MemStack::new(&mut MemBuffer::new(scratch)),
        params,
    )
    .ok()?;
    Some((values, vectors))
}

/// The angle π·`numerator`/`denominator`. It is reduced in integers, so that its sine keeps every
/// digit after a billion turns.
#[derive(Clone, Copy)]
pub struct Angle {
    pub numerator: u64,
    pub denominator: u64,
}

impl Angle {
    pub fn times(self, factor: u64) -> Self {
        Self { numerator: self.numerator * factor % (2 * self.denominator), ..self }
    }

    pub fn sin(self) -> f64 {
        let (half_turns, rest) = (self.numerator / self.denominator, self.numerator % self.denominator);
        let sine = (PI * rest.min(self.denominator - rest) as f64 / self.denominator as f64).sin();
        if half_turns.is_multiple_of(2) { sine } else { -sine }
    }

    pub fn cos(self) -> f64 {
        Self { numerator: 2 * self.numerator + self.denominator, denominator: 2 * self.denominator }.sin()
    }
}

/// A rule that is exact for polynomials of a degree below twice its number of nodes.
#[derive(Clone)]
pub struct GaussRule {
    points: u32,
    /// The nodes, as shares of the number of points, counted from the middle point.
    nodes: Col<f64>,
    /// Entry (l, q) is the polynomial of degree l at node q, times the root of that node's weight.
    polynomials: Mat<f64>,
}

impl GaussRule {
    /// The rule with so many `nodes` for a sum over more `points` than that.
    pub fn new(points: u32, nodes: u32) -> Self {
        let couplings: Vec<f64> = (1..=nodes)
            .map(|degree| f64::from(degree) * coupling(points, degree) / f64::from(points))
            .collect();
        let (nodes, mut polynomials) =
            tridiagonal_eigen(&vec![0.0; couplings.len()], &couplings).expect("the entries are finite");
        for mut column in polynomials.col_iter_mut() {
            column *= column[0].signum();
        }
        Self { points, nodes, polynomials }
    }

    /// Each node, and the square root of its weight.
    pub fn nodes(&self) -> impl Iterator<Item = (f64, f64)> {
        let points = f64::from(self.points);
        let nodes = self.nodes.iter().zip(self.polynomials.row(0).iter());
        nodes.map(move |(node, first)| ((points - 1.0) / 2.0 + node * points, first * points.sqrt()))
    }

    /// Weights for Σ f(i)·sin(`middle` + 2·`half_step`·(i − the middle point)), which are exact if
    /// the degree of f is below the number of nodes. Each is divided by the root of its plain weight.
    pub fn wave_weights(&self, middle: Angle, half_step: Angle) -> Col<f64> {
        let (sin, cos) = (middle.sin(), middle.cos());
        let moments = self.wave_moments(half_step);
        let moments =
            Col::from_fn(moments.len(), |degree| moments[degree] * [sin, cos, -sin, -cos][degree % 4]);
        self.polynomials.transpose() * moments
    }

    /// The Fourier transform sₗ of each polynomial, less its factor iˡ.
    ///
    /// These are discrete forms of the spherical Bessel functions, and obey
    /// cₗ₊₁·sₗ₊₁ + cₗ·sₗ₋₁ = ½·cot(`half_step`)·sₗ, where c is the [`coupling`]. That recurrence is
    /// stable upward while they oscillate, and as a continued fraction once they decay.
    fn wave_moments(&self, half_step: Angle) -> Vec<f64> {
        /// The continued fraction converges within this many terms.
        const RUN_UP: u32 = 32;
        let (points, sine, whole) =
            (f64::from(self.points), half_step.sin(), half_step.times(self.points.into()));
        let (half_cotangent, c) = (half_step.cos() / sine / 2.0, |degree| coupling(self.points, degree));
        let degrees = (1..).take(self.nodes.nrows() - 1);
        let mut moments = vec![whole.sin() / sine / points.sqrt()];
        // At degree 0, the sum's two end points stand in for the term of degree −1.
        let mut lower_term = whole.cos() / sine * points.sqrt() / 2.0;
        let mut reached = 0;
        for degree in degrees.take_while(|&degree| f64::from(degree) < points * sine) {
            let last = moments[moments.len() - 1];
            moments.push((half_cotangent * last - lower_term) / c(degree));
            (lower_term, reached) = (c(degree) * last, degree);
        }
        let missing = self.nodes.nrows() - moments.len();
        let mut ratios = vec![0.0];
        let tail = (reached + 1..self.points).take(if missing > 0 { missing + RUN_UP as usize } else { 0 });
        for degree in tail.rev() {
            ratios.push(c(degree) / (half_cotangent - c(degree + 1) * ratios[ratios.len() - 1]));
        }
        for ratio in ratios.iter().rev().take(missing) {
            moments.push(ratio * moments[moments.len() - 1]);
        }
        moments
    }
}

/// The entry of the Jacobi matrix that joins `degree` to the one below, divided by `degree`.
fn coupling(points: u32, degree: u32) -> f64 {
    let (points, degree) = (f64::from(points), f64::from(degree));
    ((points - degree) * (points + degree) / (4.0 * degree * degree - 1.0)).sqrt() / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wave_is_summed_exactly_however_fast_it_turns() {
        for points in [13, 14, 40, 1001] {
            let rule = GaussRule::new(points, 12);
            let polynomial = |i: f64| (i / f64::from(points) - 0.3).powi(11) + 1.0;
            for numerator in (1..40).chain((40..10_007).step_by(97)).chain([10_006]) {
                let step = Angle { numerator, denominator: 10_007 };
                let plain: f64 =
                    (0..points).map(|i| polynomial(i.into()) * step.times(5 + 2 * u64::from(i)).sin()).sum();
                let weights = rule.wave_weights(step.times(4 + u64::from(points)), step);
                let terms = rule.nodes().zip(weights.iter());
                let by_rule: f64 = terms.map(|((node, root), weight)| polynomial(node) * root * weight).sum();
                assert!((by_rule - plain).abs() < 1e-14 * f64::from(points), "{points} points, {numerator}");
            }
        }
    }
}
