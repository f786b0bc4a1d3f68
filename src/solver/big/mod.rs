//! The steps on big integers that can take seconds, cut into pieces between which a solve can
//! stop, and what they cost.

mod decimal;
mod product;

pub use decimal::{decimal, decimal_cost, decimal_in_pieces, decimals_cost};
pub use product::{multiply, multiply_cost, multiply_in_pieces};

/// The 64-bit words in a number of that many bits.
#[must_use]
pub fn words(bits: f64) -> f64 {
    (bits / 64.0).ceil().max(1.0)
}

/// The memory that a number of that many bits holds, with its header and the allocator's.
#[must_use]
pub fn bytes(bits: f64) -> f64 {
    if bits <= 64.0 { 32.0 } else { 56.0 + 8.0 * words(bits) }
}
