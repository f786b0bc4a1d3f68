//! The follow-up questions. Each has only one algorithm, so its `plan` just prices the work.

pub mod check;
pub mod numbers;
mod ranking;
pub mod sequence;
pub mod shortest_recurrence;
