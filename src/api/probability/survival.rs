//! `/probability`: how likely the piece is to be on the board, or on one square, after k moves.

use serde::Serialize;
use strum::VariantNames;
use utoipa::ToSchema;

use super::{
    answers::Fraction,
    params::{COLUMN, EXACT, HEIGHT, K, N, PIECE, Position, ROW, START, TARGET, WIDTH},
};
use crate::{
    api::{
        Question, Route,
        params::{Param, ParamType, Params, Query},
    },
    domain::Refusal,
    solver::{
        Halt, Job, Plan, big,
        probability::{Itinerary, Method, exact::Census},
        simd::Isa,
    },
};

const METHOD: Param = Param::new(
    "method",
    ParamType::Keyword(Method::VARIANTS),
    "Forces an algorithm. `forward`, `backward`, `backward_last` and `matrix_power` are the classic ones, \
     `stencil` is the tuned sweep, `lanczos` is for a large `k`, and `recurrence` counts in whole numbers.",
)
.default("auto");

/// The question.
pub struct Survival {
    position: Position,
    moves: u64,
    exact: bool,
    method: Option<Method>,
}

/// How it is to be answered.
#[expect(clippy::large_enum_variant, reason = "the large one is the common one, and a box would slow it")]
pub enum Steps {
    Rounded(Itinerary),
    Exact(Census),
}

/// How likely the piece is to survive.
#[derive(Serialize, ToSchema)]
#[schema(as = Probability)]
pub struct ProbabilityAnswer {
    /// From 0 to 1. It is 0 too where it is below the smallest double.
    probability: f64,
    /// Its logarithm to base 10, which never underflows. Null if, and only if, the event is impossible.
    #[schema(required)]
    log10: Option<f64>,
    /// The exact answer, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    exact: Option<ExactProbability>,
    /// The algorithm that ran.
    method: &'static str,
}

/// A probability as a fraction in lowest terms, in decimal.
#[derive(Serialize, ToSchema)]
pub struct ExactProbability {
    /// The number above the line.
    numerator: String,
    /// The number below the line.
    denominator: String,
    /// How many sequences of moves qualify.
    walks: String,
}

impl Question for Survival {
    const ROUTE: Route = Route {
        path: "/probability",
        operation: "probability",
        summary: "How likely a knight is to stay on the board",
        description: "A piece makes `k` moves, each drawn evenly from all its leaps, even those that leave the \
                      board. Once it has left, it does not come back. This is the probability that it is still \
                      on the board or, given `target`, on that square.",
        params: &[N, HEIGHT, WIDTH, K, ROW, COLUMN, START, PIECE, TARGET, EXACT, METHOD],
        example: "n=3&k=2&row=0&column=0&exact=true",
    };

    type Steps = Steps;
    type Answer = ProbabilityAnswer;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        Ok(Self {
            position: Position::parse(params)?,
            moves: params.integer(&K)?,
            exact: params.boolean(&EXACT)?,
            method: params.keyword(&METHOD)?,
        })
    }

    fn query(&self) -> Query {
        self.position.query(Some(self.moves)).with_flag(&EXACT, self.exact).with_some(&METHOD, self.method)
    }

    fn plan(&self) -> Result<Plan<Steps>, Refusal> {
        let walk = self.position.walk();
        match (self.method, self.exact) {
            (Some(Method::Recurrence), _) | (None, true) => {
                Ok(Census::plan(walk, self.moves, self.exact).map(Steps::Exact))
            }
            (method, false) => Ok(Itinerary::plan(walk, &[self.moves], method).map(Steps::Rounded)),
            (Some(method), true) => Err(Refusal::unsupported(
                METHOD.name,
                format!(
                    "`{method}` works in doubles, so it cannot give `exact`. Leave out `method`, or send `recurrence`."
                ),
            )),
        }
    }

    fn solve(&self, steps: Steps, job: &Job) -> Result<ProbabilityAnswer, Halt> {
        let (probability, exact, method) = match steps {
            Steps::Rounded(itinerary) => {
                let (probabilities, method) = itinerary.run(Isa::best(), job)?;
                (probabilities[0], None, method)
            }
            Steps::Exact(census) => {
                let tally = census.run(job)?;
                let written = || -> Result<_, Halt> {
                    let Fraction { numerator, denominator } = Fraction::written(&tally.fraction, job)?;
                    Ok(ExactProbability { numerator, denominator, walks: big::decimal(&tally.walks, job)? })
                };
                (tally.probability, self.exact.then(written).transpose()?, Method::Recurrence)
            }
        };
        Ok(ProbabilityAnswer {
            probability: probability.to_f64(),
            log10: probability.log10(),
            exact,
            method: method.into(),
        })
    }

    fn method(answer: &ProbabilityAnswer) -> &'static str {
        answer.method
    }
}
