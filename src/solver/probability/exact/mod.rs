//! Answers in whole numbers and fractions, with no rounding at all.

pub mod absorption;
mod band;
mod fraction;
mod walks;

pub use fraction::Fraction;
pub use walks::{Census, Tally};
