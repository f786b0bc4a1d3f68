//! A probability as a sum of exponentials in k, and the bookkeeping of its error.

use std::ops::Add;

/// The relative error of a Ritz value that has converged.
pub const RITZ_ROUNDING: f64 = 16.0 * f64::EPSILON;
/// Terms that have shrunk by this exponent against the first are left out.
const NEGLIGIBLE: f64 = -90.0;
/// The largest relative change between two steps that may be put down to rounding.
const MOST_FORGIVEN: f64 = 1e-3;

/// One Ritz value's share of a probability: `weights`[k mod 2]·exp(k·`log_rate`).
pub struct Term {
    pub log_rate: f64,
    pub weights: [f64; 2],
    /// The size of the numbers that were added up to give the weights.
    pub magnitude: f64,
}

/// A probability as a function of k, relative to the power of the strip's top eigenvalue.
pub struct ExponentialSum {
    /// The slowest to decay comes first.
    pub terms: Vec<Term>,
}

/// A value of an [`ExponentialSum`]. All but `exponent` are in units of exp(`exponent`).
#[derive(Clone, Copy)]
pub struct Evaluation {
    pub exponent: f64,
    pub value: f64,
    /// The size of the numbers that were added up to give the value.
    pub magnitude: f64,
    /// How far the value may be from that of a process that has converged.
    pub truncation: f64,
}

impl ExponentialSum {
    /// The logarithm of the rate at which the slowest term decays.
    pub fn log_rate(&self) -> f64 {
        self.terms.first().map_or(f64::MIN, |term| term.log_rate)
    }

    /// The sum after so many moves, with its change since an `earlier` step as its truncation.
    pub fn after(&self, moves: u64, earlier: &Self) -> Evaluation {
        // Two steps can agree at one k by chance, so a second k of the same parity is compared too.
        let [asked, other] = [moves, moves - 2 * (moves / 8)].map(|moves| {
            let (now, then) = (self.at(moves), earlier.at(moves));
            // Rounding moves the rate at every step. That is no truncation, and is charged apart.
            let (drift, rounding) = (then.exponent - now.exponent, now.rate_error());
            let change = now.value - then.value * (drift - drift.clamp(-rounding, rounding)).exp();
            Evaluation { truncation: change.abs() - rounding.min(MOST_FORGIVEN) * now.value.abs(), ..now }
        });
        let elsewhere = other.truncation / other.magnitude * asked.magnitude;
        Evaluation { truncation: asked.truncation.max(elsewhere).max(0.0), ..asked }
    }

    /// The sum after so many moves, taken as exact.
    pub fn at(&self, moves: u64) -> Evaluation {
        let Some(first) = self.terms.first() else { return Evaluation::ZERO };
        let k = moves as f64;
        let mut sum = Evaluation { exponent: k * first.log_rate, ..Evaluation::ZERO };
        let exponents = self.terms.iter().map(|term| (term, k * (term.log_rate - first.log_rate)));
        for (term, exponent) in exponents.take_while(|&(_, exponent)| exponent > NEGLIGIBLE) {
            let (weight, factor) = (term.weights[usize::from(moves % 2 == 1)], exponent.exp());
            sum.value += weight * factor;
            sum.magnitude += weight.abs().max(term.magnitude) * factor;
        }
        sum
    }
}

impl Evaluation {
    pub const ZERO: Self = Self { exponent: f64::MIN, value: 0.0, magnitude: 0.0, truncation: 0.0 };

    /// The error in the value's logarithm that comes from rounding the rate of decay.
    pub fn rate_error(self) -> f64 {
        RITZ_ROUNDING * self.exponent.abs()
    }
}

impl Add for Evaluation {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (high, low) = if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        let factor = (low.exponent - high.exponent).exp();
        Self {
            exponent: high.exponent,
            value: high.value + factor * low.value,
            magnitude: high.magnitude + factor * low.magnitude,
            truncation: high.truncation + factor * low.truncation,
        }
    }
}
