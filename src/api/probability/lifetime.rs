//! `/probability/lifetime`: how long the piece lasts.

use std::f64::consts::LOG10_E;

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    answers::DecimalFraction,
    params::{BLOCKED, COLUMN, EXACT, HEIGHT, N, PIECE, ROW, START, STAY, WIDTH},
    position::{Position, Takes},
};
use crate::{
    api::{
        Question, Route,
        advice::Edit,
        params::{Param, ParamType, Params, Query},
    },
    domain::Refusal,
    solver::{
        Plan,
        probability::{Lifetime, plans},
    },
};

const PERCENTILE: Param = Param::new(
    "percentile",
    ParamType::Integer { min: 1, max: 99 },
    "Adds the number of moves by which the piece has fallen off in this percentage of its walks.",
);

/// The question.
pub struct LifetimeQuestion {
    position: Position,
    exact: bool,
    percentile: Option<u64>,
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
    /// Its logarithm to base 10, which keeps its digits where the rate rounds to 1. Null where the rate is 0.
    #[schema(required)]
    log10_decay_rate: Option<f64>,
    /// The least number of moves by which `percentile` per cent of the walks have fallen off, if that was
    /// asked for. It is a whole number: exact below 10^6, and beyond that within 1, or a relative 1e-7.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    percentile_moves: Option<f64>,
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
        params: &[N, HEIGHT, WIDTH, ROW, COLUMN, START, PIECE, BLOCKED, STAY, EXACT, PERCENTILE],
        example: "n=8&start=a1",
    };

    type Answer = ProbabilityLifetime;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        Ok(Self {
            position: Position::parse(params, Takes::default())?,
            exact: params.boolean(&EXACT)?,
            percentile: params.optional_integer(&PERCENTILE)?,
        })
    }

    fn query(&self) -> Query {
        self.position.query(None).with_flag(&EXACT, self.exact).with_some(&PERCENTILE, self.percentile)
    }

    fn is_trivial(&self) -> bool {
        self.position.is_trivial(None)
    }

    fn shrink(&self, side: u64) -> Vec<Edit> {
        self.position.shrink(side)
    }

    fn plan(&self) -> Result<Plan<ProbabilityLifetime>, Refusal> {
        let percentile = self.percentile.map(|share| plans::percentile(self.position.walk(), share));
        let plan = plans::lifetime(self.position.walk(), self.exact)?.zip_some(percentile);
        Ok(plan.then(|((lifetime, fraction), percentile), job| {
            let Lifetime { mean, variance, decay_rate, log_decay_rate } = lifetime;
            Ok(ProbabilityLifetime {
                expected_moves: mean,
                variance,
                decay_rate,
                log10_decay_rate: (decay_rate > 0.0).then_some(log_decay_rate * LOG10_E),
                percentile_moves: percentile.map(|moves| moves as f64),
                exact: fraction.map(|fraction| DecimalFraction::written(&fraction, job)).transpose()?,
            })
        }))
    }
}
