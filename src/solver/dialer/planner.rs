//! How many numbers there are: [`plan`] chooses a method.

use std::sync::LazyLock;

use super::{
    graph::{GraphPlan, Lengths},
    methods::{DialerMethod, recurrence},
    task::{DialerTask, GroupBy, KeyGroups},
};
use crate::{
    domain::{
        Modulus, Refusal,
        big::Natural,
        keypad::{Dialing, Key},
    },
    solver::{
        Cost, Halt, Job, Plan,
        arithmetic::{Arithmetic, Exact},
        big,
        calibration::dialer::sequence as time,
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
    /// What to reduce the count by.
    pub modulus: Modulus,
    /// Whether the whole count is wanted too.
    pub exact: bool,
    /// The method to use, if not the cheapest.
    pub method: Option<DialerMethod>,
}

impl Count {
    #[inline]
    fn task(&self) -> DialerTask {
        let keys = if self.by == Some(GroupBy::End) { self.dialing.end } else { self.dialing.start };
        DialerTask {
            length: self.length,
            up_to: self.up_to,
            exact: self.exact,
            groups: KeyGroups { by: self.by, keys },
        }
    }
}

/// How a [`Count`] will be solved.
#[derive(Clone, Debug)]
enum CountPlan {
    /// By a jump along recurrences that are already derived, one for each group of numbers.
    Derived(&'static [Recurrence]),
    /// By that method, on that graph.
    General(DialerMethod, GraphPlan),
}

/// One count, as an answer gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CountValue {
    /// The count, modulo the modulus.
    pub residue: u64,
    /// The whole count in decimal, if it was wanted.
    pub exact: Option<String>,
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

/// Most questions are about a knight on a phone, so its recurrences are derived only once.
struct Phone {
    up_to: bool,
    by: Option<GroupBy>,
    recurrences: Vec<Recurrence>,
    /// The bounds for a single length.
    bounds: Bounds,
}

static PHONES: LazyLock<Vec<Phone>> = LazyLock::new(|| {
    let derive = |up_to, by| {
        let dialing = Dialing::default();
        let task =
            DialerTask { length: 1, up_to, exact: true, groups: KeyGroups { by, keys: dialing.start } };
        let graph = GraphPlan::new(&dialing, Lengths::UpTo(u64::MAX), by);
        let explored = graph.explored().expect("the phone has ten states");
        let recurrences =
            recurrence::derive(explored, task, Exact, &Job::default()).expect("nobody can cancel this job");
        Phone { up_to, by, recurrences, bounds: graph.bounds(u64::MAX) }
    };
    let groupings = [None, Some(GroupBy::Start), Some(GroupBy::End)];
    groupings.into_iter().flat_map(|by| [derive(false, by), derive(true, by)]).collect()
});

/// Chooses the cheapest method, unless one is forced, and bounds its cost.
///
/// Refuses a forced method that cannot run, such as a `recursion` that would take hours.
pub fn plan(count: &Count) -> Result<Plan<CountResult>, Refusal> {
    let Count { ref dialing, length, up_to, by, method, .. } = *count;
    let task = count.task();
    if matches!(method, None | Some(DialerMethod::Recurrence))
        && dialing.is_default()
        && let Some(phone) = PHONES.iter().find(|phone| (phone.up_to, phone.by) == (up_to, by))
    {
        let bounds = task.bounds(phone.bounds);
        let cost = recurrence::estimate_jump(&bounds, task) + answer_cost(task, &bounds);
        return Ok(CountPlan::Derived(&phone.recurrences).at(cost, count));
    }

    let graph =
        GraphPlan::new(dialing, if up_to { Lengths::UpTo(length) } else { Lengths::Only(length) }, by);
    let task = DialerTask { length: graph.shorten(length), ..task };
    let candidates = if method.is_some() { method.as_slice() } else { &DialerMethod::AUTOMATIC };
    let (method, cost) = cheapest(candidates, &graph, task)?;
    let cost = graph.cost() + cost + answer_cost(task, &task.bounds(graph.bounds(task.length)));
    Ok(CountPlan::General(method, graph).at(cost, count))
}

/// The candidate with the least estimated time. If every candidate refuses, the first refusal stands.
fn cheapest(
    candidates: &[DialerMethod],
    graph: &GraphPlan,
    task: DialerTask,
) -> Result<(DialerMethod, Cost), Refusal> {
    let nanos =
        |estimate: &Result<(_, Cost), _>| estimate.as_ref().map_or(f64::INFINITY, |(_, cost)| cost.nanos);
    candidates
        .iter()
        .map(|&method| Ok((method, method.estimate(graph, task)?)))
        .min_by(|a, b| nanos(a).total_cmp(&nanos(b)))
        .expect("there is at least one candidate")
}

/// The cost of writing the counts of the keys, and the whole counts in decimal, if they are wanted.
#[inline]
fn answer_cost(task: DialerTask, bounds: &Bounds) -> Cost {
    let keys = task.groups.by.map_or(0.0, |_| task.groups.len() as f64);
    let residues =
        Cost { nanos: 2.0 * time::RESIDUE_NANOS, bytes: KEY_BYTES, answer_bytes: KEY_ANSWER_BYTES } * keys;
    if !task.exact {
        return residues;
    }
    residues + big::decimal_cost(bounds.term_bits(task.length as f64)) * (1.0 + keys)
}

impl CountPlan {
    fn at(self, cost: Cost, count: &Count) -> Plan<CountResult> {
        let (task, modulus) = (count.task(), count.modulus);
        Plan::new(cost, move |job| {
            if task.exact {
                let value = |whole: &Natural| {
                    Ok(CountValue { residue: modulus.residue(whole), exact: Some(big::decimal(whole, job)?) })
                };
                self.run(task, Exact, job, value)
            } else {
                self.run(task, modulus, job, |&residue| Ok(CountValue { residue, exact: None }))
            }
        })
    }

    /// Counts in that arithmetic. `value` writes one count as the answer gives it.
    fn run<A: Arithmetic>(
        &self,
        task: DialerTask,
        arithmetic: A,
        job: &Job,
        value: impl Fn(&A::Element) -> Result<CountValue, Halt>,
    ) -> Result<CountResult, Halt> {
        let (method, counts) = match self {
            Self::Derived([recurrence]) => {
                let total = value(&arithmetic.term(recurrence, task.length - 1, job)?)?;
                return Ok(CountResult { total, keys: Vec::new(), method: DialerMethod::Recurrence });
            }
            Self::Derived(recurrences) => {
                (DialerMethod::Recurrence, arithmetic.terms(recurrences, task.length - 1, job)?)
            }
            Self::General(method, graph) => {
                let task = DialerTask { length: graph.shorten(task.length), ..task };
                (*method, method.run(graph, task, arithmetic, job)?)
            }
        };
        if task.groups.by.is_none() {
            return Ok(CountResult { total: value(&counts[0])?, keys: Vec::new(), method });
        }
        let keys = task.groups.keys.iter().zip(&counts).map(|(key, count)| Ok((key, value(count)?)));
        Ok(CountResult {
            keys: keys.collect::<Result<_, Halt>>()?,
            total: value(&arithmetic.sum(counts.iter()))?,
            method,
        })
    }
}
