//! Whether one number can be dialed, and its rank among those of its length.

use super::{methods::depth_first::NumberTree, ranking::RankTable};
use crate::{
    domain::{
        big::Natural,
        keypad::{Dialing, Key},
    },
    solver::{
        Cost, Plan, big,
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

/// Plans how many numbers of its length come before this one in ASCII order. If it cannot be dialed, the
/// result is a sentence on the first key that breaks a rule.
pub fn plan(check: &Check) -> Plan<Result<Natural, String>> {
    let length = check.number.len() as u64;
    let dialing = Cost::new(time::SETUP_NANOS + time::KEY_PAIR_NANOS * length as f64, ANSWER_BYTES);
    if let Err(reason) = check.dialing.dial(&check.number) {
        let cost = Cost { answer_bytes: reason.len() as f64, ..dialing };
        return Plan::ready(Err(reason)).plus(cost);
    }
    let graph = GraphPlan::new(&check.dialing, Lengths::Only(length), None);
    let offset = big::decimal_cost(graph.bounds(length).term_bits(length as f64));
    let one_by_one = NumberTree::new(&graph, length).map(|tree| {
        let number = check.number.clone();
        Plan::new(tree.cost(), move |job| {
            let mut rank = 0_u64;
            tree.visit(false, job, |other| rank += u64::from(*other < *number))?;
            Ok(rank.into())
        })
    });
    let number = check.number.clone();
    let by_table = Plan::new(RankTable::cost(&graph, length), move |job| {
        Ok(RankTable::new(&*graph.build(job)?, length, job)?.rank(&number))
    });
    by_table.or_faster(one_by_one).plus(dialing + offset).map(Ok)
}
