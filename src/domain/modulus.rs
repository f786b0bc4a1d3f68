//! Arithmetic modulo a number that is known only at run time.
//!
//! A division costs ten times what a multiplication does, so remainders are found by Barrett's
//! method, with one division made in advance. Unlike Montgomery's, it takes even moduli too.

use super::big::{Integer, Natural, prelude::*};

/// A number from 1 to 2^53, prime or not, by which counts are reduced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modulus {
    value: u64,
    /// 2^shift < value ≤ 2^(shift+1), unless the value is 1.
    shift: u32,
    /// ⌊(2^(64+shift) − 1) / value⌋, by which a multiplication stands in for a division.
    reciprocal: u64,
}

impl Modulus {
    /// The largest modulus. Every JSON reader can still hold it exactly.
    pub const LARGEST: u64 = 1 << 53;
    /// The modulus that programming contests use.
    pub const DEFAULT: Self = Self::new(1_000_000_007).expect("it is in range");

    /// The modulus, if `value` is from 1 to [`Self::LARGEST`].
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "value ≥ 2^shift, so the quotient is below 2^64")]
    pub const fn new(value: u64) -> Option<Self> {
        if value == 0 || value > Self::LARGEST {
            return None;
        }
        let shift = ((value - 1) | 1).ilog2();
        let reciprocal = (((1 << (64 + shift)) - 1) / value as u128) as u64;
        Some(Self { value, shift, reciprocal })
    }

    /// Its value.
    pub const fn get(self) -> u64 {
        self.value
    }

    /// How many products of two residues may be added up before the sum is [reduced](Self::reduce).
    /// It is at least 1,023.
    pub const fn longest_sum(self) -> u64 {
        (1 << (62 - self.shift)) - 1
    }

    /// The remainder of any word, or of a sum of up to [`Self::longest_sum`] products of residues.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the remainder is found from the low words")]
    pub fn reduce(self, wide: u128) -> u64 {
        debug_assert!(wide >> self.shift >> 64 == 0);
        let leading = (wide >> (self.shift % 64)) as u64;
        let quotient = ((u128::from(leading) * u128::from(self.reciprocal)) >> 64) as u64;
        // The reciprocal, the leading word and their product were each rounded down, so the quotient
        // is short by at most 2. Two conditional subtractions correct the remainder.
        let rest = (wide as u64).wrapping_sub(quotient.wrapping_mul(self.value));
        let rest = rest.min(rest.wrapping_sub(self.value));
        rest.min(rest.wrapping_sub(self.value))
    }

    /// The product of two residues.
    #[inline]
    pub fn multiply(self, a: u64, b: u64) -> u64 {
        self.reduce(u128::from(a) * u128::from(b))
    }

    /// The additive inverse of `residue`.
    #[inline]
    pub fn negate(self, residue: u64) -> u64 {
        if residue == 0 { 0 } else { self.value - residue }
    }

    /// The sum of the products of pairs of residues, of which there are up to [`Self::longest_sum`].
    #[inline]
    pub fn dot<'a>(self, pairs: impl Iterator<Item = (&'a u64, &'a u64)>) -> u64 {
        self.reduce(pairs.map(|(&a, &b)| u128::from(a) * u128::from(b)).sum())
    }

    /// The residue of a natural number.
    #[inline]
    pub fn residue(self, number: &Natural) -> u64 {
        match u64::try_from(number) {
            Ok(word) => self.reduce(word.into()),
            Err(_) => self.long_residue(number),
        }
    }

    /// The long division stands apart, so that the case of a single word is small enough to be inlined.
    #[inline(never)]
    fn long_residue(self, number: &Natural) -> u64 {
        u64::wrapping_from(&(number % Natural::from(self.value)))
    }

    /// The residue of an integer, which is never negative.
    #[inline]
    pub fn signed_residue(self, number: &Integer) -> u64 {
        let residue = self.residue(number.unsigned_abs_ref());
        if *number < 0 { self.negate(residue) } else { residue }
    }
}

/// Moduli that are prime, in which one can divide.
impl Modulus {
    /// The size in bits of the [primes](Self::primes), which leaves room for sums of 8,191 products.
    pub const PRIME_BITS: u32 = 50;

    /// The primes below 2^[`Self::PRIME_BITS`], from the largest down.
    pub fn primes() -> impl Iterator<Item = Self> {
        (0..1_u64 << Self::PRIME_BITS).rev().filter(u64::is_prime).filter_map(Self::new)
    }

    /// The multiplicative inverse of `residue`. Modulo a prime, every residue but 0 has one.
    pub fn invert(self, residue: u64) -> Option<u64> {
        (residue != 0).then(|| residue.mod_inverse(self.get())).flatten()
    }
}
