//! The count for every length: as a list, and as a recurrence.

use super::{graph::ExploredGraph, methods::depth_first::NumberTree, task::DialerTask};
use crate::{
    domain::{
        Code, Refusal,
        big::{Integer, Natural},
        keypad::Dialing,
    },
    solver::{
        Plan, big,
        counting::{self, CountList, CountSize, Counting, Notation, ShortestRecurrence},
        recurrence::Recurrence,
    },
};

/// Plans the counts for the lengths from 1 to `longest`.
pub fn sequence(dialing: &Dialing, longest: u64, notation: Notation) -> Plan<CountList> {
    let task = DialerTask::of_every_length(dialing, longest, notation.working_modulus());
    let count_size = CountSize::of(&task, task.goal());
    let one_by_one =
        count_one_by_one(&task, longest).map(|counts| CountList::plan(counts, longest, count_size, notation));
    counting::sequence(task, longest, notation).or_faster(one_by_one)
}

/// Plans the shortest recurrence, whose term `k` is the count for the length `k + 1`.
///
/// Refuses a graph that is too large to explore, unless the rules bound the length of a number.
pub fn recurrence(dialing: &Dialing) -> Result<Plan<ShortestRecurrence>, Refusal> {
    let task = DialerTask::of_every_length(dialing, u64::MAX, None);
    let terms = task.length.saturating_mul(2);
    let one_by_one = count_one_by_one(&task, terms).map(|counts| {
        let writing = big::decimals_cost(terms as f64, u64::BITS.into());
        counts.plus(task.bounds(terms).shortest_cost() + writing).then(|counts, job| {
            let terms: Vec<Integer> = counts.into_iter().map(Integer::from).collect();
            let recurrence = Recurrence::shortest(&terms, job)?;
            Ok(ShortestRecurrence { numerator: recurrence.numerator(job)?, recurrence, growth: 0.0 })
        })
    });
    counting::shortest_recurrence(task).map(|plan| plan.or_faster(one_by_one)).ok_or_else(|| {
        let limit = ExploredGraph::MOST_STATES;
        let detail = format!(
            "A recurrence is derived from at most {limit} states, and these rules make more. Use fewer keys."
        );
        Refusal::new(Code::Unsupported, detail)
    })
}

/// Plans so many `terms` of the counts by a depth-first search, if that applies. They end in zeros.
fn count_one_by_one(task: &DialerTask, terms: u64) -> Option<Plan<Vec<Natural>>> {
    let (tree, length) = (NumberTree::new(&task.graph, task.length)?, task.length);
    Some(Plan::new(tree.cost(), move |job| {
        let mut counts = tree.count_by_length(job)?;
        counts.extend((length..terms).map(|_| Natural::default()));
        Ok(counts)
    }))
}
