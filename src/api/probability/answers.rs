//! The parts that the board's answers share.

use serde::Serialize;
use utoipa::ToSchema;

use crate::solver::{
    Cost, Halt, Job, big, calibration::board::overhead::DOUBLE_NANOS, probability::Fraction,
};

/// A fraction in lowest terms, in decimal. Zero is 0/1.
#[derive(Serialize, ToSchema)]
#[schema(as = Fraction)]
pub struct DecimalFraction {
    /// The number above the line.
    pub numerator: String,
    /// The number below the line.
    pub denominator: String,
}

impl DecimalFraction {
    pub fn written(fraction: &Fraction, job: &Job) -> Result<Self, Halt> {
        Ok(Self {
            numerator: big::decimal(&fraction.numerator, job)?,
            denominator: big::decimal(&fraction.denominator, job)?,
        })
    }
}

/// What it takes to write `count` doubles into an answer, whose buffer may double as it grows.
pub fn doubles_cost(count: f64) -> Cost {
    Cost { nanos: DOUBLE_NANOS, bytes: 8.0 + 3.0 * 26.0, answer_bytes: 26.0 } * count
}
