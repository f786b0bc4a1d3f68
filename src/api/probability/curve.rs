//! `/probability/curve`: the probability at many numbers of moves.

use serde::Serialize;
use strum::VariantNames;
use utoipa::ToSchema;

use super::{
    answers::doubles_cost,
    params::{LEGAL, moves_up_to, walk_and},
    position::{Position, Takes},
    spacing::Spacing,
};
use crate::{
    api::{
        AnswerLayout, Question, Route,
        advice::Edit,
        params::{Param, ParamType, Params, Query},
    },
    domain::Refusal,
    solver::{
        Plan,
        probability::{Scaled, plans},
    },
};

/// Every point's `k` must be exact as a JSON number.
const K: Param = moves_up_to(1_000_000_000_000_000);

const K_MIN: Param = Param::new(
    "k_min",
    K.kind,
    "The moves at the first point, from 0 to `k`. It leaves out early points at which a far target is too \
     unlikely to be found within the limits.",
)
.default("0");

const POINTS: Param = Param::new(
    "points",
    ParamType::Integer { min: 2, max: 10_001 },
    "How many points to spread from `k_min` to `k` moves. There are fewer if there is no room for so many.",
)
.default("101")
.drives_cost();

const SPACING: Param = Param::new(
    "spacing",
    ParamType::Keyword(Spacing::VARIANTS),
    "How to spread the points: `linear` takes equal steps, and `log` takes equal ratios, from 1 at the least.",
)
.default("linear");

/// The question.
pub struct Curve {
    position: Position,
    first: u64,
    moves: u64,
    points: u64,
    spacing: Spacing,
}

/// The probability against the number of moves.
#[derive(Serialize, ToSchema)]
pub struct ProbabilityCurve {
    /// In ascending order of `k`.
    points: Vec<CurvePoint>,
}

/// The probability after one number of moves.
#[derive(Serialize, ToSchema)]
pub struct CurvePoint {
    /// The number of moves.
    k: u64,
    /// From 0 to 1. It is 0 too where it is below the smallest double.
    probability: f64,
    /// Its logarithm to base 10. Null if, and only if, the event is impossible.
    #[schema(required)]
    log10: Option<f64>,
}

impl Question for Curve {
    const ROUTE: Route = Route {
        path: "/probability/curve",
        operation: "probability_curve",
        summary: "The probability for every number of moves up to k",
        description: "What `/probability` answers at numbers of moves that are spread up to `k`, for little \
                      more work than the last alone.",
        params: walk_and![K; LEGAL, K_MIN, POINTS, SPACING],
        example: "n=8&k=6&start=a1&points=4",
    };

    const LAYOUT: AnswerLayout = AnswerLayout::Records("points");

    type Answer = ProbabilityCurve;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        let position = Position::parse(params, Takes { sliders: params.boolean(&LEGAL)?, endless: true })?;
        let (moves, first) = (params.integer(&K)?, params.integer(&K_MIN)?);
        if first > moves {
            let detail =
                format!("`k_min` is {first}, which is more than `k`. Send an integer from 0 to {moves}.");
            return Err(Refusal::invalid(K_MIN.name, detail));
        }
        Ok(Self {
            position,
            first,
            moves,
            points: params.integer(&POINTS)?,
            spacing: params.keyword(&SPACING)?.unwrap_or_default(),
        })
    }

    fn query(&self) -> Query {
        let query = self.position.query(Some(self.moves)).with(&K_MIN, self.first);
        query.with(&POINTS, self.points).with(&SPACING, self.spacing)
    }

    fn is_trivial(&self) -> bool {
        self.position.is_trivial(Some(self.moves))
    }

    fn shrink(&self, side: u64) -> Vec<Edit> {
        self.position.shrink(side)
    }

    fn plan(&self) -> Result<Plan<ProbabilityCurve>, Refusal> {
        let moves = self.spacing.moves(self.first, self.moves, self.points);
        let plan = plans::survival(self.position.walk(), &moves, None);
        Ok(plan.plus(doubles_cost(3.0 * moves.len() as f64)).map(|(probabilities, _)| {
            let point = |(k, p): (u64, Scaled)| CurvePoint { k, probability: p.to_f64(), log10: p.log10() };
            ProbabilityCurve { points: moves.into_iter().zip(probabilities).map(point).collect() }
        }))
    }
}
