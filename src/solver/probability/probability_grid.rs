//! A probability for each square of a board.

use crate::{
    domain::{Board, Square},
    solver::{probability::space::Walk, scaled::Scaled},
};

/// The probabilities of all the squares, on one scale.
pub struct ProbabilityGrid {
    /// The squares' values, row by row. No value is negative.
    values: Vec<f64>,
    /// The probability that a value of 1 stands for.
    unit: Scaled,
}

impl ProbabilityGrid {
    /// Lists the values on a walk's board in the order of the caller's `board`, without the noise below 0.
    pub(super) fn unfolded(board: Board, value: impl Fn(Square) -> f64, unit: Scaled) -> Self {
        let values = board.squares().map(|square| value(Walk::place(board, square)));
        Self { values: values.map(|value| if value > 0.0 { value } else { 0.0 }).collect(), unit }
    }

    /// The sum of two grids of one board.
    pub(super) fn joined(self, other: Self) -> Self {
        let (mut high, low) = if self.unit >= other.unit { (self, other) } else { (other, self) };
        let factor = (low.unit / high.unit).to_f64();
        for (value, more) in high.values.iter_mut().zip(low.values) {
            *value += factor * more;
        }
        high
    }

    /// The largest probability.
    pub fn largest(&self) -> Scaled {
        self.unit * self.values.iter().copied().fold(0.0, f64::max).into()
    }

    /// The sum of the probabilities.
    pub fn total(&self) -> Scaled {
        self.unit * self.values.iter().sum::<f64>().into()
    }

    /// Each probability over `divisor`, row by row. A divisor of 0 leaves the zeros as they are.
    pub fn over(&self, divisor: Scaled) -> impl Iterator<Item = f64> {
        let divisor = if divisor.is_zero() { Scaled::ONE } else { divisor };
        self.values.iter().map(move |&value| (self.unit * value.into() / divisor).to_f64().min(1.0))
    }
}
