//! The algorithms that count numbers.
//!
//! Each is a file with an `estimate`, which may refuse, and a `run`. A [`DialerMethod`] selects both,
//! so the algorithm that runs is the one that was priced.

pub mod bottom_up;
mod memo;
pub mod recurrence;
mod recursion;
mod top_down;

use strum::{Display, EnumString, IntoStaticStr, VariantNames};

use super::{
    graph::{ExploredGraph, GraphPlan},
    task::DialerTask,
};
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
    pub(super) fn estimate(self, graph: &GraphPlan, task: DialerTask) -> Result<Cost, Refusal> {
        match self {
            Self::Recursion => recursion::estimate(&self.explored(graph)?.graph, task),
            Self::Memo => self.explored(graph).map(|_| memo::estimate(graph, task)),
            Self::BottomUp => Ok(bottom_up::estimate(graph, task)),
            Self::Recurrence => recurrence::estimate(graph, self.explored(graph)?, task),
        }
    }

    /// The count for each of the task's groups.
    pub(super) fn run<A: Arithmetic>(
        self,
        graph: &GraphPlan,
        task: DialerTask,
        arithmetic: A,
        job: &Job,
    ) -> Result<Vec<A::Element>, Halt> {
        match self {
            Self::Recursion => recursion::run(&self.explored(graph)?.graph, task, arithmetic, job),
            Self::Memo => memo::run(&self.explored(graph)?.graph, task, arithmetic, job),
            Self::BottomUp => bottom_up::run(&*graph.build(job)?, task, arithmetic, job),
            Self::Recurrence => recurrence::run(self.explored(graph)?, task, arithmetic, job),
        }
    }

    /// The graph, for a method that cannot work on one that is unrolled.
    fn explored(self, graph: &GraphPlan) -> Result<&ExploredGraph, Refusal> {
        graph.explored().ok_or_else(|| {
            let detail = format!(
                "`{self}` needs a graph of at most {} states, and these rules make more. Send `method=bottom_up`, \
                 or leave it out.",
                ExploredGraph::MOST_STATES,
            );
            Refusal::unsupported("method", detail)
        })
    }
}
