//! How many numbers a piece can dial, and which.
//!
//! A number is a walk in a graph, so every question here counts or lists walks. Each module uses only
//! those below it in this list:
//!
//! - [`count`], [`series`], [`numbers`] and [`check`]: the plan for each question.
//! - `ranking`: the place of a number in ASCII order, and back.
//! - `methods`: the table of the algorithms that count, and those that only the dialer has.
//! - `task`: what those algorithms are given.
//! - `graph`: turns a keypad and its rules into that graph, and measures it.

pub mod check;
pub mod count;
mod graph;
mod methods;
pub mod numbers;
mod ranking;
pub mod series;
mod task;

pub use graph::GroupBy;
pub use task::DialerMethod;
