//! The mathematics: pure, synchronous, and ignorant of who asks.
//!
//! Each question first gets a [`Plan`], for which the [`planner`] picks a method and bounds its [`Cost`].
//! The plan then runs under a [`Job`], through which the work can be watched and stopped.

pub mod big;
pub mod calibration;
mod cost;
pub mod counting;
pub mod dialer;
pub mod graph;
mod job;
mod plan;
pub mod planner;
pub mod probability;
pub mod recurrence;
mod scaled;
pub mod simd;
mod squaring;

pub use cost::Cost;
pub use job::{Allowance, Halt, Job, Lease, StepLimit, WorkerSource};
pub use plan::Plan;
