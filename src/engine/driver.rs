//! Takes a question to its answer or its refusal, for a route, a batch and the command line alike.
//!
//! The driver plans the solve, holds its cost against the limits, runs it, restarts it if it needs more
//! than its plan, and finds advice if it is refused. It does so in [`Step`]s, each of whose cost is known
//! before it runs. Its caller only chooses where a step runs: on the pool, or on its own thread.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    limits::Limits,
    panics::{bug, catch_panic},
    solvable::{Advice, Origin, Solution, Solvable},
};
use crate::{
    domain::{Code, Refusal},
    solver::{Allowance, Cost, Halt, Job, Plan},
};

/// A solve that outgrows its plan tends to go on growing, so its first restart is granted these multiples
/// of what it asked for. Time that is granted only holds room in a queue, but memory keeps others waiting.
const TIME_HEADROOM: f64 = 16.0;
const MEMORY_HEADROOM: f64 = 2.0;

/// A question between two steps. It holds no plan of a solve, so it is small.
pub struct Driver {
    question: Arc<dyn Solvable>,
    limits: Limits,
    phase: Phase,
}

enum Phase {
    Solving(Attempt),
    /// The refusal as it stands, and the next step of the search for its advice.
    Advising(Refusal, Plan<Advice>),
}

/// A solve starts at most three times.
#[derive(Clone, Copy)]
enum Attempt {
    /// It is granted nothing beyond its plan.
    First,
    /// It asked for this much more, and is granted that with some headroom.
    Second(Cost),
    /// It is granted all that the limits allow, so it has no reason to ask again.
    Last,
}

/// The next piece of work on a question.
pub struct Step {
    question: Arc<dyn Solvable>,
    limits: Limits,
    action: Action,
}

enum Action {
    Solve { attempt: Attempt, plan: Plan<Solution>, planning_time: Duration },
    Advise(Refusal, Plan<Advice>),
}

/// What a step leads to, other than a refusal.
pub enum Progress {
    /// The answer, and the time that it took to plan and solve.
    Solved(Solution, Duration),
    /// There are more steps to take.
    Unfinished(Driver),
}

impl Driver {
    /// A question on which no work has been done.
    pub fn new(question: Arc<dyn Solvable>, limits: Limits) -> Self {
        Self { question, limits, phase: Phase::Solving(Attempt::First) }
    }

    /// The question.
    pub fn question(&self) -> &Arc<dyn Solvable> {
        &self.question
    }

    /// The refusal as it stands, if all that is left is to find its advice.
    pub fn refusal(&self) -> Option<&Refusal> {
        match &self.phase {
            Phase::Solving(_) => None,
            Phase::Advising(refusal, _) => Some(refusal),
        }
    }

    /// Plans the next step, whose cost is within the limits or else [quick](Cost::is_quick).
    pub fn next_step(self) -> Result<Step, Refusal> {
        let Self { question, limits, phase } = self;
        let action = match phase {
            Phase::Advising(refusal, plan) => Action::Advise(refusal, plan),
            Phase::Solving(attempt) => {
                let began = Instant::now();
                match question.plan_within(limits) {
                    Ok(plan) => Action::Solve { attempt, plan, planning_time: began.elapsed() },
                    Err(refusal) => {
                        return Self::refused(question, limits, refusal, Origin::Planning)?.next_step();
                    }
                }
            }
        };
        Ok(Step { question, limits, action })
    }

    /// Takes steps on this thread, up to the first whose cost `may_run` turns down.
    pub fn run_while(mut self, job: &Job, may_run: impl Fn(Cost) -> bool) -> Result<Progress, Refusal> {
        loop {
            let step = self.next_step()?;
            if !may_run(step.cost()) {
                return Ok(Progress::Unfinished(step.postpone()));
            }
            match step.run(job, |_, _| {})? {
                Progress::Unfinished(next) => self = next,
                solved @ Progress::Solved(..) => return Ok(solved),
            }
        }
    }

    /// Takes all the steps that are left on this thread.
    pub fn finish(self, job: &Job) -> Result<Solution, Refusal> {
        match self.run_while(job, |_| true)? {
            Progress::Solved(solution, _) => Ok(solution),
            Progress::Unfinished(_) => Err(bug()),
        }
    }

    /// Turns to the search for advice, if another question might escape this refusal.
    fn refused(
        question: Arc<dyn Solvable>,
        limits: Limits,
        refusal: Refusal,
        origin: Origin,
    ) -> Result<Self, Refusal> {
        if !matches!(refusal.code, Code::TooCostly | Code::Unsupported) {
            return Err(refusal);
        }
        let search = Arc::clone(&question).advise(refusal.clone(), origin, limits);
        Ok(Self { question, limits, phase: Phase::Advising(refusal, search) })
    }
}

impl Step {
    /// The question.
    pub fn question(&self) -> &Arc<dyn Solvable> {
        &self.question
    }

