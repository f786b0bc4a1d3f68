//! `/probability/arrival`: how long a piece that makes only legal moves takes to reach a square.

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    answers::DecimalFraction,
    params::{BLOCKED, COLUMN, EXACT, HEIGHT, N, PIECE, ROW, START, STAY, TARGET, WIDTH},
    position::{Position, Takes},
};
use crate::{
    api::{
        Question, Route,
        advice::Edit,
        params::{Param, Params, Query},
    },
    domain::Refusal,
    solver::{
        Plan,
        probability::{HittingTime, plans},
    },
};

const GOAL: Param =
    Param { description: "The square to reach, written as for `start`. The start, if left out.", ..TARGET };

/// The question.
pub struct ArrivalQuestion {
    position: Position,
    exact: bool,
}

/// How many legal moves the piece makes until it first stands on the target.
#[derive(Serialize, ToSchema)]
pub struct ProbabilityArrival {
    /// Their expected number. Null if it never gets there.
    #[schema(required)]
    expected_moves: Option<f64>,
    /// The same exactly, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<DecimalFraction>)]
    #[expect(clippy::option_option, reason = "absent and null are different answers")]
    exact: Option<Option<DecimalFraction>>,
}

impl Question for ArrivalQuestion {
    const ROUTE: Route = Route {
        path: "/probability/arrival",
        operation: "probability_arrival",
        summary: "How long until the knight reaches a square",
        description: "Here the piece never leaves the board: it draws evenly from its legal moves. This is the \
                      expected number of moves, at least one, until it first stands on `target`, to a relative 1e-9.",
        params: &[N, HEIGHT, WIDTH, ROW, COLUMN, START, PIECE, BLOCKED, STAY, GOAL, EXACT],
        example: "n=8&start=a1&target=h8",
    };

    type Answer = ProbabilityArrival;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        let mut position = Position::parse(params, Takes { sliders: true, endless: false })?;
        position.target.take_if(|target| *target == position.start);
        Ok(Self { position, exact: params.boolean(&EXACT)? })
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

    fn plan(&self) -> Result<Plan<ProbabilityArrival>, Refusal> {
        let exact = self.exact;
        Ok(plans::arrival(self.position.walk(), exact)?.then(move |time, job| {
            let written = || match &time {
                HittingTime::Exact(fraction) => DecimalFraction::written(fraction, job).map(Some),
                HittingTime::Never | HittingTime::Rounded(_) => Ok(None),
            };
            Ok(ProbabilityArrival { expected_moves: time.to_f64(), exact: exact.then(written).transpose()? })
        }))
    }
}
