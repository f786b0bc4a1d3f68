//! The questions about a piece on a keypad.

mod count;
mod numbers;
mod params;
mod recurrence;
mod sequence;

pub use recurrence::RecurrenceQuestion;

pub use crate::solver::dialer::{numbers::Numbers, planner::Count, sequence::Sequence};
