//! What the work on a recurrence costs, from what is known of it before it is found.

use crate::{
    domain::Modulus,
    solver::{Cost, big},
};

/// Upper bounds on the size of a recurrence and of its terms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The number of initial terms.
    pub order: usize,
    /// A number that divides the lag of every coefficient but the zeros. 1 is always right.
    pub stride: usize,
    /// The bits of the largest coefficient. The sum of log₂(1 + |root|) over the roots bounds it.
    pub coefficient_bits: f64,
    /// The bits that each term gains on the one before: log₂ of the largest root, and at least 0.
    pub bits_per_term: f64,
    /// The bits that a term may have beyond those.
    pub spare_bits: f64,
}

impl Bounds {
    /// The bits of term `k`.
    #[must_use]
    pub fn term_bits(&self, k: f64) -> f64 {
        self.spare_bits + k * self.bits_per_term
    }

    /// The cost of [`Recurrence::shortest`](super::Recurrence::shortest) on twice `order` terms,
    /// with the memory of those terms.
    #[must_use]
    pub fn shortest_cost(&self) -> Cost {
        let order = self.order as f64;
        let middle_bits = self.term_bits(order);
        let primes = (self.coefficient_bits / f64::from(Modulus::PRIME_BITS)).ceil() + 1.0;
        let per_prime = 15_000.0 + order * (400.0 + 8.0 * big::words(middle_bits) + 4.0 * order);
        let check =
            order * self.weights() * big::multiply_cost(middle_bits, self.coefficient_bits / 2.0).nanos;
        let bytes = order * (3.0 * big::bytes(middle_bits) + big::bytes(self.coefficient_bits) + 100.0);
        Cost::new(primes * per_prime + check, 1024.0 + bytes)
    }

    /// The cost of [`Recurrence::term_modulo`](super::Recurrence::term_modulo).
    #[must_use]
    #[inline]
    pub fn term_modulo_cost(&self, k: u64) -> Cost {
        let (weights, halvings) = (self.weights(), f64::from((k | 1).ilog2() + 1));
        Cost::new(100.0 + (halvings + 1.0) * weights * (15.0 + 2.2 * weights), 512.0 + 64.0 * weights)
    }

    /// The cost of [`Recurrence::term`](super::Recurrence::term), with the memory of that term.
    #[must_use]
    pub fn term_cost(&self, k: u64) -> Cost {
        let (weights, order) = (self.weights(), self.order as f64);
        let weight_bits = |k: u64| self.term_bits(k as f64) + self.coefficient_bits / 2.0;
        let short_products = |a_bits, b_bits| weights * weights * big::multiply_cost(a_bits, b_bits).nanos;
        let squaring = |k: u64| {
            let packed_bits = (2.0 * weights - 1.0) * weight_bits(k / 2);
            let square = big::multiply_cost(packed_bits, packed_bits);
            let reduction = short_products(weight_bits(k), self.coefficient_bits / 2.0);
            let unpacking = 1000.0 + 300.0 * weights;
            Cost::new(0.8 * square.nanos + reduction + unpacking, square.bytes + packed_bits / 4.0)
        };
        let halves =
            (1..u64::BITS).map(|halvings| k >> halvings).take_while(|&half| half >= self.order.max(1) as u64);
        let squarings: f64 = halves.map(|half| squaring(half).nanos).sum();

        let (half_bits, early_bits) = (weight_bits(k / 2), self.term_bits(order));
        let product = big::multiply_cost(half_bits, half_bits);
        let last_step = weights * product.nanos
            + short_products(half_bits, early_bits)
            + short_products(early_bits, self.coefficient_bits / 2.0);
        let held = (weights + 4.0) * big::bytes(half_bits) + 4.0 * weights * big::bytes(early_bits);
        Cost::new(500.0 + squarings + last_step, held + product.bytes.max(squaring(k / 2).bytes))
    }

    /// The order of the subsequence along which a jump goes.
    #[inline]
    fn weights(&self) -> f64 {
        (self.order as f64 / self.stride as f64).max(1.0)
    }
}
