//! How many numbers of one length there are: [`plan`] chooses a method, and [`run`] runs it.

use std::sync::LazyLock;

use super::{
    graph::{GraphStats, KeyGraph},
    methods::{DialerMethod, recurrence},
};
use crate::{
    domain::{Modulus, Refusal, big::Natural, keypad::Dialing},
    solver::{
        Cost, Halt, Job, Plan,
        arithmetic::{Arithmetic, Exact},
        big,
        recurrence::{Bounds, Recurrence},
    },
};

/// The question of how many numbers of one length there are.
#[derive(Clone, Debug)]
pub struct Count {
    /// Which numbers can be dialed.
    pub dialing: Dialing,
    /// Their length, which is at least 1.
    pub length: u64,
    /// What to reduce the count by.
    pub modulus: Modulus,
    /// Whether the whole count is wanted too.
    pub exact: bool,
    /// The method to use, if not the cheapest.
    pub method: Option<DialerMethod>,
}

/// How a [`Count`] will be solved.
#[derive(Clone, Debug)]
pub enum CountPlan {
    /// By a jump along the recurrence of a knight on a phone, which is already derived.
    Phone,
    /// By that method, on that graph.
    General(DialerMethod, Box<GraphStats>),
}

/// The answer to a [`Count`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CountResult {
    /// The count, modulo the modulus.
    pub residue: u64,
    /// The whole count in decimal, if it was wanted.
    pub exact: Option<String>,
    /// The method that ran.
    pub method: DialerMethod,
}

/// Most questions are about a knight on a phone, so its recurrence is derived only once.
struct Phone {
    dialing: Dialing,
    recurrence: Recurrence,
    bounds: Bounds,
}

static PHONE: LazyLock<Phone> = LazyLock::new(|| {
    let dialing = Dialing::default();
    let stats = GraphStats::new(KeyGraph::new(&dialing));
    let recurrence = recurrence::derive(&stats, Exact, &Job::default()).expect("nobody can cancel this job");
    Phone { dialing, recurrence, bounds: stats.bounds(u64::MAX) }
});

/// Chooses the cheapest method, unless one is forced, and bounds its cost.
///
/// # Errors
/// Refuses a `recursion` that would take hours, or overflow the stack.
pub fn plan(count: &Count) -> Result<Plan<CountPlan>, Refusal> {
    let Count { ref dialing, length, exact, method, .. } = *count;
    if matches!(method, None | Some(DialerMethod::Recurrence)) && *dialing == PHONE.dialing {
        let cost =
            recurrence::estimate_jump(&PHONE.bounds, length, exact) + decimal_cost(count, &PHONE.bounds);
        return Ok(Plan { steps: CountPlan::Phone, cost });
    }

    let stats = GraphStats::new(KeyGraph::for_length(dialing, length));
    let candidates = if method.is_some() { method.as_slice() } else { &DialerMethod::AUTOMATIC };
    let (method, cost) = cheapest(candidates, &stats, count)?;
    let cost = stats.cost() + cost + decimal_cost(count, &stats.bounds(length));
    Ok(Plan { steps: CountPlan::General(method, Box::new(stats)), cost })
}

/// The candidate with the least estimated time. If every candidate refuses, the first refusal stands.
fn cheapest(
    candidates: &[DialerMethod],
    stats: &GraphStats,
    count: &Count,
) -> Result<(DialerMethod, Cost), Refusal> {
    let nanos =
        |estimate: &Result<(_, Cost), _>| estimate.as_ref().map_or(f64::INFINITY, |(_, cost)| cost.nanos);
    candidates
        .iter()
        .map(|&method| Ok((method, method.estimate(stats, count.length, count.exact)?)))
        .min_by(|a, b| nanos(a).total_cmp(&nanos(b)))
        .expect("there is at least one candidate")
}

/// The cost of writing the whole count in decimal, if it is wanted.
fn decimal_cost(count: &Count, bounds: &Bounds) -> Cost {
    if count.exact { big::decimal_cost(bounds.term_bits(count.length as f64)) } else { Cost::default() }
}

/// Carries out a plan.
///
/// # Errors
/// [`Halt::Cancelled`], once the job is cancelled.
pub fn run(count: &Count, plan: &CountPlan, job: &Job) -> Result<CountResult, Halt> {
    let (residue, exact) = if count.exact {
        let whole: Natural = plan.count(count.length, Exact, job)?;
        (count.modulus.residue(&whole), Some(big::decimal(&whole, job)?))
    } else {
        (plan.count(count.length, count.modulus, job)?, None)
    };
    Ok(CountResult { residue, exact, method: plan.method() })
}

impl CountPlan {
    fn method(&self) -> DialerMethod {
        match self {
            Self::Phone => DialerMethod::Recurrence,
            Self::General(method, _) => *method,
        }
    }

    fn count<A: Arithmetic>(&self, length: u64, arithmetic: A, job: &Job) -> Result<A::Element, Halt> {
        match self {
            Self::Phone => arithmetic.term(&PHONE.recurrence, length - 1, job),
            Self::General(method, stats) => method.run(stats, length, arithmetic, job),
        }
    }
}
