//! Fractions of big integers.

use crate::{
    domain::big::{Natural, prelude::*},
    solver::{Halt, Job, big, scaled::Scaled},
};

/// A fraction in lowest terms. Zero is 0/1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fraction {
    /// The number above the line.
    pub numerator: Natural,
    /// The number below the line.
    pub denominator: Natural,
}

impl Fraction {
    /// A whole number.
    pub fn whole(number: u32) -> Self {
        Self { numerator: number.into(), denominator: Natural::ONE }
    }

    /// Any fraction, reduced.
    pub fn reduced(numerator: Natural, denominator: Natural) -> Self {
        let common = (&numerator).gcd(&denominator);
        Self { numerator: numerator.div_exact(&common), denominator: denominator.div_exact(common) }
    }

    /// `numerator` over `base`^`power`. Only the primes of the base, which must be small, can cancel. That is
    /// far quicker to find than a greatest common divisor.
    pub fn over_power(numerator: &Natural, base: &Natural, power: u64, job: &Job) -> Result<Self, Halt> {
        let mut fraction = Self { numerator: numerator.clone(), denominator: Natural::ONE };
        let Some(twos) = numerator.trailing_zeros() else { return Ok(fraction) };
        let twos_in_base = base.trailing_zeros().unwrap_or(0);
        let mut odd = base >> twos_in_base;
        for prime in 3_u32.. {
            if odd <= 1 {
                break;
            }
            let times = power * cancel(&mut odd, &prime.into(), u64::MAX, job)?;
            if times > 0 {
                let left = times - cancel(&mut fraction.numerator, &prime.into(), times, job)?;
                fraction.denominator = big::multiply(&fraction.denominator, &raise(prime, left, job)?, job)?;
            }
        }
        let below = twos_in_base * power;
        fraction.numerator >>= twos.min(below);
        fraction.denominator <<= below.saturating_sub(twos);
        Ok(fraction)
    }

    /// Its value, to within two roundings.
    pub fn to_f64(&self) -> f64 {
        (rounded(&self.numerator) / rounded(&self.denominator)).to_f64()
    }
}

/// A big integer, to a double's precision.
pub fn rounded(number: &Natural) -> Scaled {
    let dropped = number.significant_bits().saturating_sub(64);
    Scaled::from(u64::wrapping_from(&(number >> dropped)) as f64).shifted(dropped.cast_signed())
}

/// Divides `number` by `factor` as often as it can, up to `most` times, and returns how often.
fn cancel(number: &mut Natural, factor: &Natural, most: u64, job: &Job) -> Result<u64, Halt> {
    let divide = |number: &mut Natural| {
        let (quotient, remainder) = (&*number).div_mod(factor);
        (remainder == 0).then(|| *number = quotient).is_some()
    };
    job.checkpoint()?;
    if most == 0 || !divide(number) {
        return Ok(0);
    }
    // Going on with the square keeps the divisions few, even if the factor occurs millions of times.
    let times = 1 + 2 * cancel(number, &big::multiply(factor, factor, job)?, (most - 1) / 2, job)?;
    job.checkpoint()?;
    Ok(times + u64::from(times < most && divide(number)))
}

/// `base`^`power`, by squaring, with a checkpoint in each product.
fn raise(base: u32, power: u64, job: &Job) -> Result<Natural, Halt> {
    (0..u64::BITS - power.leading_zeros()).rev().try_fold(Natural::ONE, |result, bit| {
        Ok(big::multiply(&result, &result, job)?
            * Natural::from(if power >> bit & 1 == 1 { base } else { 1 }))
    })
}
