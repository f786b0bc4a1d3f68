//! The one plan type: a cost, and a closure that does the work.
//!
//! Small plans compose into large ones. A question's plan is typically an algorithm's plan, plus the
//! cost of writing the answer, mapped to that answer.

use super::{
    cost::Cost,
    job::{Halt, Job},
};

/// A way to find a `T`, with its cost. Making one takes microseconds, and does none of the work.
pub struct Plan<T> {
    /// What it will take. It depends on the question alone.
    pub cost: Cost,
    work: Work<T>,
}

type Work<T> = Box<dyn FnOnce(&Job) -> Result<T, Halt> + Send>;

impl<T: 'static> Plan<T> {
    /// The plan to do `work`, which takes at most `cost`.
    pub fn new(cost: Cost, work: impl FnOnce(&Job) -> Result<T, Halt> + Send + 'static) -> Self {
        Self { cost, work: Box::new(work) }
    }

    /// The plan for a result that is known already.
    pub fn ready(result: T) -> Self
    where
        T: Send,
    {
        Self::new(Cost::default(), |_| Ok(result))
    }

    /// Does the work.
    pub fn run(self, job: &Job) -> Result<T, Halt> {
        (self.work)(job)
    }

    /// The same plan, with some more to pay.
    pub fn plus(self, more: Cost) -> Self {
        Self { cost: self.cost + more, ..self }
    }

    /// This plan, unless there is an `other` that takes less time.
    pub fn or_faster(self, other: Option<Self>) -> Self {
        other.filter(|other| other.cost.nanos < self.cost.nanos).unwrap_or(self)
    }

    /// Converts the result.
    pub fn map<U: 'static>(self, convert: impl FnOnce(T) -> U + Send + 'static) -> Plan<U> {
        self.then(|result, _| Ok(convert(result)))
    }

    /// Goes on with a step that may halt. If it takes time, add that with [`plus`](Self::plus).
    pub fn then<U: 'static>(self, step: impl FnOnce(T, &Job) -> Result<U, Halt> + Send + 'static) -> Plan<U> {
        Plan::new(self.cost, |job| step(self.run(job)?, job))
    }

    /// Runs this plan and then `other`, for both results.
    pub fn zip<U: 'static>(self, other: Plan<U>) -> Plan<(T, U)> {
        Plan::new(self.cost + other.cost, |job| Ok((self.run(job)?, other.run(job)?)))
    }

    /// The same as [`zip`](Self::zip), for a part of the answer that may not be wanted.
    pub fn zip_some<U: 'static>(self, other: Option<Plan<U>>) -> Plan<(T, Option<U>)> {
        match other {
            Some(other) => self.zip(other.map(Some)),
            None => self.map(|result| (result, None)),
        }
    }
}
