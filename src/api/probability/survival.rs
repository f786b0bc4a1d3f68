//! `/probability`: how likely the piece is to be on the board, or on one square, after k moves.

use serde::Serialize;
use strum::VariantNames;
use utoipa::ToSchema;

use super::{
    answers::DecimalFraction,
    params::{EXACT, K, LEGAL, walk_and},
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
        Halt, Job, Plan, big,
        probability::{ExactCount, Method, Scaled, plans},
    },
};

const METHOD: Param = Param::new(
    "method",
    ParamType::Keyword(Method::VARIANTS),
    "Forces an algorithm. `forward`, `backward`, `backward_last` and `matrix_power` are the classic ones, \
     `stencil` is the tuned sweep, `lanczos` is for a large `k`, `spectral` is for a large board too, and \
     `recurrence` counts in whole numbers.",
)
.default("auto");

/// The question.
pub struct Survival {
    position: Position,
    moves: u64,
    exact: bool,
    method: Option<Method>,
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

impl ProbabilityAnswer {
    fn new(probability: Scaled, method: Method) -> Self {
        Self {
            probability: probability.to_f64(),
            log10: probability.log10(),
            exact: None,
            method: method.into(),
        }
    }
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

impl ExactProbability {
    fn written(count: &ExactCount, job: &Job) -> Result<Self, Halt> {
        let DecimalFraction { numerator, denominator } = DecimalFraction::written(&count.fraction, job)?;
        Ok(Self { numerator, denominator, walks: big::decimal(&count.walks, job)? })
    }
}

impl Question for Survival {
    const ROUTE: Route = Route {
        path: "/probability",
        operation: "probability",
        summary: "How likely a knight is to stay on the board",
        description: "A piece makes `k` moves, each drawn evenly from all its leaps, even those that leave the \
                      board. Once it has left, it does not come back. This is the probability that it is still \
                      on the board or, given `target`, on that square.",
        params: walk_and![K; LEGAL, EXACT, METHOD],
        example: "n=3&k=2&row=0&column=0",
    };

    type Answer = ProbabilityAnswer;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        Ok(Self {
            position: Position::parse(params, Takes { sliders: params.boolean(&LEGAL)?, endless: true })?,
            moves: params.integer(&K)?,
            exact: params.boolean(&EXACT)?,
            method: params.keyword(&METHOD)?,
        })
    }

    fn query(&self) -> Query {
        self.position.query(Some(self.moves)).with_flag(&EXACT, self.exact).with_some(&METHOD, self.method)
    }

    fn is_trivial(&self) -> bool {
        self.position.is_trivial(Some(self.moves))
    }

    fn shrink(&self, side: u64) -> Vec<Edit> {
        self.position.shrink(side)
    }

    fn plan(&self) -> Result<Plan<ProbabilityAnswer>, Refusal> {
        let &Self { moves, exact, method, .. } = self;
        let (walk, legal) = (self.position.walk(), self.position.legal);
        if let Some(method) = method.filter(|method| legal && !method.takes_legal()) {
            let detail =
                format!("`{method}` cannot make only legal moves. Leave out `method`, or send `stencil`.");
            return Err(Refusal::unsupported(METHOD.name, detail));
        }
        match (method, exact) {
            (Some(Method::Recurrence), _) | (None, true) => {
                Ok(plans::exact(walk, moves, exact).then(move |count, job| {
                    let exact = exact.then(|| ExactProbability::written(&count, job)).transpose()?;
                    Ok(ProbabilityAnswer {
                        exact,
                        ..ProbabilityAnswer::new(count.probability, Method::Recurrence)
                    })
                }))
            }
            (_, false) => {
                let plan = plans::survival(walk, &[moves], method);
                Ok(plan.map(|(probabilities, ran)| ProbabilityAnswer::new(probabilities[0], ran)))
            }
            (Some(method), true) => {
                let detail = format!(
                    "`{method}` works in doubles, so it cannot give `exact`. Leave out `method`, or send `recurrence`."
                );
                Err(Refusal::unsupported(METHOD.name, detail))
            }
        }
    }

    fn method(answer: &ProbabilityAnswer) -> &'static str {
        answer.method
    }
}
