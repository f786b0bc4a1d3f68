//! `/probability/lifetime`: how long the piece lasts.

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    answers::DecimalFraction,
    params::{COLUMN, EXACT, HEIGHT, N, PIECE, Position, ROW, START, WIDTH},
};
use crate::{
    api::{
        Question, Route,
        advice::Edit,
        params::{Params, Query},
    },
    domain::Refusal,
    solver::{
        Halt, Job, Plan,
        probability::{Lifetime, LifetimePlan},
    },
};

/// The question.
pub struct LifetimeQuestion {
    position: Position,
    exact: bool,
}

/// How many moves the piece makes until it falls off, counting that move.
#[derive(Serialize, ToSchema)]
pub struct ProbabilityLifetime {
    /// Their expected number.
    expected_moves: f64,
    /// The variance of their number.
    variance: f64,
    /// The factor by which each move multiplies the probability of survival, in the long run.
    decay_rate: f64,
    /// The expected number exactly, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    exact: Option<DecimalFraction>,
}

impl Question for LifetimeQuestion {
    const ROUTE: Route = Route {
        path: "/probability/lifetime",
        operation: "probability_lifetime",
        summary: "How long until the knight falls off",
        description: "The mean and the variance of the number of moves until the piece leaves the board, and the \
                      rate at which its survival decays. Each is right to a relative 1e-9.",
        params: &[N, HEIGHT, WIDTH, ROW, COLUMN, START, PIECE, EXACT],
        example: "n=8&start=a1&exact=true",
    };

    type Steps = LifetimePlan;
    type Answer = ProbabilityLifetime;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        Ok(Self { position: Position::parse(params)?, exact: params.boolean(&EXACT)? })
    }

    fn query(&self) -> Query {
        self.position.query(None).with_flag(&EXACT, self.exact)
    }

    fn is_trivial(&self) -> bool {
        self.position.is_trivial(None)
    }

    fn shrink(&self, side: u64) -> Vec<Edit> {
        self.position.shrink(side)
    }

    fn plan(&self) -> Result<Plan<LifetimePlan>, Refusal> {
        Ok(LifetimePlan::plan(self.position.walk(), self.exact))
    }

    fn solve(&self, plan: LifetimePlan, job: &Job) -> Result<ProbabilityLifetime, Halt> {
        let (Lifetime { mean, variance, decay_rate }, fraction) = plan.run(job)?;
        let exact = fraction.map(|fraction| DecimalFraction::written(&fraction, job)).transpose()?;
        Ok(ProbabilityLifetime { expected_moves: mean, variance, decay_rate, exact })
    }
}
