//! The count for every number of steps, read off the rows of one sweep.
//!
//! Cost: O(steps × edges) additions, and the writing of each count. Exact.

use super::{
    arithmetic::Notation,
    cost::{CountSize, sequences_cost},
    sweep::sequences,
    task::Counting,
};
use crate::{
    domain::big::Natural,
    solver::{Cost, Plan, big, calibration::counting::sequence as time},
};

/// While the answer's buffer doubles, it holds three times its contents.
const COPIES_WHILE_DOUBLING: f64 = 3.0;
/// The memory of one residue: as a count in a list that may have doubled, and as a word.
const RESIDUE_BYTES: f64 = 80.0;

/// Some counts, as an answer gives them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CountList {
    /// The counts, modulo the modulus.
    pub residues: Vec<u64>,
    /// The whole counts in decimal, if they were wanted.
    pub exact: Option<Vec<String>>,
}

/// Plans the first `length` counts of a task that has one group. If they go beyond the task's steps, no
/// walk may be that long.
pub fn sequence(task: impl Counting, length: u64, notation: Notation) -> Plan<CountList> {
    let goal = task.goal();
    let count_size = CountSize::of(&task, goal);
    let reading = Cost::new(task.table_size(goal).starts * count_size.term_nanos(), 0.0);
    let cost = task.building_cost() + sequences_cost(&task, goal) + reading;
    let counts = Plan::new(cost, move |job| {
        let mut counts = sequences(&task.walks(job)?, goal, job)?.swap_remove(0);
        let rest = counts.last().filter(|_| goal.up_to).cloned().unwrap_or_default();
        counts.extend((goal.rows()..length).map(|_| rest.clone()));
        Ok(counts)
    });
    CountList::plan(counts, length, count_size, notation)
}

impl CountList {
    /// Plans to write `length` counts, whose mean size is `count_size`.
    pub(crate) fn plan(
        counts: Plan<Vec<Natural>>,
        length: u64,
        count_size: CountSize,
        notation: Notation,
    ) -> Plan<Self> {
        let digits_and_comma = f64::from(notation.modulus.get().ilog10() + 2);
        let residue = Cost {
            nanos: time::RESIDUE_NANOS + count_size.sum_nanos(0.0),
            bytes: RESIDUE_BYTES + COPIES_WHILE_DOUBLING * digits_and_comma,
            answer_bytes: digits_and_comma,
        };
        let mut cost = residue * length as f64;
        if let CountSize::Bits(mean_bits) = count_size {
            cost = cost + big::decimals_cost(length as f64, mean_bits);
        }
        counts.plus(cost).then(move |counts, job| {
            let residues = counts.iter().map(|count| notation.modulus.residue(count)).collect();
            let decimal = |count: Natural| big::decimal(&count, job);
            let exact = notation.exact.then(|| counts.into_iter().map(decimal).collect()).transpose()?;
            Ok(Self { residues, exact })
        })
    }
}
