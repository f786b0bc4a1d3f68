//! Multiplication that can be cancelled.
//!
//! The library multiplies factors of up to [`PIECE_BITS`] in one step. Larger ones are halved by
//! Karatsuba's rule until they fit, which also bounds the memory that its transforms take.

use super::{WORD_BYTES, words};
use crate::{
    domain::big::{Natural, prelude::*},
    solver::{Cost, Halt, Job, calibration::arithmetic::product as time},
};

/// Two factors of this size take about a quarter of a second.
const PIECE_BITS: u64 = 1 << 25;
/// The library's transforms hold up to this many words for each word of the factors.
const TRANSFORM_WORDS: f64 = 22.0;
/// Karatsuba's rule holds the halves and the partial products, which come to this many products.
const KARATSUBA_COPIES: f64 = 4.0;

/// The product of `a` and `b`. A square is quicker if both are the same reference.
pub fn multiply(a: &Natural, b: &Natural, job: &Job) -> Result<Natural, Halt> {
    multiply_in_pieces(a, b, PIECE_BITS, job)
}

/// [`multiply`], with pieces of a given size, which is at least 8 bits.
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
pub fn multiply_cost(a_bits: f64, b_bits: f64) -> Cost {
    let (long, short) = (words(a_bits.max(b_bits)), words(a_bits.min(b_bits)));
    let piece = words(PIECE_BITS as f64);
    let halvings = (short / piece).log2().ceil().max(0.0);
    let side = short / halvings.exp2();
    // The library takes whichever of its three algorithms is the fastest at this size.
    let schoolbook = time::SCHOOLBOOK_NANOS * side;
    let toom_cook = time::TOOM_COOK_NANOS * side.sqrt();
    let fft = time::FFT_NANOS * side.log2().powi(2) + time::FFT_WORD_NANOS;
    let nanos_per_word = schoolbook.min(toom_cook).min(fft) + time::WORD_NANOS;
    // Each halving by Karatsuba's rule makes three products of half the length.
    let nanos = time::SETUP_NANOS + long * nanos_per_word * (3.0_f64 / 2.0).powf(halvings);

    let copies = if long > piece { KARATSUBA_COPIES } else { 1.0 };
    let transforms = TRANSFORM_WORDS * (long.min(piece) + side);
    Cost::new(nanos, WORD_BYTES * (copies * (long + short) + transforms))
}
