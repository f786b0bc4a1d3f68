//! Moduli that are prime, in which one can divide.

use super::{Modulus, big::prelude::*};

impl Modulus {
    /// The size of the [primes](Self::primes), which leaves room for sums of 8,191 products.
    pub const PRIME_BITS: u32 = 50;

    /// The primes below 2^[`Self::PRIME_BITS`], from the largest down.
    pub fn primes() -> impl Iterator<Item = Self> {
        (0..1_u64 << Self::PRIME_BITS).rev().filter(u64::is_prime).filter_map(Self::new)
    }

    /// The residue that makes 1 when it is multiplied by this one. Modulo a prime, all but 0 have one.
    #[must_use]
    pub fn invert(self, residue: u64) -> Option<u64> {
        (residue != 0).then(|| residue.mod_inverse(self.get())).flatten()
    }
}
