//! Questions with their types erased, so that lists, batches and the engine can treat them alike.

use std::sync::Arc;

use serde::Serialize;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

use super::{
    advice::{Advisor, Edit, Verdict},
    params::Params,
    question::{Question, Route},
};
use crate::{
    domain::{Code, Refusal},
    engine::{Limits, Solution, Solvable, bug, catch_panic},
    solver::Plan,
};

/// OpenAPI schemas, each with its name.
pub type Schemas = Vec<(String, RefOr<Schema>)>;

/// A [`Question`] type as a value: its route, its parser and the schema of its answer.
pub struct Endpoint {
    /// Where the question is asked.
    pub route: Route,
    parse: fn(&'static Self, &Params) -> Result<ParsedQuestion, Refusal>,
    schemas: fn() -> Schemas,
}

impl Endpoint {
    /// The endpoint that answers `Q`.
    pub const fn of<Q: Question>() -> Self {
        Self { route: Q::ROUTE, parse: Self::parse_as::<Q>, schemas: schemas::<Q::Answer> }
    }

    /// Validates `params`, and returns the question that they ask.
    ///
    /// Refuses what [`Question::parse`] refuses.
    pub fn ask(&'static self, params: &Params) -> Result<ParsedQuestion, Refusal> {
        catch_panic(|| (self.parse)(self, params))
    }

    /// The schema of its answer, followed by those of the answer's parts.
    pub fn schemas(&self) -> Schemas {
        (self.schemas)()
    }

    fn parse_as<Q: Question>(&'static self, params: &Params) -> Result<ParsedQuestion, Refusal> {
        let question = Q::parse(params)?;
        let key = [self.route.path, "?", question.query().as_str()].concat().into();
        Ok(ParsedQuestion { endpoint: self, key, question: Arc::new(question) })
    }
}

/// The schema of `A`, followed by those of its parts.
pub fn schemas<A: ToSchema>() -> Schemas {
    let mut schemas = vec![(A::name().into_owned(), <A as PartialSchema>::schema())];
    A::schemas(&mut schemas);
    schemas
}

/// A valid question of any endpoint, which is what the engine is given to answer.
#[derive(Clone)]
pub struct ParsedQuestion {
    /// The endpoint that parsed it.
    pub endpoint: &'static Endpoint,
    /// Its path and canonical query. Every way of writing the question gives the same key.
    pub key: Arc<str>,
    question: Arc<dyn ErasedQuestion>,
}

impl ParsedQuestion {
    /// Its canonical query.
    pub fn query(&self) -> &str {
        &self.key[self.endpoint.route.path.len() + 1..]
    }

    /// The work that answers it, and the cost of that work.
    ///
    /// Refuses what [`Question::plan`] refuses.
    pub fn plan(&self) -> Result<Plan<Solution>, Refusal> {
        self.question.plan_work(self.query().to_owned())
    }
}

impl Solvable for ParsedQuestion {
    fn key(&self) -> &Arc<str> {
        &self.key
    }

    fn metric_label(&self) -> &'static str {
        self.endpoint.route.path
    }

    fn plan(&self) -> Result<Plan<Solution>, Refusal> {
        ParsedQuestion::plan(self)
    }

    fn advise(&self, limits: Limits, mut refusal: Refusal) -> Refusal {
        let mut params = Params::new(self.endpoint.route.params);
        if refusal.code == Code::TooCostly && params.add_query(self.query()).is_ok() {
            let was_trivial = self.question.is_trivial();
            let judge = &|params: &Params| match self.endpoint.ask(params) {
                Ok(changed) if was_trivial || !changed.question.is_trivial() => {
                    if changed.plan_within(limits).is_ok() { Verdict::Fits } else { Verdict::TooCostly }
                }
                _ => Verdict::Pointless,
            };
            let advisor = Advisor { params, judge, shrink: &|size| self.question.shrink(size) };
            refusal.detail = format!("{} {}", refusal.detail, advisor.advice());
        }
        refusal
    }
}

/// A [`Question`] without its associated types, so that it can be a trait object.
trait ErasedQuestion: Send + Sync {
    /// Plans the work of solving the question and writing its answer, with `query`, as JSON.
    fn plan_work(&self, query: String) -> Result<Plan<Solution>, Refusal>;
    fn is_trivial(&self) -> bool;
    fn shrink(&self, size: u64) -> Vec<Edit>;
}

impl<Q: Question> ErasedQuestion for Q {
    fn plan_work(&self, query: String) -> Result<Plan<Solution>, Refusal> {
        #[derive(Serialize)]
        struct WithQuery<A> {
            #[serde(flatten)]
            answer: A,
            query: String,
        }

        let plan = catch_panic(|| self.plan())?;
        Ok(Plan::new(plan.cost, move |job| {
            let answer = catch_panic(|| plan.run(job))?;
            job.checkpoint()?;
            let method = Q::method(&answer);
            let json = serde_json::to_vec(&WithQuery { answer, query }).map_err(|_| bug())?;
            Ok(Solution { json, method })
        }))
    }

    fn is_trivial(&self) -> bool {
        Question::is_trivial(self)
    }

    fn shrink(&self, size: u64) -> Vec<Edit> {
        Question::shrink(self, size)
    }
}
