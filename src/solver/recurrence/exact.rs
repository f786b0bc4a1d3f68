//! A far term of a linear recurrence, in big integers (Fiduccia, 1985).
//!
//! If x^k modulo the characteristic polynomial is Σ rᵢ xⁱ, then a(k) = Σ rᵢ a(i). These weights rᵢ are
//! found by repeated squaring. They are about as long as a(k), whereas the coefficients in the
//! Bostan–Mori algorithm would grow with the product of all the large roots.
//!
//! Cost: for order `d`, about one multiplication of numbers `d` times as long as the answer, and
//! O(d²) products of a long number by a short one.

use super::{Recurrence, Subsequence, TermSource};
use crate::{
    domain::big::{Integer, IntegerPolynomial, Natural, prelude::*},
    solver::{Halt, Job, big},
};

impl Recurrence {
    /// Term `k`.
    pub fn term(&self, k: u64, job: &Job) -> Result<Integer, Halt> {
        match self.source(k) {
            TermSource::Initial(term) => Ok(term.clone()),
            TermSource::Zero => Ok(Integer::ZERO),
            TermSource::Jump(jump) => jump.exact(job),
        }
    }

    /// Term `k` of each of several sequences, which share one jump. They must have the same
    /// coefficients, and equally many initial terms.
    pub fn terms(sequences: &[Self], k: u64, job: &Job) -> Result<Vec<Integer>, Halt> {
        let Some(jump) = Self::shared_jump(sequences, k) else {
            return sequences.iter().map(|sequence| sequence.term(k, job)).collect();
        };
        let weights = jump.weights(jump.index, job)?;
        sequences
            .iter()
            .map(|sequence| dot(weights.iter().zip(jump.along(sequence).initial_terms()), job))
            .collect()
    }
}

impl Subsequence<'_> {
    /// If r holds the weights for m, then a(2m) = Σᵢ rᵢ Σⱼ rⱼ a(i + j), and a(2m + 1) is the same with
    /// a(i + j + 1). Ending with that sum saves the last and largest squaring.
    fn exact(self, job: &Job) -> Result<Integer, Halt> {
        let weights = self.weights(self.index / 2, job)?;
        let terms = self.first_terms(2 * self.order, job)?;
        let terms = &terms[usize::from(self.index % 2 == 1)..];
        let mut total = Integer::ZERO;
        for (i, weight) in weights.iter().enumerate() {
            job.advance((weights.len() + i) as u64, 2 * weights.len() as u64)?;
            let halfway = dot(weights.iter().zip(&terms[i..]), job)?;
            let product = big::multiply(weight.unsigned_abs_ref(), halfway.unsigned_abs_ref(), job)?;
            total += Integer::from_sign_and_abs((*weight < 0) == (halfway < 0), product);
        }
        Ok(total)
    }

    /// The remainder of x^`exponent` by the characteristic polynomial, lowest power first.
    fn weights(self, exponent: u64, job: &Job) -> Result<Vec<Integer>, Halt> {
        let mut weights = vec![Integer::ONE];
        for bit in (0..exponent.significant_bits()).rev() {
            weights = square(weights, job)?;
            if (exponent >> bit) % 2 == 1 {
                weights.insert(0, Integer::ZERO);
            }
            while weights.len() > self.order
                && let Some(top) = weights.pop()
            {
                for (lag, weight) in (1..=self.order).zip(weights.iter_mut().rev()) {
                    job.checkpoint()?;
                    weight.add_mul_assign(&top, self.coefficient(lag));
                }
            }
            job.advance(exponent >> bit, self.index)?;
        }
        Ok(weights)
    }

    fn first_terms(self, count: usize, job: &Job) -> Result<Vec<Integer>, Halt> {
        let mut terms: Vec<_> = self.initial_terms().cloned().collect();
        while terms.len() < count {
            let coefficients = (1..=self.order).map(|lag| self.coefficient(lag));
            terms.push(dot(coefficients.zip(terms.iter().rev()), job)?);
        }
        Ok(terms)
    }
}

/// Kronecker's substitution: with its coefficients spaced out along one integer, a polynomial is
/// squared by one multiplication.
fn square(polynomial: Vec<Integer>, job: &Job) -> Result<Vec<Integer>, Halt> {
    let longest = polynomial.iter().map(SignificantBits::significant_bits).max().unwrap_or(0);
    let spacing = 2 * longest + polynomial.len().significant_bits() + 1;
    let coefficients = (2 * polynomial.len() as u64).saturating_sub(1);
    let packed = IntegerPolynomial::from_coefficients_asc(polynomial).bit_pack(spacing).unsigned_abs();
    let squared = big::multiply(&packed, &packed, job)?;
    drop(packed);
    Ok(unpack(&squared, spacing, coefficients))
}

/// The first `count` digits of `packed` in the base 2^`spacing`, each of the least magnitude.
///
/// The library's `bit_unpack` takes quadratic time on a long run of zero bits. Those are common here:
/// if the roots are √2 and 1, the weights are powers of two, or far shorter than their spacing.
fn unpack(packed: &Natural, spacing: u64, count: u64) -> Vec<Integer> {
    let base = Integer::ONE << spacing;
    let mut borrowed = false;
    let digit = |place| {
        let field = packed.get_bits(place * spacing, (place + 1) * spacing);
        let carry = Integer::from(borrowed);
        borrowed = field.get_bit(spacing - 1);
        let digit = Integer::from(field) + carry;
        if borrowed { digit - &base } else { digit }
    };
    (0..count).map(digit).collect()
}

/// The sum of the products of pairs. One factor of each pair is short, so no product needs a checkpoint
/// inside it.
pub(super) fn dot<'a>(
    pairs: impl Iterator<Item = (&'a Integer, &'a Integer)>,
    job: &Job,
) -> Result<Integer, Halt> {
    let mut sum = Integer::ZERO;
    for (a, b) in pairs {
        job.checkpoint()?;
        sum.add_mul_assign(a, b);
    }
    Ok(sum)
}
