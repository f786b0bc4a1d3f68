//! How many numbers there are.

use std::sync::LazyLock;

use super::{
    graph::{GraphPlan, GroupBy, KeyGroups, Lengths},
    methods,
    task::{DialerMethod, DialerTask},
};
use crate::{
    domain::{
        Refusal,
        big::Natural,
        keypad::{Dialing, Key},
    },
    solver::{
        Cost, Halt, Job, Plan, big,
        calibration::counting::sequence as time,
        counting::{self, CountValue, Counting, Goal, Notation},
        planner::Shortlist,
        recurrence::{Bounds, Recurrence},
    },
};

/// The JSON of one key's count, apart from its exact digits.
const KEY_ANSWER_BYTES: f64 = 48.0;
/// The memory of one key's count, in two lists and in JSON whose buffer may have doubled.
const KEY_BYTES: f64 = 256.0;

/// The question of how many numbers there are.
#[derive(Clone, Debug)]
pub struct Count {
    /// Which numbers can be dialed.
    pub dialing: Dialing,
    /// Their length, which is at least 1.
    pub length: u64,
    /// Whether shorter numbers count too.
    pub up_to: bool,
    /// The key by which the count is to be broken down as well, if any.
    pub by: Option<GroupBy>,
    /// How to give the counts.
    pub notation: Notation,
    /// The method to use, if not the cheapest.
    pub method: Option<DialerMethod>,
}

/// The answer to a [`Count`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CountResult {
    /// The count of all the numbers.
    pub total: CountValue,
    /// The count for each key, if there was a `by`.
    pub keys: Vec<(Key, CountValue)>,
    /// The method that ran.
    pub method: DialerMethod,
}

/// Plans the count by the cheapest method, unless one is forced. That is refused if it cannot run.
pub fn plan(count: &Count) -> Result<Plan<CountResult>, Refusal> {
    let Count { ref dialing, length, up_to, by, notation, method } = *count;
    let groups = KeyGroups::new(by, dialing);
    if matches!(method, None | Some(DialerMethod::Recurrence))
        && dialing.is_default()
        && let Some(phone) = PHONES.iter().find(|phone| (phone.up_to, phone.by) == (up_to, by))
    {
        return Ok(phone.plan(length, groups, notation));
    }

    let graph =
        GraphPlan::new(dialing, if up_to { Lengths::UpTo(length) } else { Lengths::Only(length) }, by);
    let (length, modulus) = (graph.shorten(length), notation.working_modulus());
    let task = DialerTask { graph, length, up_to, groups, modulus };
    let Some(choice) = Shortlist::new(methods::COUNT, method).cheapest(&task) else {
        return Err(methods::refusal(method, &task));
    };
    let cost = choice.cost() + answer_cost(groups, notation, || task.goal().bits(&task));
    let method = choice.method.unwrap_or(DialerMethod::BottomUp);
    Ok(Plan::new(cost, move |job| answer(&choice.run(&task, job)?, groups, notation, method, job)))
}

/// Writes the count of each group, and their total.
fn answer(
    counts: &[Natural],
    groups: KeyGroups,
    notation: Notation,
    method: DialerMethod,
    job: &Job,
) -> Result<CountResult, Halt> {
    if groups.by.is_none() {
        return Ok(CountResult { total: notation.write(&counts[0], job)?, keys: Vec::new(), method });
    }
    let keys = groups.keys.iter().zip(counts).map(|(key, count)| Ok((key, notation.write(count, job)?)));
    let total = notation.write(&counts.iter().sum(), job)?;
    Ok(CountResult { keys: keys.collect::<Result<_, Halt>>()?, total, method })
}

/// The cost of [`answer`], for counts that have so many `bits`.
#[inline]
fn answer_cost(groups: KeyGroups, notation: Notation, bits: impl FnOnce() -> f64) -> Cost {
    let keys = groups.by.map_or(0.0, |_| groups.len() as f64);
    let residues =
        Cost { nanos: 2.0 * time::RESIDUE_NANOS, bytes: KEY_BYTES, answer_bytes: KEY_ANSWER_BYTES } * keys;
    if notation.exact { residues + big::decimal_cost(bits()) * (1.0 + keys) } else { residues }
}

/// Most questions are about a knight on a phone, so the jump derives its recurrences only once.
struct Phone {
    up_to: bool,
    by: Option<GroupBy>,
    recurrences: Vec<Recurrence>,
    /// The bounds for a single length.
    bounds: Bounds,
}

static PHONES: LazyLock<Vec<Phone>> = LazyLock::new(|| {
    let groupings = [None, Some(GroupBy::Start), Some(GroupBy::End)];
    groupings.into_iter().flat_map(|by| [Phone::derive(false, by), Phone::derive(true, by)]).collect()
});

impl Phone {
    fn derive(up_to: bool, by: Option<GroupBy>) -> Self {
        let dialing = Dialing::default();
        let (graph, groups) =
            (GraphPlan::new(&dialing, Lengths::UpTo(u64::MAX), by), KeyGroups::new(by, &dialing));
        let task = DialerTask { graph, length: 1, up_to, groups, modulus: None };
        let condensation = task.condensation().expect("the phone has ten states");
        let recurrences = counting::derived_recurrences(&task, condensation, &Job::default())
            .expect("nobody can cancel this job");
        Self { up_to, by, recurrences, bounds: task.bounds(u64::MAX) }
    }

    #[inline]
    fn plan(&'static self, length: u64, groups: KeyGroups, notation: Notation) -> Plan<CountResult> {
        let (steps, modulus) = (length - 1, notation.working_modulus());
        let goal = Goal { steps, up_to: self.up_to, groups: self.recurrences.len(), modulus };
        let bounds = goal.widen(self.bounds);
        let writing = answer_cost(groups, notation, || bounds.term_bits(length as f64));
        Plan::new(counting::far_terms_cost(&bounds, goal) + writing, move |job| {
            let method = DialerMethod::Recurrence;
            if let ([recurrence], Some(modulus)) = (&self.recurrences[..], modulus) {
                // The commonest question of all is spared the lists, which would take as long as its jump.
                let total = CountValue { residue: recurrence.term_modulo(steps, modulus, job)?, exact: None };
                return Ok(CountResult { total, keys: Vec::new(), method });
            }
            answer(&counting::far_terms(&self.recurrences, goal, job)?, groups, notation, method, job)
        })
    }
}
