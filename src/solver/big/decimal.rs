//! Conversion to decimal that can be cancelled.
//!
//! The number is divided by powers of ten into halves, quarters and so on, until the library can
//! write each piece in one short step. The longest step is the first division: a fifth of a second
//! at 16 million digits.

use std::f64::consts::LOG10_2;

use super::{multiply_cost, words};
use crate::{
    domain::big::{Natural, prelude::*},
    solver::{Cost, Halt, Job},
};

/// A piece of this size takes about a tenth of a second.
const PIECE_DIGITS: usize = 1 << 20;

/// The decimal digits of `number`.
///
/// # Errors
/// [`Halt::Cancelled`], once the job is cancelled.
pub fn decimal(number: &Natural, job: &Job) -> Result<String, Halt> {
    decimal_in_pieces(number, PIECE_DIGITS, job)
}

/// [`decimal`], with pieces of a given size, which is at least one digit.
///
/// # Errors
/// [`Halt::Cancelled`], once the job is cancelled.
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
            job.checkpoint()?;
            pieces.extend(<[Natural; 2]>::from(piece.div_mod(&power)));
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

/// What it takes to put a number of that size in an answer, as a [`decimal`] string.
#[must_use]
pub fn decimal_cost(bits: f64) -> Cost {
    let digits = bits * LOG10_2 + 1.0;
    let product = multiply_cost(bits / 2.0, bits / 2.0);
    let depth = words(bits).log2();
    Cost {
        nanos: 100.0 + 4.0 * digits + product.nanos * (0.8 * depth - 2.0).max(2.0),
        // The string, and the JSON into which it is copied, whose buffer may double.
        bytes: 64.0 + 3.0 * digits + 2.0 * product.bytes,
        answer_bytes: digits + 3.0,
    }
}

/// What it takes to hold so many numbers and to put them in an answer, if their sizes run evenly
/// from nothing to twice `mean_bits`.
#[must_use]
pub fn decimals_cost(count: f64, mean_bits: f64) -> Cost {
    let (mean, longest) = (decimal_cost(mean_bits), decimal_cost(2.0 * mean_bits));
    Cost {
        nanos: count * mean.nanos.midpoint(longest.nanos / 2.0),
        bytes: count * (64.0 + 4.0 * mean.answer_bytes + 2.0 * super::bytes(mean_bits)) + longest.bytes,
        answer_bytes: count * mean.answer_bytes,
    }
}
