//! The count for every length: as a list, and as a recurrence.

use super::{graph::ExploredGraph, task::DialerTask};
use crate::{
    domain::{Code, Refusal, keypad::Dialing},
    solver::{
        Plan,
        counting::{self, CountList, Notation, ShortestRecurrence},
    },
};

/// Plans the counts for the lengths from 1 to `longest`.
pub fn sequence(dialing: &Dialing, longest: u64, notation: Notation) -> Plan<CountList> {
    let task = DialerTask::of_every_length(dialing, longest, notation.working_modulus());
    counting::sequence(task, longest, notation)
}

/// Plans the shortest recurrence, whose term `k` is the count for the length `k + 1`.
///
/// Refuses a graph that is too large to explore, unless the rules bound the length of a number.
pub fn recurrence(dialing: &Dialing) -> Result<Plan<ShortestRecurrence>, Refusal> {
    counting::shortest_recurrence(DialerTask::of_every_length(dialing, u64::MAX, None)).ok_or_else(|| {
        let limit = ExploredGraph::MOST_STATES;
        let detail = format!(
            "A recurrence is derived from at most {limit} states, and these rules make more. Use fewer keys."
        );
        Refusal::new(Code::Unsupported, detail)
    })
}
