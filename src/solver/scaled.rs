//! A double with an exponent of its own, through which every method rescales.
//!
//! After 10^18 moves a probability is near 10^(−10^17), and one grid may hold values 10^600 apart.

use std::{
    f64::consts::LOG10_2,
    iter::Sum,
    ops::{Add, AddAssign, Div, Mul},
};

/// The exponent counts in steps this large, so that most sums find equal exponents.
const STEP_BITS: i32 = 256;
const STEP: f64 = power_of_two(STEP_BITS);

/// 2^`exponent`, for an exponent from −1022 to 1023. Multiplying by it does not round.
pub const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent).unsigned_abs() as u64) << 52)
}

/// The least whole number that is not below `count`, or the nearest `u64`.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is meant to saturate")]
pub fn rounded_up(count: f64) -> u64 {
    count.ceil() as u64
}

/// A number that is not negative, with a double's precision, which neither overflows nor underflows.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Scaled {
    /// The value is `mantissa`·2^(256·`steps`).
    steps: i64,
    /// From 1 up to 2^256, or 0.
    mantissa: f64,
}

impl Scaled {
    /// Exactly 0: no product of other values rounds to it.
    pub const ZERO: Self = Self { steps: i64::MIN / 2, mantissa: 0.0 };
    /// Exactly 1.
    pub const ONE: Self = Self { steps: 0, mantissa: 1.0 };

    fn new(mut mantissa: f64, mut steps: i64) -> Self {
        debug_assert!(mantissa >= 0.0 && mantissa.is_finite(), "{mantissa} cannot be scaled");
        if mantissa <= 0.0 {
            return Self::ZERO;
        }
        while mantissa >= STEP && mantissa.is_finite() {
            (mantissa, steps) = (mantissa / STEP, steps + 1);
        }
        while mantissa < 1.0 {
            (mantissa, steps) = (mantissa * STEP, steps - 1);
        }
        Self { steps, mantissa }
    }

    /// Whether it is exactly 0.
    pub fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    /// Multiplies by 2^`bits`, without rounding.
    pub fn shifted(self, bits: i64) -> Self {
        let step = i64::from(STEP_BITS);
        let within = u8::try_from(bits.rem_euclid(step)).unwrap_or_default();
        Self::new(self.mantissa * power_of_two(within.into()), self.steps + bits.div_euclid(step))
    }

    /// The exponent of the largest power of two that is not above it, or 0 if it is 0.
    pub fn exponent(self) -> i64 {
        let within = (self.mantissa.to_bits() >> 52).cast_signed() - 1023;
        if self.is_zero() { 0 } else { self.steps * i64::from(STEP_BITS) + within }
    }

    /// Raises it to a power, by squaring. The relative error is below `power`·2^−53.
    pub fn pow(self, power: u64) -> Self {
        (0..u64::BITS - power.leading_zeros()).rev().fold(Self::ONE, |result, bit| {
            if power >> bit & 1 == 1 { result * result * self } else { result * result }
        })
    }

    /// The lesser of this and 1, which undoes rounding that took a probability past certainty.
    pub fn at_most_one(self) -> Self {
        if self > Self::ONE { Self::ONE } else { self }
    }

    /// The nearest double, which may be 0 or infinite.
    pub fn to_f64(self) -> f64 {
        let factor = if self.steps < 0 { 1.0 / STEP } else { STEP };
        (0..self.steps.unsigned_abs().min(6)).fold(self.mantissa, |value, _| value * factor)
    }

    /// Its logarithm to base 10, unless it is 0.
    pub fn log10(self) -> Option<f64> {
        match self.to_f64() {
            _ if self.is_zero() => None,
            plain if plain.is_normal() => Some(plain.log10()),
            _ => Some(self.mantissa.log10() + self.steps as f64 * (f64::from(STEP_BITS) * LOG10_2)),
        }
    }
}

impl From<f64> for Scaled {
    fn from(value: f64) -> Self {
        Self::new(value, 0)
    }
}

impl Add for Scaled {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (high, low) = if self.steps >= other.steps { (self, other) } else { (other, self) };
        let mantissa = match high.steps - low.steps {
            0 => high.mantissa + low.mantissa,
            1 => high.mantissa + low.mantissa / STEP,
            _ => return high,
        };
        if mantissa < STEP { Self { mantissa, ..high } } else { Self::new(mantissa, high.steps) }
    }
}

impl AddAssign for Scaled {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Scaled {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.mantissa * other.mantissa, self.steps + other.steps)
    }
}

impl Div for Scaled {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::new(self.mantissa / other.mantissa, self.steps - other.steps)
    }
}

impl Sum for Scaled {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_matches_doubles_on_both_sides_of_a_step() {
        let values = [0.0, 1e-150, 0.3, 1.0, 7.5, STEP * 0.75, STEP, STEP * 3.0, 1e150];
        for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
            let (x, y) = (Scaled::from(a), Scaled::from(b));
            assert_eq!(x + y, Scaled::from(a + b), "{a} + {b}");
            assert_eq!(x * y, Scaled::from(a * b), "{a} * {b}");
            assert_eq!(x < y, a < b, "{a} < {b}");
            assert_eq!(x.to_f64().to_bits(), a.to_bits());
        }
    }

    #[test]
    fn the_logarithm_outlives_underflow() {
        let tiny = Scaled::from(0.1).pow(10_u64.pow(18));
        assert_eq!(tiny.to_f64().to_bits(), 0);
        assert!((tiny.log10().unwrap() / -1e18 - 1.0).abs() < 1e-15);
        assert_eq!(Scaled::ZERO.log10(), None);
    }

    #[test]
    fn shifts_do_not_round() {
        assert_eq!(Scaled::from(3.0).shifted(-5000).shifted(4999), Scaled::from(1.5));
    }
}
