//! The counts for every length up to some longest, read off the table's rows.
//!
//! Cost: O(n · hops) additions, and the writing of `n` counts. Exact.

use crate::{
    domain::{Modulus, keypad::Dialing},
    solver::{
        Cost, Halt, Job, Plan,
        arithmetic::{Arithmetic, Exact},
        big,
        calibration::dialer::sequence as time,
        dialer::{
            graph::{GraphPlan, Lengths},
            methods::bottom_up,
            task::KeyGroups,
        },
    },
};

/// While a list doubles, it holds its old buffer and its new one: three times its contents.
const COPIES_WHILE_DOUBLING: f64 = 3.0;
/// The memory of one residue.
const RESIDUE_BYTES: f64 = 8.0;

/// The question of how many numbers there are of each length from 1.
#[derive(Clone, Debug)]
pub struct Sequence {
    /// Which numbers can be dialed.
    pub dialing: Dialing,
    /// The last length.
    pub longest: u64,
    /// What to reduce the counts by.
    pub modulus: Modulus,
    /// Whether the whole counts are wanted too.
    pub exact: bool,
}

/// The answer to a [`Sequence`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SequenceResult {
    /// The counts, modulo the modulus.
    pub residues: Vec<u64>,
    /// The whole counts in decimal, if they were wanted.
    pub exact: Option<Vec<String>>,
}

/// Measures the graph, and bounds the cost.
pub fn plan(sequence: &Sequence) -> Plan<SequenceResult> {
    let Sequence { ref dialing, longest, modulus, exact } = *sequence;
    let graph = GraphPlan::new(dialing, Lengths::UpTo(longest), None);
    let (rows, count_size) = (graph.shorten(longest), graph.count_size(longest, exact));
    let digits_and_comma = f64::from(modulus.get().ilog10() + 2);
    let residue = Cost {
        nanos: time::RESIDUE_NANOS + count_size.sum_nanos(dialing.start.len() as f64),
        bytes: COPIES_WHILE_DOUBLING * (RESIDUE_BYTES + digits_and_comma),
        answer_bytes: digits_and_comma,
    };

    let terms = longest as f64;
    let mut cost = graph.cost() + bottom_up::sweep_cost(&graph, rows, count_size) + residue * terms;
    if exact {
        cost = cost + big::decimals_cost(terms, graph.bounds(longest).term_bits(terms.midpoint(1.0)));
    }
    let sequence = sequence.clone();
    Plan::new(cost, move |job| run(&sequence, &graph, job))
}

fn run(sequence: &Sequence, graph: &GraphPlan, job: &Job) -> Result<SequenceResult, Halt> {
    let Sequence { longest, modulus, exact, .. } = *sequence;
    if !exact {
        return Ok(SequenceResult { residues: counts(graph, longest, modulus, job)?, exact: None });
    }
    let counts = counts(graph, longest, Exact, job)?;
    let residues = counts.iter().map(|count| modulus.residue(count)).collect();
    let decimals = counts.into_iter().map(|count| big::decimal(&count, job)).collect::<Result<_, _>>()?;
    Ok(SequenceResult { residues, exact: Some(decimals) })
}

/// The counts for the lengths from 1 to `longest`.
pub(super) fn counts<A: Arithmetic>(
    graph: &GraphPlan,
    longest: u64,
    arithmetic: A,
    job: &Job,
) -> Result<Vec<A::Element>, Halt> {
    let rows = graph.shorten(longest);
    let mut counts = bottom_up::sequences(&*graph.build(job)?, rows, KeyGroups::default(), arithmetic, job)?
        .swap_remove(0);
    counts.extend((rows..longest).map(|_| A::Element::default()));
    Ok(counts)
}
