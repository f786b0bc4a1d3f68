//! The questions about a piece on a keypad.

mod check;
mod count;
mod numbers;
mod params;
mod recurrence;
mod rules;
mod sequence;
mod trivial;

pub use recurrence::RecurrenceQuestion;
pub use sequence::Sequence;

pub use crate::solver::dialer::{check::Check, count::Count, numbers::Numbers};
