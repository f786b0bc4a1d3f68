//! Multiplication and conversion to decimal for big integers, and what they cost.
//!
//! Either can take seconds, so each is cut into pieces between which a solve can be cancelled.

mod decimal;
mod product;

pub use decimal::{decimal, decimal_cost, decimal_in_pieces, decimals_cost};
pub use product::{multiply, multiply_cost, multiply_in_pieces};

/// The memory of a number that fits a word, which is stored without a buffer.
const SMALL_BYTES: f64 = 32.0;
/// The memory of a longer number apart from its words: its header, and the allocator's.
const HEADER_BYTES: f64 = 56.0;
const WORD_BYTES: f64 = 8.0;

/// The 64-bit words in a number of that many bits.
pub fn words(bits: f64) -> f64 {
    (bits / 64.0).ceil().max(1.0)
}

/// The memory that a number of that many bits holds.
pub fn bytes(bits: f64) -> f64 {
    if bits <= 64.0 { SMALL_BYTES } else { HEADER_BYTES + WORD_BYTES * words(bits) }
}
