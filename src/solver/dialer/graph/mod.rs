//! The graph whose walks are the numbers, in two forms. Only this module knows the dialing rules.
//!
//! A plan must take microseconds, so it works on a [`KeyGraph`], whose sets of keys are bit masks,
//! and sums that up as [`GraphStats`]. A run expands it into a [`StateGraph`], which is an ordinary
//! directed graph with start and end vertices.

pub mod growth;
mod keys;
mod partition;
mod states;
mod stats;

pub use keys::KeyGraph;
pub use states::StateGraph;
pub use stats::GraphStats;
