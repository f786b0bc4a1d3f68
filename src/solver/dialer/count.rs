//! How many numbers of one length there are: the choice of a method, and its run.

use std::sync::LazyLock;

use super::{
    arithmetic::{Arithmetic, Exact},
    bottom_up, memo,
    moves::Moves,
    recurrence, recursion,
    survey::Survey,
};
use crate::{
    domain::{
        Modulus, Refusal,
        big::{Natural, prelude::*},
        keypad::Dialing,
    },
    solver::{
        Cost, Halt, Job, Plan, big,
        recurrence::{Bounds, Recurrence},
    },
};

/// A way of counting.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Method {
    /// Plain recursion over each hop.
    Recursion,
    /// Recursion with a memo.
    Memo,
    /// One table row for each length.
    BottomUp,
    /// A jump along a linear recurrence.
    Recurrence,
}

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
    pub method: Option<Method>,
}

/// How a [`Count`] will be solved.
#[derive(Clone, Debug)]
pub enum CountSteps {
    /// A jump along the recurrence of a knight on a phone.
    Phone,
    /// Any method, on any graph.
    General(Method, Box<Survey>),
}

/// The answer to a [`Count`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// The count, modulo the modulus.
    pub residue: u64,
    /// The whole count in decimal, if it was wanted.
    pub exact: Option<String>,
    /// The method that ran.
    pub method: Method,
}

/// Most questions are about a knight on a phone, so its recurrence is derived only once.
struct Phone {
    dialing: Dialing,
    recurrence: Recurrence,
    bounds: Bounds,
}

static PHONE: LazyLock<Phone> = LazyLock::new(|| {
    let dialing = Dialing::default();
    let survey = Survey::new(Moves::new(&dialing));
    let recurrence = recurrence::derive(&survey, Exact, &Job::default()).expect("nobody can cancel this job");
    Phone { dialing, recurrence, bounds: survey.bounds(u64::MAX) }
});

impl Count {
    /// Picks the method, unless one is forced, and bounds its cost.
    ///
    /// # Errors
    /// Refuses a `recursion` that would take hours, or overflow the stack.
    pub fn choose_method(&self) -> Result<Plan<CountSteps>, Refusal> {
        if matches!(self.method, None | Some(Method::Recurrence)) && self.dialing == PHONE.dialing {
            let (bounds, length) = (&PHONE.bounds, self.length);
            let jump = if self.exact { bounds.term_cost(length) } else { bounds.term_modulo_cost(length) };
            return Ok(Plan { steps: CountSteps::Phone, cost: jump + self.writing_cost(bounds) });
        }

        let survey = Survey::new(Moves::for_length(&self.dialing, self.length));
        let priced = |method| self.cost(method, &survey).map(|cost| (method, cost));
        let (method, cost) = match self.method {
            Some(method) => priced(method)?,
            None => std::cmp::min_by(priced(Method::Recurrence)?, priced(Method::BottomUp)?, |a, b| {
                a.1.nanos.total_cmp(&b.1.nanos)
            }),
        };
        let cost = survey.cost() + cost + self.writing_cost(&survey.bounds(self.length));
        Ok(Plan { steps: CountSteps::General(method, Box::new(survey)), cost })
    }

    fn cost(&self, method: Method, survey: &Survey) -> Result<Cost, Refusal> {
        let Self { length, exact, .. } = *self;
        Ok(match method {
            Method::Recursion => recursion::cost(&survey.moves, length, exact)?,
            Method::Memo => memo::cost(survey.size, length, survey.width(length, exact)),
            Method::BottomUp => bottom_up::cost(survey.size, length, survey.width(length, exact)),
            Method::Recurrence => recurrence::cost(survey, length, exact),
        })
    }

    fn writing_cost(&self, bounds: &Bounds) -> Cost {
        if self.exact { big::decimal_cost(bounds.term_bits(self.length as f64)) } else { Cost::default() }
    }

    /// Carries out a plan.
    ///
    /// # Errors
    /// [`Halt::Cancelled`], once the job is cancelled.
    pub fn tally(&self, steps: &CountSteps, job: &Job) -> Result<Tally, Halt> {
        let (method, count) = match steps {
            CountSteps::Phone => (Method::Recurrence, self.jump(&PHONE.recurrence, job)?),
            CountSteps::General(method, survey) if self.exact => {
                (*method, self.run(*method, survey, Exact, job)?)
            }
            CountSteps::General(method, survey) => (*method, self.run(*method, survey, self.modulus, job)?),
        };
        let exact = self.exact.then(|| big::decimal(&count, job)).transpose()?;
        Ok(Tally { residue: self.modulus.residue(&count), exact, method })
    }

    fn run<A: Arithmetic>(
        &self,
        method: Method,
        survey: &Survey,
        arithmetic: A,
        job: &Job,
    ) -> Result<Natural, Halt> {
        let count = match method {
            Method::Recursion => recursion::count,
            Method::Memo => memo::count,
            Method::BottomUp => bottom_up::count,
            Method::Recurrence => return self.jump(&recurrence::derive(survey, arithmetic, job)?, job),
        };
        count(&survey.graph(), self.length, arithmetic, job).map(Into::into)
    }

    fn jump(&self, recurrence: &Recurrence, job: &Job) -> Result<Natural, Halt> {
        if self.exact {
            Ok(recurrence.term(self.length - 1, job)?.unsigned_abs())
        } else {
            Ok(recurrence.term_modulo(self.length - 1, self.modulus, job)?.into())
        }
    }
}
