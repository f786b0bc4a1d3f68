//! Conversion to decimal that can be cancelled.
//!
//! The number is divided by powers of ten into halves, quarters and so on, until the library can
//! write each piece in one short step. The largest divisions are cut up in turn.

use std::f64::consts::LOG10_2;

use super::{multiply_cost, words};
use crate::{
    domain::big::{Natural, prelude::*},
    solver::{
        Cost, Halt, Job,
        calibration::arithmetic::{
            DECIMAL_FEWEST_PRODUCTS, DECIMAL_FREE_DOUBLINGS, DECIMAL_PRODUCTS_PER_DOUBLING, decimal as time,
        },
    },
};

/// A piece of this size takes about a tenth of a second.
const PIECE_DIGITS: usize = 1 << 20;
/// One step of a division finds this many bits of the quotient for each digit of a piece.
const QUOTIENT_BITS_PER_DIGIT: u64 = 8;
/// The memory of a string apart from its digits.
const STRING_BYTES: f64 = 64.0;
/// A string in a JSON list has two quotes and a comma.
const PUNCTUATION_BYTES: f64 = 3.0;
/// A digit is held in its string, and in the JSON, whose buffer may be twice as long as its text.
const DIGIT_BYTES: f64 = 3.0;
/// A list's JSON grows in steps, so while it doubles it holds its old buffer as well.
const LISTED_DIGIT_BYTES: f64 = DIGIT_BYTES + 1.0;

/// The decimal digits of `number`.
pub fn decimal(number: &Natural, job: &Job) -> Result<String, Halt> {
    decimal_in_pieces(number, PIECE_DIGITS, job)
}

/// [`decimal`], with pieces of a given size, which is at least one digit.
pub fn decimal_in_pieces(number: &Natural, piece_digits: usize, job: &Job) -> Result<String, Halt> {
    job.checkpoint()?;
    // 0.30103 is a little over log₁₀ 2.
    let most_digits = usize::wrapping_from(number.significant_bits() * 30_103 / 100_000 + 1);
    if most_digits <= piece_digits {
        return Ok(number.to_string());
    }
    let halvings = most_digits.div_ceil(piece_digits).next_power_of_two().ilog2();
    let width = most_digits.div_ceil(1 << halvings);

    let mut pieces = vec![number.clone()];
    for level in (0..halvings).rev() {
        let power = Natural::from(10_u8).pow((width as u64) << level);
        for piece in std::mem::take(&mut pieces) {
            pieces.extend(divide(piece, &power, QUOTIENT_BITS_PER_DIGIT * piece_digits as u64, job)?);
        }
    }

    let mut text = String::with_capacity(most_digits);
    for piece in pieces.into_iter().skip_while(|piece| *piece == 0) {
        job.checkpoint()?;
        let digits = piece.to_string();
        if !text.is_empty() {
            text.extend(std::iter::repeat_n('0', width - digits.len()));
        }
        text.push_str(&digits);
    }
    Ok(text)
}

/// The quotient and the remainder, by long division with steps of at most `step_bits`.
fn divide(number: Natural, divisor: &Natural, step_bits: u64, job: &Job) -> Result<[Natural; 2], Halt> {
    job.checkpoint()?;
    let quotient_bits = number.significant_bits().saturating_sub(divisor.significant_bits());
    if quotient_bits <= step_bits {
        return Ok(number.div_mod(divisor).into());
    }
    let half = quotient_bits / 2;
    let [high, carried] = divide(&number >> half, divisor, step_bits, job)?;
    let [low, remainder] = divide((carried << half) + number.mod_power_of_2(half), divisor, step_bits, job)?;
    Ok([(high << half) + low, remainder])
}

/// What it takes to put a number of that size in an answer, as a [`decimal`] string.
pub fn decimal_cost(bits: f64) -> Cost {
    let digits = bits * LOG10_2 + 1.0;
    let product = multiply_cost(bits / 2.0, bits / 2.0);
    let doublings = words(bits).log2() - DECIMAL_FREE_DOUBLINGS;
    let products = (DECIMAL_PRODUCTS_PER_DOUBLING * doublings).max(DECIMAL_FEWEST_PRODUCTS);
    Cost {
        nanos: time::SETUP_NANOS + time::DIGIT_NANOS * digits + product.nanos * products,
        bytes: STRING_BYTES + DIGIT_BYTES * digits + product.bytes,
        answer_bytes: digits + PUNCTUATION_BYTES,
    }
}

/// What it takes to hold so many numbers and to put them in an answer, if their sizes run evenly
/// from zero to twice `mean_bits`.
pub fn decimals_cost(count: f64, mean_bits: f64) -> Cost {
    let (mean, longest) = (decimal_cost(mean_bits), decimal_cost(2.0 * mean_bits));
    // A number that has grown by addition may have a buffer of twice its length.
    let held = STRING_BYTES + LISTED_DIGIT_BYTES * mean.answer_bytes + 2.0 * super::bytes(mean_bits);
    Cost {
        nanos: count * mean.nanos.midpoint(longest.nanos / 2.0),
        bytes: count * held + longest.bytes,
        answer_bytes: count * mean.answer_bytes,
    }
}
