//! Whether one number can be dialed, and its rank among those of its length.

use super::ranking::RankTable;
use crate::{
    domain::{
        big::Natural,
        keypad::{Dialing, Key},
    },
    solver::{
        Cost, Halt, Job, Plan, big,
        calibration::dialer::graph as time,
        dialer::graph::{GraphPlan, Lengths},
    },
};

/// The memory of a reason, which is held as a string and as JSON, and of the query beside it.
const ANSWER_BYTES: f64 = 8192.0;

/// The question of whether a number can be dialed.
#[derive(Clone, Debug)]
pub struct Check {
    /// Which numbers can be dialed.
    pub dialing: Dialing,
    /// One or more keys of that keypad.
    pub number: Vec<Key>,
}

/// What is left to do once the plan has dialed the number.
#[derive(Clone, Debug)]
pub enum CheckPlan {
    /// Nothing is left, since it breaks a rule.
    Undialable {
        /// A sentence on the first key that does.
        reason: String,
    },
    /// Its [`rank`] is to be found on this graph.
    Rank(GraphPlan),
}

/// Dials the number, and bounds the cost of its rank if it has one.
pub fn plan(check: &Check) -> Plan<CheckPlan> {
    let length = check.number.len() as u64;
    let dialing = Cost::new(time::SETUP_NANOS + time::KEY_PAIR_NANOS * length as f64, ANSWER_BYTES);
    if let Err(reason) = check.dialing.dial(&check.number) {
        let cost = Cost { answer_bytes: reason.len() as f64, ..dialing };
        return Plan { steps: CheckPlan::Undialable { reason }, cost };
    }
    let graph = GraphPlan::new(&check.dialing, Lengths::Only(length), None);
    let offset = big::decimal_cost(graph.bounds(length).term_bits(length as f64));
    Plan { cost: dialing + RankTable::cost(&graph, length) + offset, steps: CheckPlan::Rank(graph) }
}

/// How many numbers of its length come before `number`, which can be dialed, in ASCII order.
pub fn rank(number: &[Key], graph: &GraphPlan, job: &Job) -> Result<Natural, Halt> {
    Ok(RankTable::new(&*graph.build(job)?, number.len() as u64, job)?.rank(number))
}
