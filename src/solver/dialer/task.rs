//! What a counting method is asked for.

use strum::{Display, EnumString, IntoStaticStr, VariantNames};

use super::graph::{GraphPlan, GroupBy, KeyGroups, Lengths};
use crate::{
    domain::{Modulus, big::Natural, keypad::Dialing},
    solver::{
        Cost, Halt, Job,
        counting::{Counting, Goal, TableSize, Walks},
        graph::Condensation,
        planner::Task,
        recurrence::Bounds,
    },
};

/// The keyword by which a caller forces an algorithm, and by which an answer names it.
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

/// Count the numbers in each group.
#[derive(Clone, Debug)]
pub struct DialerTask {
    pub graph: GraphPlan,
    /// The length of the numbers, which is at least 1.
    pub length: u64,
    /// Whether shorter numbers count too.
    pub up_to: bool,
    pub groups: KeyGroups,
    /// The number by which the counts are reduced, unless they are to be exact.
    pub modulus: Option<Modulus>,
}

impl DialerTask {
    /// The count of all the numbers of each length, up to the `longest`.
    pub fn of_every_length(dialing: &Dialing, longest: u64, modulus: Option<Modulus>) -> Self {
        let graph = GraphPlan::new(dialing, Lengths::UpTo(longest), None);
        Self { length: graph.shorten(longest), graph, up_to: false, groups: KeyGroups::default(), modulus }
    }
}

impl Task for DialerTask {
    type Method = DialerMethod;
    type Output = Vec<Natural>;

    /// Once the graph is measured, an estimate takes next to no time.
    const CHEAP_ENOUGH_NANOS: f64 = 0.0;
}

impl Counting for DialerTask {
    fn goal(&self) -> Goal {
        Goal { steps: self.length - 1, up_to: self.up_to, groups: self.groups.len(), modulus: self.modulus }
    }

    fn table_size(&self, goal: Goal) -> TableSize {
        self.graph.table_size(goal.rows())
    }

    fn bounds(&self, steps: u64) -> Bounds {
        self.graph.bounds(steps.saturating_add(1))
    }

    fn condensation(&self) -> Option<&Condensation> {
        self.graph.explored().map(|explored| &explored.condensation)
    }

    fn building_cost(&self) -> Cost {
        self.graph.cost()
    }

    fn walks(&self, job: &Job) -> Result<Walks, Halt> {
        let graph = self.graph.build(job)?.into_owned();
        // An unrolled graph has the counts of all lengths in one sweep only if that runs forward.
        match (self.groups.by, graph.is_unrolled()) {
            (Some(GroupBy::End), _) | (None, true) => graph.into_arrivals(self.groups, job),
            _ => Ok(graph.into_departures(self.groups, self.length, self.up_to)),
        }
    }
}
