//! All that the engine knows about a question.

use std::sync::Arc;

use super::limits::Limits;
use crate::{domain::Refusal, solver::Plan};

/// A valid question, which the engine can cache, plan and solve. It is cheap to clone.
pub trait Solvable: Clone + Send + Sync + 'static {
    /// Its key in the caches. Questions with the same key have the same answer.
    fn key(&self) -> &Arc<str>;

    /// The name under which metrics count questions of its type.
    fn metric_label(&self) -> &'static str;

    /// The work that answers it, and what that work will cost. Planning takes microseconds.
    ///
    /// Refuses a question that no limits could allow.
    fn plan(&self) -> Result<Plan<Solution>, Refusal>;

    /// Adds to a `too_costly` refusal the changes that would bring the question within `limits`.
    /// It may make some dozens of plans.
    fn advise(&self, limits: Limits, refusal: Refusal) -> Refusal;

    /// Its plan, if the cost is within `limits`.
    ///
    /// Refuses what [`plan`](Self::plan) refuses, and what is too costly.
    fn plan_within(&self, limits: Limits) -> Result<Plan<Solution>, Refusal> {
        let plan = self.plan()?;
        limits.check(plan.cost)?;
        Ok(plan)
    }
}

/// The result of a solve.
pub struct Solution {
    /// The answer, as JSON.
    pub json: Vec<u8>,
    /// The name of the method that ran.
    pub method: &'static str,
}
