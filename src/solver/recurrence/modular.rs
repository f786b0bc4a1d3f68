//! A far term of a linear recurrence, modulo any number (Bostan and Mori, 2020).
//!
//! The terms are the coefficients of a power series P(x)/Q(x). Multiplying P and Q by Q(−x) makes the
//! denominator a polynomial in x². The even terms then depend only on the numerator's even
//! coefficients, and the odd terms on its odd ones, so each step halves the index.
//!
//! Cost: O(d² log k) multiplications for order `d`. Exact. It never divides, so the modulus need
//! not be prime.

use std::mem::swap;

use super::{Recurrence, Subsequence, TermSource};
use crate::{
    domain::Modulus,
    solver::{Halt, Job},
};

impl Recurrence {
    /// Term `k`, modulo `modulus`.
    ///
    /// # Panics
    /// If the order is not below [`Modulus::longest_sum`].
    pub fn term_modulo(&self, k: u64, modulus: Modulus, job: &Job) -> Result<u64, Halt> {
        match self.source(k) {
            TermSource::Initial(term) => Ok(modulus.signed_residue(term)),
            TermSource::Zero => Ok(0),
            TermSource::Jump(jump) => {
                jump.modulo(|place| modulus.signed_residue(jump.initial(place)), modulus, job)
            }
        }
    }

    /// [`terms`](Self::terms), modulo `modulus`.
    ///
    /// A far term is a weighted sum of the first terms, and each weight is the far term of a sequence
    /// that begins with a single 1. That takes fewer jumps if there are more sequences than weights.
    pub fn terms_modulo(sequences: &[Self], k: u64, modulus: Modulus, job: &Job) -> Result<Vec<u64>, Halt> {
        let Some(jump) = Self::shared_jump(sequences, k).filter(|jump| jump.order < sequences.len()) else {
            return sequences.iter().map(|sequence| sequence.term_modulo(k, modulus, job)).collect();
        };
        let weight = |one| jump.modulo(|place| modulus.reduce((place == one).into()), modulus, job);
        let weights: Vec<u64> = (0..jump.order).map(weight).collect::<Result<_, _>>()?;
        let product = |(&weight, term)| u128::from(weight) * u128::from(modulus.signed_residue(term));
        let term = |sequence| {
            modulus.reduce(weights.iter().zip(jump.along(sequence).initial_terms()).map(product).sum())
        };
        Ok(sequences.iter().map(term).collect())
    }
}

impl Subsequence<'_> {
    /// The far term of the subsequence whose first terms have the residues that `initial` gives.
    #[inline]
    fn modulo(self, initial: impl Fn(usize) -> u64, modulus: Modulus, job: &Job) -> Result<u64, Halt> {
        // Given arrays, the compiler unrolls the loops and keeps the polynomials in registers.
        match self.order {
            ..=2 => bostan_mori([0; 3], self, initial, modulus, job),
            3 => bostan_mori([0; 4], self, initial, modulus, job),
            4 => bostan_mori([0; 5], self, initial, modulus, job),
            order => {
                assert!((order as u64) < modulus.longest_sum(), "the order is too high");
                bostan_mori(vec![0; order + 1], self, initial, modulus, job)
            }
        }
    }
}

/// `zero` is the zero polynomial, with room for more coefficients than the order. Its type decides
/// whether the polynomials are arrays or vectors.
fn bostan_mori<P>(
    zero: P,
    jump: Subsequence,
    initial: impl Fn(usize) -> u64,
    modulus: Modulus,
    job: &Job,
) -> Result<u64, Halt>
where
    P: AsRef<[u64]> + AsMut<[u64]> + Clone,
{
    let degree = zero.as_ref().len() - 1;
    let (mut terms, mut numerator, mut denominator) = (zero.clone(), zero.clone(), zero.clone());
    denominator.as_mut()[0] = 1;
    for i in (0..degree).filter(|&i| i < jump.order) {
        terms.as_mut()[i] = initial(i);
        denominator.as_mut()[i + 1] = modulus.negate(modulus.signed_residue(jump.coefficient(i + 1)));
        numerator.as_mut()[i] = coefficient(terms.as_ref(), denominator.as_ref(), i, modulus);
    }

    let (mut mirrored, mut next_numerator, mut next_denominator) =
        (denominator.clone(), zero, denominator.clone());
    let mut index = jump.index;
    while index > 0 {
        job.checkpoint()?;
        for (i, (mirrored, &weight)) in mirrored.as_mut().iter_mut().zip(denominator.as_ref()).enumerate() {
            *mirrored = if i % 2 == 0 { weight } else { modulus.get() - weight };
        }
        let (p, q, mirrored) = (&numerator.as_ref()[..degree], denominator.as_ref(), mirrored.as_ref());
        for i in 0..degree {
            next_numerator.as_mut()[i] = if index.is_multiple_of(2) {
                coefficient(p, mirrored, 2 * i, modulus)
            } else {
                coefficient(p, mirrored, 2 * i + 1, modulus)
            };
            next_denominator.as_mut()[i + 1] = coefficient(q, mirrored, 2 * i + 2, modulus);
        }
        swap(&mut numerator, &mut next_numerator);
        swap(&mut denominator, &mut next_denominator);
        index /= 2;
    }
    Ok(numerator.as_ref()[0])
}

/// The coefficient of x^`power` in the product of two polynomials.
#[inline]
fn coefficient(a: &[u64], b: &[u64], power: usize, modulus: Modulus) -> u64 {
    let (first, last) = (power.saturating_sub(b.len() - 1), power.min(a.len() - 1));
    modulus.dot(a[first..=last].iter().zip(b[power - last..=power - first].iter().rev()))
}
