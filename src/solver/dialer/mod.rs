//! How many numbers a piece can dial, and which.
//!
//! A number is a walk in a graph, so every question here counts or lists walks.
//!
//! - `graph` turns a keypad and its rules into that graph, and measures it.
//! - `methods` holds the four algorithms that count walks. Each has an `estimate` and a `run`.
//! - [`planner`] chooses among them for a count. It has a `plan` and a `run`, as
//!   does each follow-up question: [`sequence`], [`numbers`], [`check`] and [`shortest_recurrence`].

mod followups;
mod graph;
mod methods;
pub mod planner;
mod task;

pub use followups::{check, numbers, sequence, shortest_recurrence};
pub use methods::DialerMethod;
pub use task::GroupBy;
