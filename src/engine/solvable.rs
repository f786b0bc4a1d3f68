//! All that the engine knows about a question.

use std::sync::Arc;

use super::limits::Limits;
use crate::{domain::Refusal, solver::Plan};

/// A valid question of any route, with its type erased. The engine can cache, plan and solve it.
pub trait Solvable: Send + Sync {
    /// Its path and canonical query, which is its key in the caches. Every way of writing the question
    /// gives the same key.
    fn key(&self) -> &Arc<str>;

    /// Its route's path, under which the metrics count it.
    fn path(&self) -> &'static str;

    /// The work that answers it, and what that work will cost. Planning takes microseconds.
    ///
    /// Refuses a question that no limits could allow.
    fn plan(&self) -> Result<Plan<Solution>, Refusal>;

    /// The first step of the search for a like question that would be answered within `limits`.
    fn advise(self: Arc<Self>, refusal: Refusal, origin: Origin, limits: Limits) -> Plan<Advice>;

    /// Its canonical query.
    fn query(&self) -> &str {
        &self.key()[self.path().len() + 1..]
    }

    /// Its plan, if the cost is within `limits`.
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

/// When a question was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Before any work.
    Planning,
    /// After it was admitted. So a plan within the limits does not show that a like question is answered.
    Solving,
}

/// The result of one step of the search for advice.
pub struct Advice {
    /// The refusal, with the advice that has been found so far.
    pub refusal: Refusal,
    /// The next step, unless the search has ended.
    pub next: Option<Plan<Advice>>,
}
