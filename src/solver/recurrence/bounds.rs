//! What the work on a recurrence costs, from what is known of it before it is found.

use crate::{
    domain::Modulus,
    solver::{
        Cost, big,
        calibration::arithmetic::{SQUARE_TO_PRODUCT_RATIO, berlekamp_massey, exact_jump, modular_jump},
    },
};

/// The memory that the search for the shortest recurrence holds at any order.
const SEARCH_BYTES: f64 = 1024.0;
/// The memory of the residues that the search holds for each unit of the order.
const SEARCH_BYTES_PER_ORDER: f64 = 100.0;
/// The memory that a modular jump holds at any order, with its answer.
const MODULAR_JUMP_BYTES: f64 = 512.0;
/// A modular jump holds a word for each weight in each of its polynomials, which are fewer than eight.
const MODULAR_JUMP_BYTES_PER_WEIGHT: f64 = 64.0;

/// Upper bounds on the size of a recurrence and of its terms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The number of initial terms.
    pub order: usize,
    /// A common divisor of the lags of the coefficients that are not zero. A stride of 1 is always valid.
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
    pub fn term_bits(&self, k: f64) -> f64 {
        self.spare_bits + k * self.bits_per_term
    }

    /// The cost of [`Recurrence::shortest`](super::Recurrence::shortest) on twice `order` terms,
    /// with the memory of those terms.
    pub fn shortest_cost(&self) -> Cost {
        let order = self.order as f64;
        let middle_bits = self.term_bits(order);
        let primes = (self.coefficient_bits / f64::from(Modulus::PRIME_BITS)).ceil() + 1.0;
        let per_coefficient = berlekamp_massey::COEFFICIENT_NANOS
            + berlekamp_massey::WORD_NANOS * big::words(middle_bits)
            + berlekamp_massey::PRODUCT_NANOS * order;
        let per_prime = berlekamp_massey::PRIME_NANOS + order * per_coefficient;
        let check = self.numerator_cost().nanos * 2.0;
        // There are 2 · order terms, and the first half are copied into the recurrence.
        let bytes = order
            * (3.0 * big::bytes(middle_bits) + big::bytes(self.coefficient_bits) + SEARCH_BYTES_PER_ORDER);
        Cost::new(primes * per_prime + check, SEARCH_BYTES + bytes)
    }

    /// The cost of [`Recurrence::shortest_modulo`](super::Recurrence::shortest_modulo), with the memory of its terms.
    pub fn shortest_modulo_cost(&self) -> Cost {
        let order = self.order as f64;
        let nanos = berlekamp_massey::COEFFICIENT_NANOS + berlekamp_massey::PRODUCT_NANOS * order;
        // It holds twice `order` terms, and the recurrence as many integers.
        Cost::new(nanos, 4.0 * big::bytes(0.0) + SEARCH_BYTES_PER_ORDER) * order
    }

    /// The time of [`Recurrence::numerator`](super::Recurrence::numerator).
    pub fn numerator_cost(&self) -> Cost {
        let order = self.order as f64;
        let product = big::multiply_cost(self.term_bits(order), self.coefficient_bits / 2.0);
        Cost::new(order * self.weights() * product.nanos / 2.0, 0.0)
    }

    /// The cost of [`Recurrence::term_modulo`](super::Recurrence::term_modulo).
    #[inline]
    pub fn term_modulo_cost(&self, k: u64) -> Cost {
        let (weights, halvings) = (self.weights(), f64::from((k | 1).ilog2() + 1));
        let per_weight = modular_jump::COEFFICIENT_NANOS + modular_jump::PRODUCT_NANOS * weights;
        Cost::new(
            modular_jump::SETUP_NANOS + (halvings + 1.0) * weights * per_weight,
            MODULAR_JUMP_BYTES + MODULAR_JUMP_BYTES_PER_WEIGHT * weights,
        )
    }

    /// The cost of [`Recurrence::terms_modulo`](super::Recurrence::terms_modulo) for so many sequences.
    #[inline]
    pub fn terms_modulo_cost(&self, k: u64, sequences: f64) -> Cost {
        let (jump, weights) = (self.term_modulo_cost(k), self.weights());
        let sums = modular_jump::COEFFICIENT_NANOS * weights * (sequences - 1.0);
        Cost::new(jump.nanos * weights.min(sequences) + sums, jump.bytes)
    }

    /// The cost of [`Recurrence::term`](super::Recurrence::term), with the memory of that term.
    pub fn term_cost(&self, k: u64) -> Cost {
        let (weights, squarings) = (self.weights(), self.squarings_cost(k / 2));
        let (half_bits, early_bits) = (self.weight_bits(k / 2), self.term_bits(self.order as f64));
        let product = big::multiply_cost(half_bits, half_bits);
        let last_step = weights * product.nanos
            + self.short_products_nanos(half_bits, early_bits)
            + self.short_products_nanos(early_bits, self.coefficient_bits / 2.0);
        // Beside the weights, the last step holds a sum, a product and the total, which is twice as long.
        let held = (weights + 4.0) * big::bytes(half_bits) + 4.0 * weights * big::bytes(early_bits);
        Cost::new(
            exact_jump::SETUP_NANOS + squarings.nanos + last_step,
            held + product.bytes.max(squarings.bytes),
        )
    }

    /// The cost of [`Recurrence::terms`](super::Recurrence::terms) for so many sequences, with the
    /// memory of those terms.
    pub fn terms_cost(&self, k: u64, sequences: f64) -> Cost {
        if sequences <= 1.0 {
            return self.term_cost(k);
        }
        let (weights, bits) = (self.weights(), self.weight_bits(k));
        let sums = sequences * weights * big::multiply_cost(bits, self.term_bits(self.order as f64)).nanos;
        // The last square has twice as many weights before it is reduced.
        let held = (2.0 * weights + sequences) * big::bytes(bits);
        self.squarings_cost(k) + Cost::new(exact_jump::SETUP_NANOS + sums, held)
    }

    /// The cost of the squarings that give the weights for term `k`.
    fn squarings_cost(&self, k: u64) -> Cost {
        let weights = self.weights();
        let squaring = |k: u64| {
            let packed_bits = (2.0 * weights - 1.0) * self.weight_bits(k / 2);
            let square = big::multiply_cost(packed_bits, packed_bits);
            let reduction = self.short_products_nanos(self.weight_bits(k), self.coefficient_bits / 2.0);
            let unpacking = exact_jump::SQUARING_NANOS + exact_jump::PACKING_NANOS * weights;
            // The polynomial is held both packed and unpacked.
            let factor_bytes = 2.0 * packed_bits / 8.0;
            Cost::new(
                SQUARE_TO_PRODUCT_RATIO * square.nanos + reduction + unpacking,
                square.bytes + factor_bytes,
            )
        };
        let powers = (0..u64::BITS)
            .map(|halvings| k >> halvings)
            .take_while(|&power| power >= self.order.max(1) as u64);
        Cost::new(powers.map(|power| squaring(power).nanos).sum(), squaring(k).bytes)
    }

    /// The bits of one weight for term `k`.
    fn weight_bits(&self, k: u64) -> f64 {
        self.term_bits(k as f64) + self.coefficient_bits / 2.0
    }

    /// The time of one product for each pair of weights.
    fn short_products_nanos(&self, a_bits: f64, b_bits: f64) -> f64 {
        self.weights().powi(2) * big::multiply_cost(a_bits, b_bits).nanos
    }

    /// How many weights a jump has, which is the order of the subsequence that it follows.
    #[inline]
    fn weights(&self) -> f64 {
        (self.order as f64 / self.stride as f64).max(1.0)
    }
}
