//! Multiplication that can be cancelled.
//!
//! The library multiplies factors of up to [`PIECE_BITS`] in one step. Larger ones are halved by
//! Karatsuba's rule until they fit, which also bounds the memory that its transforms take.

use super::words;
use crate::{
    domain::big::{Natural, prelude::*},
    solver::{Cost, Halt, Job},
};

/// Two factors of this size take about a quarter of a second.
const PIECE_BITS: u64 = 1 << 25;

/// The product of `a` and `b`. A square is quicker if both are the same reference.
///
/// # Errors
/// [`Halt::Cancelled`], once the job is cancelled.
pub fn multiply(a: &Natural, b: &Natural, job: &Job) -> Result<Natural, Halt> {
    multiply_in_pieces(a, b, PIECE_BITS, job)
}

/// [`multiply`], with pieces of a given size, which is at least 8 bits.
///
/// # Errors
/// [`Halt::Cancelled`], once the job is cancelled.
pub fn multiply_in_pieces(a: &Natural, b: &Natural, piece_bits: u64, job: &Job) -> Result<Natural, Halt> {
    job.checkpoint()?;
    let (long, short) = if a.significant_bits() >= b.significant_bits() { (a, b) } else { (b, a) };
    if long.significant_bits() <= piece_bits {
        return Ok(a * b);
    }
    let times = |a: &Natural, b: &Natural| multiply_in_pieces(a, b, piece_bits, job);
    let half = long.significant_bits() / 2;
    let split = |number: &Natural| (number >> half, number.mod_power_of_2(half));

    let (long_high, long_low) = split(long);
    if short.significant_bits() <= half {
        return Ok((times(&long_high, short)? << half) + times(&long_low, short)?);
    }
    let (high, low, sums) = if std::ptr::eq(a, b) {
        let square = |number: Natural| times(&number, &number);
        let sums = square(&long_high + &long_low)?;
        (square(long_high)?, square(long_low)?, sums)
    } else {
        let (short_high, short_low) = split(short);
        let (high, low) = (times(&long_high, &short_high)?, times(&long_low, &short_low)?);
        (high, low, times(&(long_high + long_low), &(short_high + short_low))?)
    };
    let middle = sums - &high - &low;
    Ok((((high << half) + middle) << half) + low)
}

/// What it takes to [`multiply`] numbers of those sizes: the product's memory, but not the factors'.
#[must_use]
pub fn multiply_cost(a_bits: f64, b_bits: f64) -> Cost {
    let (long, short) = (words(a_bits.max(b_bits)), words(a_bits.min(b_bits)));
    let piece = words(PIECE_BITS as f64);
    let halvings = (short / piece).log2().ceil().max(0.0);
    let side = short / halvings.exp2();
    // The library goes from the schoolbook method to Toom and Cook's, and then to transforms.
    let nanos_per_word = (2.4 * side).min(15.0 * side.sqrt()).min(1.8 * side.log2().powi(2) + 190.0) + 1.5;
    let nanos = 100.0 + long * nanos_per_word * 1.5_f64.powf(halvings);

    let copies = if long > piece { 4.0 } else { 1.0 };
    let transforms = 22.0 * (long.min(piece) + side);
    Cost::new(nanos, 8.0 * (copies * (long + short) + transforms))
}
