//! Questions with their types erased, so that lists, batches and the engine can treat them alike.

use std::sync::Arc;

use serde::Serialize;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

use super::{
    advice::{self, Advisor, Candidate, Original},
    layout::AnswerLayout,
    params::Params,
    question::{Question, Route},
};
use crate::{
    domain::Refusal,
    engine::{Advice, Limits, Origin, Solution, Solvable, bug, catch_panic},
    solver::{Cost, Plan},
};

/// OpenAPI schemas, each with its name.
pub type Schemas = Vec<(String, RefOr<Schema>)>;

/// A [`Question`] type as a value: its route, its parser and the schema of its answer.
pub struct Endpoint {
    /// Where the question is asked.
    pub route: Route,
    /// How its answer becomes rows.
    pub layout: AnswerLayout,
    parse: fn(&Params) -> Result<Arc<dyn Solvable>, Refusal>,
    schemas: fn() -> Schemas,
}

impl Endpoint {
    /// The endpoint that answers `Q`.
    pub const fn of<Q: Question>() -> Self {
        Self { route: Q::ROUTE, layout: Q::LAYOUT, parse: parse::<Q>, schemas: schemas::<Q::Answer> }
    }

    /// Validates `params`, and returns the question that they ask.
    ///
    /// Refuses a range, and what [`Question::parse`] refuses.
    pub fn ask(&self, params: &Params) -> Result<Arc<dyn Solvable>, Refusal> {
        params.refuse_ranges(self.route.path)?;
        catch_panic(|| (self.parse)(params))
    }

    /// The schema of its answer, followed by those of the answer's parts.
    pub fn schemas(&self) -> Schemas {
        (self.schemas)()
    }
}

fn parse<Q: Question>(params: &Params) -> Result<Arc<dyn Solvable>, Refusal> {
    Ok(Arc::new(Keyed::<Q>::parse(params)?))
}

/// The schema of `A`, followed by those of its parts.
pub fn schemas<A: ToSchema>() -> Schemas {
    let mut schemas = vec![(A::name().into_owned(), <A as PartialSchema>::schema())];
    A::schemas(&mut schemas);
    schemas
}

/// A [`Question`] with its key, which is all that it needs to be [`Solvable`].
struct Keyed<Q> {
    key: Arc<str>,
    question: Q,
}

impl<Q: Question> Keyed<Q> {
    fn parse(params: &Params) -> Result<Self, Refusal> {
        let question = Q::parse(params)?;
        let key = [Q::ROUTE.path, "?", question.query().as_str()].concat().into();
        Ok(Self { key, question })
    }
}

impl<Q: Question> Solvable for Keyed<Q> {
    fn key(&self) -> &Arc<str> {
        &self.key
    }

    fn path(&self) -> &'static str {
        Q::ROUTE.path
    }

    fn plan(&self) -> Result<Plan<Solution>, Refusal> {
        #[derive(Serialize)]
        struct WithQuery<'a, A> {
            #[serde(flatten)]
            answer: A,
            query: &'a str,
        }

        let key = Arc::clone(&self.key);
        // The answer repeats the query, which may list thousands of squares.
        let query_cost = Cost { nanos: 2.0, bytes: 3.0, answer_bytes: 1.0 } * key.len() as f64;
        Ok(catch_panic(|| self.question.plan())?.plus(query_cost).then(move |answer, job| {
            job.checkpoint()?;
            let (method, query) = (Q::method(&answer), &key[Q::ROUTE.path.len() + 1..]);
            let json = serde_json::to_vec(&WithQuery { answer, query }).map_err(|_| bug())?;
            Ok(Solution { json, method })
        }))
    }

    fn advise(self: Arc<Self>, refusal: Refusal, origin: Origin, limits: Limits) -> Plan<Advice> {
        Plan::new(advice::STEP_COST, move |job| {
            let mut params = Params::new(Q::ROUTE.params);
            params.add_query(self.query())?;
            let (query, is_trivial) = (self.query().to_owned(), self.question.is_trivial());
            let shrink = Box::new(move |size| self.question.shrink(size));
            let original = Original { params, query, is_trivial, shrink };
            Advisor::new(original, candidate::<Q>, refusal, origin, limits).search(job)
        })
    }
}

fn candidate<Q: Question>(params: &Params) -> Option<Candidate> {
    let keyed = Keyed::<Q>::parse(params).ok()?;
    Some(Candidate {
        query: keyed.query().to_owned(),
        is_trivial: keyed.question.is_trivial(),
        plan: keyed.plan(),
    })
}