    /// The refusal as it stands, if this step only looks for its advice. It is the outcome to give if the
    /// step cannot be run.
    pub fn refusal(&self) -> Option<&Refusal> {
        match &self.action {
            Action::Solve { .. } => None,
            Action::Advise(refusal, _) => Some(refusal),
        }
    }

    /// The most that it will take.
    pub fn cost(&self) -> Cost {
        match &self.action {
            Action::Solve { attempt, plan, .. } => {
                let cost = plan.cost + attempt.allowance(self.limits.room_beyond(plan.cost)).granted;
                // Rounding must not take the sum past all the memory that there is to wait for.
                Cost { bytes: cost.bytes.min(self.limits.solve_bytes as f64), ..cost }
            }
            Action::Advise(_, plan) => plan.cost,
        }
    }

    /// Leaves the step for later, and frees the memory of its plan.
    pub fn postpone(self) -> Driver {
        let phase = match self.action {
            Action::Solve { attempt, .. } => Phase::Solving(attempt),
            Action::Advise(refusal, plan) => Phase::Advising(refusal, plan),
        };
        Driver { question: self.question, limits: self.limits, phase }
    }

    /// Does the work, and blocks meanwhile. If it is a solve, `observe` is shown its outcome and its time.
    pub fn run(
        self,
        job: &Job,
        observe: impl FnOnce(&Result<Solution, Halt>, Duration),
    ) -> Result<Progress, Refusal> {
        let Self { question, limits, action } = self;
        let phase = match action {
            Action::Solve { attempt, plan, planning_time } => {
                job.allow(attempt.allowance(limits.room_beyond(plan.cost)));
                let began = Instant::now();
                let outcome = catch_panic(|| plan.run(job));
                let took = planning_time + began.elapsed();
                observe(&outcome, took);
                match outcome {
                    Ok(solution) => return Ok(Progress::Solved(solution, took)),
                    Err(Halt::NeedsMore(asked)) => Phase::Solving(attempt.next(asked).ok_or_else(bug)?),
                    Err(Halt::Refused(refusal)) => {
                        return Driver::refused(question, limits, refusal, Origin::Solving)
                            .map(Progress::Unfinished);
                    }
                    Err(Halt::Cancelled) => return Err(limits.out_of_time()),
                }
            }
            Action::Advise(so_far, plan) => match catch_panic(|| plan.run(job)) {
                Ok(Advice { refusal, next: Some(next) }) => Phase::Advising(refusal, next),
                Ok(Advice { refusal, next: None }) => return Err(refusal),
                Err(_) => return Err(so_far),
            },
        };
        Ok(Progress::Unfinished(Driver { question, limits, phase }))
    }
}

impl Attempt {
    /// What this attempt may spend, of the `limit` on all that goes beyond its plan.
    fn allowance(self, limit: Cost) -> Allowance {
        let granted = match self {
            Self::First => Cost::default(),
            Self::Second(asked) => Cost::new(
                (asked.nanos * TIME_HEADROOM).min(limit.nanos),
                (asked.bytes * MEMORY_HEADROOM).min(limit.bytes),
            ),
            Self::Last => limit,
        };
        Allowance { granted, limit }
    }

    fn next(self, asked: Cost) -> Option<Self> {
        match self {
            Self::First => Some(Self::Second(asked)),
            Self::Second(_) => Some(Self::Last),
            Self::Last => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

    use super::*;
    use crate::engine::MIB;

    /// A question whose solve asks for twice as much again and again, until the limits say no.
    struct Greedy {
        key: Arc<str>,
        starts: Arc<AtomicU32>,
    }

    impl Solvable for Greedy {
        fn key(&self) -> &Arc<str> {
            &self.key
        }

        fn path(&self) -> &'static str {
            "/greedy"
        }

        fn plan(&self) -> Result<Plan<Solution>, Refusal> {
            let starts = Arc::clone(&self.starts);
            Ok(Plan::new(Cost::new(1e3, 0.1), move |job| {
                starts.fetch_add(1, Relaxed);
                let mut more = Cost::new(1e3, 100.0);
                while job.afford(more)? {
                    more = more * 2.0;
                }
                Ok(Solution { json: more.bytes.to_string().into(), method: "auto" })
            }))
        }

        fn advise(self: Arc<Self>, refusal: Refusal, _: Origin, _: Limits) -> Plan<Advice> {
            Plan::ready(Advice { refusal, next: None })
        }
    }

    #[test]
    fn a_solve_that_keeps_asking_for_more_restarts_twice_and_gets_all_that_the_limits_allow() {
        let limits = Limits { deadline: Duration::from_secs(10), solve_bytes: MIB };
        let starts = Arc::new(AtomicU32::new(0));
        let question = Arc::new(Greedy { key: "/greedy?".into(), starts: Arc::clone(&starts) });
        let is_within_limits = |cost| limits.check(cost).is_ok();
        let outcome = Driver::new(question, limits).run_while(&Job::default(), is_within_limits);
        let Ok(Progress::Solved(solution, _)) = outcome else { panic!("it was not solved") };
        assert_eq!((starts.load(Relaxed), &*solution.json), (3, &b"1638400"[..]));
    }
}
