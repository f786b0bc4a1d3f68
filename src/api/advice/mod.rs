//! Advice for a refused question: which changes to its parameters would get it answered.
//!
//! The advisor edits the question, and has each result parsed and planned as any request would be. So it
//! knows no solver, and whatever it suggests will be admitted. If the refusal came from the solve itself, a
//! plan proves too little, and each candidate is solved as well. It never suggests a question that fits only
//! because its answer is trivial, such as a target of the wrong colour.
//!
//! A search makes up to some hundred plans. It pauses after every half millisecond of them, and goes on as
//! a new quick task. So it holds up no cheap question, and waits for no heavy one.

mod bisection;
mod remedy;

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

pub use self::remedy::{Edit, Original};
use self::{
    bisection::{Bisection, Verdict},
    remedy::Remedy,
};
use super::params::Params;
use crate::{
    domain::Refusal,
    engine::{Advice, Limits, Origin, Solution},
    solver::{Allowance, Cost, Halt, Job, Plan},
};

/// A step makes no further plan after this time.
const STEP_TIME: Duration = Duration::from_micros(500);
/// The cost of a step that only plans: that time and one more plan, of the longest curve at worst.
pub const STEP_COST: Cost = Cost { nanos: Cost::QUICK_NANOS, bytes: Cost::QUICK_BYTES, answer_bytes: 0.0 };

/// The most estimated time for all the trial solves of one search, if the deadline is no shorter.
const TRIALS_TIME: Duration = Duration::from_secs(10);
/// The share of what is left of that time which one trial may be planned to take.
const TRIAL_SHARE: f64 = 0.25;

/// A value longer than this is named in a refusal's `detail`, but not spelled out.
const LONGEST_SHOWN: usize = 40;

/// A changed question that is valid.
pub struct Candidate {
    pub query: String,
    pub is_trivial: bool,
    pub plan: Result<Plan<Solution>, Refusal>,
}

/// Parses and plans a changed question, unless it is invalid.
pub type Planner = fn(&Params) -> Option<Candidate>;

/// When a remedy is worth a search.
#[derive(Clone, Copy)]
enum When {
    Always,
    NoSizeFits,
    NothingFits,
}

/// A remedy that is to be searched.
#[derive(Clone, Copy)]
struct Lead {
    remedy: Remedy,
    when: When,
    may_be_trivial: bool,
}

/// A change that would get the question answered.
struct Finding {
    remedy: Remedy,
    size: u64,
    edits: Vec<Edit>,
    query: String,
}

/// The search under way for one remedy.
struct Probe {
    lead: Lead,
    bisection: Bisection,
    best: Option<Finding>,
}

/// The search for advice on one refusal.
pub struct Advisor {
    original: Original,
    planner: Planner,
    refusal: Refusal,
    limits: Limits,
    /// The estimated time that is left for trial solves, if candidates are to be solved.
    trial_nanos: Option<f64>,
    /// The edits that every remedy begins with.
    common_edits: Vec<Edit>,
    leads: VecDeque<Lead>,
    probe: Option<Probe>,
    findings: Vec<Finding>,
}

impl Advisor {
    pub fn new(
        original: Original,
        planner: Planner,
        refusal: Refusal,
        origin: Origin,
        limits: Limits,
    ) -> Self {
        let trial_nanos =
            (origin == Origin::Solving).then(|| limits.deadline.min(TRIALS_TIME).as_secs_f64() * 1e9);
        let leads = leads(&original, origin);
        let (common_edits, probe, findings) = (Vec::new(), None, Vec::new());
        Self { original, planner, refusal, limits, trial_nanos, common_edits, leads, probe, findings }
    }

    /// Judges candidates until the step's time is up, one needs a trial solve, or none is left.
    pub fn search(mut self, job: &Job) -> Result<Advice, Halt> {
        let began = Instant::now();
        while let Some((lead, size)) = self.next_candidate() {
            job.checkpoint()?;
            if began.elapsed() > STEP_TIME {
                return Ok(self.pause(STEP_COST, Self::search));
            }
            let edits = [self.original.edits(lead.remedy, size), self.common_edits.clone()].concat();
            let candidate = self.original.edited(&edits).and_then(|params| (self.planner)(&params));
            let Some(Candidate { query, is_trivial, plan }) = candidate else {
                self.record(Err(Verdict::Pointless));
                continue;
            };
            let plan =
                plan.ok().filter(|plan| self.limits.check(plan.cost).is_ok() && query != self.original.query);
            let finding = Finding { remedy: lead.remedy, size, edits, query };
            match plan {
                None => self.record(Err(Verdict::Refused)),
                Some(_) if is_trivial && !lead.may_be_trivial => self.record(Err(Verdict::Pointless)),
                // The planner's own choice of method is not what failed, so its plan is trusted.
                Some(_) if self.trial_nanos.is_none() || lead.remedy.drops_method() => {
                    self.record(Ok(finding));
                }
                Some(plan) => match self.pay_for_trial(plan.cost) {
                    Some(cost) => {
                        return Ok(self.pause(cost, |advisor, job| advisor.solve(finding, plan, job)));
                    }
                    None => self.record(Err(Verdict::Refused)),
                },
            }
        }
        let mut refusal = self.advised();
        if self.findings.is_empty() {
            refusal.detail += " No other size was found that would be answered.";
        }
        Ok(Advice { refusal, next: None })
    }

    fn pause(
        self,
        cost: Cost,
        resume: impl FnOnce(Self, &Job) -> Result<Advice, Halt> + Send + 'static,
    ) -> Advice {
        Advice { refusal: self.advised(), next: Some(Plan::new(cost, |job| resume(self, job))) }
    }

