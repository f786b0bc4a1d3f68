//! The mathematics: pure, synchronous, and ignorant of who asks.
//!
//! Each question is first planned, which picks a method and bounds its [`Cost`] in microseconds,
//! and then solved under a [`Job`], through which the work can be watched and stopped.

mod arithmetic;
pub mod big;
pub mod calibration;
mod cost;
pub mod dialer;
pub mod graph;
mod job;
pub mod probability;
pub mod recurrence;
pub mod simd;

pub use cost::{Cost, Plan};
pub use job::{Allowance, Halt, Job, Lease, WorkerSource};
