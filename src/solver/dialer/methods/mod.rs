//! The algorithms that count the numbers of one length.
//!
//! Each is a file with an `estimate`, which may refuse, and a `run`. A [`DialerMethod`] selects both,
//! so the algorithm that runs is the one that was priced.

pub mod bottom_up;
mod memo;
pub mod recurrence;
mod recursion;

use strum::{Display, EnumString, IntoStaticStr, VariantNames};

use super::graph::GraphStats;
use crate::{
    domain::Refusal,
    solver::{Cost, Halt, Job, arithmetic::Arithmetic},
};

/// An algorithm that counts numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum DialerMethod {
    /// Plain recursion over each hop.
    Recursion,
    /// Recursion with a memo.
    Memo,
    /// One table row for each length.
    BottomUp,
    /// A jump along a linear recurrence.
    Recurrence,
}

impl DialerMethod {
    /// The methods among which `auto` chooses. The others are never faster than `BottomUp`.
    pub(super) const AUTOMATIC: [Self; 2] = [Self::Recurrence, Self::BottomUp];

    /// What [`run`](Self::run) will take, or why this method cannot run.
    pub(super) fn estimate(self, stats: &GraphStats, length: u64, exact: bool) -> Result<Cost, Refusal> {
        match self {
            Self::Recursion => recursion::estimate(stats, length, exact),
            Self::Memo => Ok(memo::estimate(stats, length, exact)),
            Self::BottomUp => Ok(bottom_up::estimate(stats, length, exact)),
            Self::Recurrence => Ok(recurrence::estimate(stats, length, exact)),
        }
    }

    /// Counts the numbers of that length.
    pub(super) fn run<A: Arithmetic>(
        self,
        stats: &GraphStats,
        length: u64,
        arithmetic: A,
        job: &Job,
    ) -> Result<A::Element, Halt> {
        match self {
            Self::Recursion => recursion::run(&stats.state_graph(), length, arithmetic, job),
            Self::Memo => memo::run(&stats.state_graph(), length, arithmetic, job),
            Self::BottomUp => bottom_up::run(&stats.state_graph(), length, arithmetic, job),
            Self::Recurrence => recurrence::run(stats, length, arithmetic, job),
        }
    }
}