    /// Takes the cost of a trial out of the time for trials, if it can be spared. A trial may spend as much
    /// again as its plan, on fallbacks.
    fn pay_for_trial(&mut self, planned: Cost) -> Option<Cost> {
        let (left, cost) = (self.trial_nanos.as_mut()?, Cost { answer_bytes: 0.0, ..planned * 2.0 });
        let is_affordable = planned.nanos <= *left * TRIAL_SHARE && self.limits.check(cost).is_ok();
        is_affordable.then(|| {
            *left -= cost.nanos;
            cost
        })
    }

    /// Judges a candidate by solving it.
    fn solve(mut self, finding: Finding, plan: Plan<Solution>, job: &Job) -> Result<Advice, Halt> {
        job.allow(Allowance::outright(plan.cost));
        match plan.run(job) {
            Ok(_) => self.record(Ok(finding)),
            Err(Halt::Cancelled) => return Err(Halt::Cancelled),
            Err(Halt::Refused(_) | Halt::NeedsMore(_)) => self.record(Err(Verdict::Refused)),
        }
        Ok(self.pause(STEP_COST, Self::search))
    }

    /// The remedy and the size to judge next. It moves on to the next lead when a search has ended.
    fn next_candidate(&mut self) -> Option<(Lead, u64)> {
        loop {
            if let Some(Probe { lead, bisection, .. }) = &self.probe
                && let Some(size) = bisection.size()
            {
                return Some((*lead, size));
            }
            match self.probe.take() {
                Some(Probe { best: Some(finding), .. }) => self.findings.push(finding),
                // No method can answer this question, so a smaller one should have the choice of them all.
                Some(Probe { lead, .. }) if lead.remedy.drops_method() => {
                    self.common_edits = self.original.edits(lead.remedy, 0);
                }
                _ => {}
            }
            let lead = self.leads.pop_front()?;
            let is_wanted = match lead.when {
                When::Always => true,
                When::NoSizeFits => {
                    self.findings.iter().all(|found| matches!(found.remedy, Remedy::Without(_)))
                }
                When::NothingFits => self.findings.is_empty(),
            };
            if is_wanted {
                let (from, to) = self.original.sizes(lead.remedy);
                let digits = if self.trial_nanos.is_some() { 1 } else { 3 };
                let bisection = Bisection::new(from..to, digits, matches!(lead.remedy, Remedy::Raise(_)));
                self.probe = Some(Probe { lead, bisection, best: None });
            }
        }
    }

    fn record(&mut self, outcome: Result<Finding, Verdict>) {
        let Some(Probe { bisection, best, .. }) = &mut self.probe else { return };
        match outcome {
            Ok(finding) => {
                *best = Some(finding);
                bisection.record(Verdict::Fits);
            }
            Err(verdict) => bisection.record(verdict),
        }
    }

    /// The refusal, with a sentence that lists the findings, and the least change as `would_fit`.
    fn advised(&self) -> Refusal {
        if self.findings.is_empty() {
            return self.refusal.clone();
        }
        let mut findings: Vec<_> = self.findings.iter().collect();
        findings.sort_by_key(|found| self.original.distance(found.remedy, found.size));
        let nearest = findings.iter().find(|found| found.remedy.keeps_kind());
        let would_fit = nearest.map(|found| found.query.clone());
        findings.sort_by_key(|found| matches!(found.remedy, Remedy::Without(_)));
        let changes: Vec<_> = findings.iter().map(|found| self.describe(&found.edits)).collect();
        let detail = format!("{} It would fit {}.", self.refusal.detail, changes.join(", or "));
        Refusal { detail, would_fit, ..self.refusal.clone() }
    }

    /// Some edits in words, such as "with `n=300` and `k=9` and without `method`".
    fn describe(&self, edits: &[Edit]) -> String {
        let (mut set, mut dropped) = (Vec::new(), Vec::new());
        for (param, value) in edits {
            let name = param.name;
            match value {
                Some(value) if value.len() > LONGEST_SHOWN => set.push(format!("`{name}` cut down to match")),
                Some(value) if self.original.params.list(param).eq([value.as_str()]) => {}
                Some(value) => set.push(format!("`{name}={value}`")),
                None if self.original.params.has(param) => dropped.push(format!("`{name}`")),
                None => {}
            }
        }
        let parts = [("with", set), ("without", dropped)].into_iter().filter(|(_, names)| !names.is_empty());
        parts.map(|(word, names)| format!("{word} {}", names.join(" and "))).collect::<Vec<_>>().join(" and ")
    }
}

/// The remedies to search, in order.
fn leads(original: &Original, origin: Origin) -> VecDeque<Lead> {
    // Trial solves are dear, so they stop at the first remedy that works.
    let (usually, if_no_size) = match origin {
        Origin::Planning => (When::Always, When::NoSizeFits),
        Origin::Solving => (When::NothingFits, When::NothingFits),
    };
    let lead = |when, may_be_trivial| move |remedy| Lead { remedy, when, may_be_trivial };
    let without = |name| original.sent(name).map(Remedy::Without);
    let (resizings, was_trivial) = (original.resizings(), original.is_trivial);

    let mut leads = VecDeque::new();
    leads.extend(without("method").into_iter().chain(original.later_start()).map(lead(usually, was_trivial)));
    leads.extend(resizings.iter().copied().map(lead(usually, false)));
    leads.push_back(lead(if_no_size, false)(Remedy::ShrinkAll));
    if was_trivial {
        leads.extend(resizings.into_iter().chain([Remedy::ShrinkAll]).map(lead(if_no_size, true)));
    }
    leads.extend(["exact", "paths"].into_iter().filter_map(without).map(lead(usually, was_trivial)));
    leads.extend(original.last_resorts().map(lead(When::NothingFits, was_trivial)));
    leads
}
