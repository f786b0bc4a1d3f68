//! The shortest linear recurrence of a sequence of integers.
//!
//! Berlekamp and Massey's algorithm finds it modulo one prime after another, and the Chinese
//! remainder theorem joins the results until they stop changing. The candidate is then checked in
//! integers, so an unlucky prime costs time and never correctness: two sequences of order at most
//! `d` that agree on 2d terms agree for ever, and no recurrence over the integers can be shorter
//! than the shortest modulo a prime.
//!
//! Cost: O(d²) word multiplications for each 50 bits of the largest coefficient, and O(d²)
//! big-integer products for the check.

use super::{Recurrence, exact::dot};
use crate::{
    domain::{
        Code, Modulus, Refusal,
        big::{Integer, prelude::*},
    },
    solver::{Halt, Job},
};

impl Recurrence {
    /// The shortest recurrence of the sequence that begins with `terms`. The caller guarantees that the
    /// sequence obeys one with at most half as many initial terms as it passes.
    ///
    /// Fails with an internal refusal if these terms obey no recurrence that short.
    ///
    /// # Panics
    /// If there are more than 16,000 terms.
    pub fn shortest(terms: &[Integer], job: &Job) -> Result<Self, Halt> {
        assert!(terms.len() <= 16_000, "the order is too high");
        let mut candidate = LiftedRule::new(0);
        for prime in Modulus::primes().take(most_primes(terms)) {
            let rule = berlekamp_massey(terms, prime, job)?;
            if rule.len() > terms.len() / 2 {
                break;
            }
            // A prime that gives a shorter rule than another does is unlucky.
            if rule.len() > candidate.rule.len() {
                candidate = LiftedRule::new(rule.len());
            }
            if rule.len() == candidate.rule.len()
                && candidate.absorb(&rule, prime)
                && candidate.fits(terms, job)?
            {
                return Ok(Self::new(candidate.rule, terms[..rule.len()].to_vec()));
            }
        }
        Err(Refusal::new(Code::Internal, "The terms obey no recurrence of the expected order.").into())
    }

    /// The same for a sequence of residues, of which it is right only modulo their `prime`.
    ///
    /// # Panics
    /// If half the number of terms is not below [`Modulus::longest_sum`].
    pub fn shortest_modulo(terms: &[Integer], prime: Modulus, job: &Job) -> Result<Self, Halt> {
        assert!(terms.len() as u64 / 2 < prime.longest_sum(), "the order is too high");
        let rule = berlekamp_massey(terms, prime, job)?;
        let initial = terms[..rule.len()].to_vec();
        Ok(Self::new(rule.into_iter().map(Integer::from).collect(), initial))
    }

    /// The numerator of the generating function Σ a(k)·xᵏ, from x⁰ up and without trailing zeros. The
    /// denominator is 1 − Σ `coefficients[i]`·x^(i+1). For the shortest recurrence they are in lowest terms.
    pub fn numerator(&self, job: &Job) -> Result<Vec<Integer>, Halt> {
        let predicted = |k: usize| dot(self.coefficients.iter().zip(self.initial[..k].iter().rev()), job);
        let misses = self.initial.iter().enumerate().map(|(k, term)| Ok(term - predicted(k)?));
        let mut numerator = misses.collect::<Result<Vec<_>, Halt>>()?;
        while numerator.pop_if(|last| *last == 0).is_some() {}
        Ok(numerator)
    }
}

/// Hadamard's bound on a determinant of terms limits both the coefficients and the unlucky primes.
fn most_primes(terms: &[Integer]) -> usize {
    let longest = terms.iter().map(SignificantBits::significant_bits).max().unwrap_or(0);
    terms.len() * usize::wrapping_from(longest / u64::from(Modulus::PRIME_BITS - 1) + 2) + 2
}

/// The coefficients of the shortest recurrence modulo `prime`, one for each initial term.
fn berlekamp_massey(terms: &[Integer], prime: Modulus, job: &Job) -> Result<Vec<u64>, Halt> {
    let terms: Vec<_> = terms.iter().map(|term| prime.signed_residue(term)).collect();
    // A polynomial c annihilates the sequence at k if Σ c[i]·a(k−i) is zero.
    let mut current = vec![1];
    // `failed` is the last polynomial that had to be lengthened. That happened `age` terms ago, and
    // `inverse_error` is the inverse of its discrepancy there.
    let (mut failed, mut age, mut inverse_error) = (vec![1], 0, 1);
    for k in 0..terms.len() {
        job.checkpoint()?;
        age += 1;
        let error = prime.dot(current.iter().zip(terms[..=k].iter().rev()));
        if error == 0 {
            continue;
        }
        let outgrown = (age + failed.len() > current.len()).then(|| current.clone());
        current.resize(current.len().max(age + failed.len()), 0);
        let scale = u128::from(prime.negate(prime.multiply(error, inverse_error)));
        for (weight, &correction) in current[age..].iter_mut().zip(&failed) {
            *weight = prime.reduce(u128::from(*weight) + scale * u128::from(correction));
        }
        if let Some(outgrown) = outgrown {
            (failed, age, inverse_error) = (outgrown, 0, invert(error, prime));
        }
    }
    Ok(current[1..].iter().map(|&weight| prime.negate(weight)).collect())
}

fn invert(residue: u64, prime: Modulus) -> u64 {
    prime.invert(residue).expect("modulo a prime, all but zero have an inverse")
}

/// The coefficients of least magnitude that agree with the residues modulo each prime so far.
struct LiftedRule {
    rule: Vec<Integer>,
    product_of_primes: Integer,
}

impl LiftedRule {
    fn new(length: usize) -> Self {
        Self { rule: vec![Integer::ZERO; length], product_of_primes: Integer::ONE }
    }

    /// Makes the coefficients agree with one more prime (Garner's algorithm), and tells whether they
    /// already did.
    fn absorb(&mut self, residues: &[u64], prime: Modulus) -> bool {
        let inverse = invert(prime.signed_residue(&self.product_of_primes), prime);
        let mut agreed = true;
        for (coefficient, &residue) in self.rule.iter_mut().zip(residues) {
            let gap = residue + prime.negate(prime.signed_residue(coefficient));
            let digit = prime.multiply(gap, inverse);
            let balanced = i128::from(digit) - if digit > prime.get() / 2 { prime.get().into() } else { 0 };
            coefficient.add_mul_assign(&self.product_of_primes, Integer::from(balanced));
            agreed &= digit == 0;
        }
        self.product_of_primes *= Integer::from(prime.get());
        agreed
    }

    /// Whether `terms` obey these coefficients in the integers.
    fn fits(&self, terms: &[Integer], job: &Job) -> Result<bool, Halt> {
        for k in self.rule.len()..terms.len() {
            if dot(self.rule.iter().zip(terms[..k].iter().rev()), job)? != terms[k] {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
