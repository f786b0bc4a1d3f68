//! What a question is, and the form in which the rest of the service handles all of them alike.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use serde::Serialize;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

use super::params::{Param, Params, Query};
use crate::{
    domain::{Code, Refusal},
    solver::{Halt, Job, Plan},
};

/// Where a question is asked, and how it is documented.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    /// Its URL path, whose segments are also its subcommand: `/dialer/numbers`.
    pub path: &'static str,
    /// The name that generated clients give it, in snake case: `dialer_numbers`.
    pub operation: &'static str,
    /// What it answers, in one line with no full stop.
    pub summary: &'static str,
    /// The question in full, in Markdown.
    pub description: &'static str,
    /// Every parameter that it takes, in the order to show them.
    pub params: &'static [Param],
    /// A cheap query with a short answer. The spec and `--help` show it, and the spec solves it.
    pub example: &'static str,
}

/// A question that the service answers.
///
/// Its routes, its part of the spec, its place in a batch and its subcommand all follow from this
/// and one line in [`ENDPOINTS`](super::ENDPOINTS).
pub trait Question: Sized + Send + Sync + 'static {
    /// Where it is asked.
    const ROUTE: Route;

    /// What [`plan`](Self::plan) hands on to [`solve`](Self::solve).
    type Steps: Send + 'static;

    /// A struct whose floats are all finite. The engine adds `query` to it and to its schema, whose
    /// name must be unique among the answers and their parts.
    type Answer: Serialize + ToSchema;

    /// Validates the parameters. It runs for every request, on the runtime, so it does no real work.
    ///
    /// # Errors
    /// Refuses a parameter that is missing, invalid or in conflict.
    fn parse(params: &Params) -> Result<Self, Refusal>;

    /// The one spelling of this question, which parses back to it. With the path, it is the cache
    /// key, so it must hold everything that the answer depends on.
    fn query(&self) -> Query;

    /// Picks a method and bounds its cost, from the question alone. It runs on the runtime, and
    /// some dozens of times to advise on a refusal, so it takes microseconds at any size.
    ///
    /// # Errors
    /// Refuses what no budget could allow. The engine compares the cost with the limits.
    fn plan(&self) -> Result<Plan<Self::Steps>, Refusal>;

    /// Does the work, on a worker's thread.
    ///
    /// # Errors
    /// Halts if `job` is cancelled, or if the method cannot vouch for its result.
    fn solve(&self, steps: Self::Steps, job: &Job) -> Result<Self::Answer, Halt>;

    /// The method that gave `answer`, for logs and metrics, where there is a choice of them.
    fn method(_answer: &Self::Answer) -> &'static str {
        "auto"
    }
}

/// Schemas by name.
pub type Schemas = Vec<(String, RefOr<Schema>)>;

/// A planned solve.
pub type Work = Box<dyn FnOnce(&Job) -> Result<Solution, Halt> + Send>;

/// What a solve gives.
pub struct Solution {
    /// The answer.
    pub json: Vec<u8>,
    /// The method that ran.
    pub method: &'static str,
}

/// A line in the table of questions: a [`Question`] type, as a value.
pub struct Endpoint {
    /// Where it is asked.
    pub route: Route,
    parse: fn(&Params) -> Result<Parsed, Refusal>,
    schemas: fn() -> Schemas,
}

impl Endpoint {
    /// The line for `Q`.
    #[must_use]
    pub const fn of<Q: Question>() -> Self {
        Self { route: Q::ROUTE, parse: parse::<Q>, schemas: schemas::<Q::Answer> }
    }

    /// An empty set of its parameters, to be filled.
    #[must_use]
    pub fn params(&self) -> Params {
        Params::new(self.route.params)
    }

    /// The question that `params` ask.
    ///
    /// # Errors
    /// Those of [`Question::parse`].
    pub fn ask(&'static self, params: &Params) -> Result<ParsedQuestion, Refusal> {
        let (question, query) = contain(|| (self.parse)(params))?;
        Ok(ParsedQuestion {
            endpoint: self,
            key: [self.route.path, "?", query.as_str()].concat().into(),
            question,
        })
    }

    /// The schema of its answer, followed by those of the answer's parts.
    #[must_use]
    pub fn schemas(&self) -> Schemas {
        (self.schemas)()
    }
}

/// A valid question of any endpoint.
#[derive(Clone)]
pub struct ParsedQuestion {
    /// What it is about.
    pub endpoint: &'static Endpoint,
    /// Its path and canonical query, which all its spellings share.
    pub key: Arc<str>,
    question: Arc<dyn Plannable>,
}

impl ParsedQuestion {
    /// Its canonical query.
    #[must_use]
    pub fn query(&self) -> &str {
        &self.key[self.endpoint.route.path.len() + 1..]
    }

    /// The work that answers it, and the cost.
    ///
    /// # Errors
    /// Those of [`Question::plan`].
    pub fn plan(&self) -> Result<Plan<Work>, Refusal> {
        Arc::clone(&self.question).plan_work(self.query().to_owned())
    }
}

type Parsed = (Arc<dyn Plannable>, Query);

fn parse<Q: Question>(params: &Params) -> Result<Parsed, Refusal> {
    let question = Q::parse(params)?;
    let query = question.query();
    Ok((Arc::new(question), query))
}

/// The schema of `A`, followed by those of its parts.
#[must_use]
pub fn schemas<A: ToSchema>() -> Schemas {
    let mut schemas = vec![(A::name().into_owned(), <A as PartialSchema>::schema())];
    A::schemas(&mut schemas);
    schemas
}

/// The part of [`Question`] that can stand behind a pointer.
trait Plannable: Send + Sync {
    fn plan_work(self: Arc<Self>, query: String) -> Result<Plan<Work>, Refusal>;
}

impl<Q: Question> Plannable for Q {
    fn plan_work(self: Arc<Self>, query: String) -> Result<Plan<Work>, Refusal> {
        #[derive(Serialize)]
        struct WithQuery<A> {
            #[serde(flatten)]
            answer: A,
            query: String,
        }

        let Plan { steps, cost } = contain(|| self.plan())?;
        let work = move |job: &Job| {
            let answer = contain(|| self.solve(steps, job))?;
            job.checkpoint()?;
            let method = Q::method(&answer);
            let json = serde_json::to_vec(&WithQuery { answer, query }).map_err(|_| bug())?;
            Ok(Solution { json, method })
        };
        Ok(Plan { steps: Box::new(work), cost })
    }
}

/// Turns a panic into a refusal of this one question. The panic hook has logged its cause.
pub(crate) fn contain<T, E: From<Refusal>>(step: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    catch_unwind(AssertUnwindSafe(step)).unwrap_or_else(|_| Err(bug().into()))
}

/// All that a caller learns of a bug.
#[must_use]
pub fn bug() -> Refusal {
    Refusal::new(
        Code::Internal,
        "This is a bug in the service. Its log has the cause, under the request's id.",
    )
}
