//! `/probability`: how likely the piece is to be on the board, or on one square, after k moves.

use serde::Serialize;
use strum::VariantNames;
use utoipa::ToSchema;

use super::{
    answers::DecimalFraction,
    params::{COLUMN, EXACT, HEIGHT, K, LEGAL, N, PIECE, Position, ROW, START, TARGET, WIDTH},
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
        probability::{ExactCount, ExactPlan, LegalExactPlan, Method, SurvivalPlan},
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

/// The plan: in doubles, or in whole numbers.
pub enum SurvivalSteps {
    Rounded(SurvivalPlan),
    Exact(ExactPlan),
    LegalExact(Box<LegalExactPlan>),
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
        params: &[N, HEIGHT, WIDTH, K, ROW, COLUMN, START, PIECE, TARGET, LEGAL, EXACT, METHOD],
        example: "n=3&k=2&row=0&column=0&exact=true",
    };

    type Steps = SurvivalSteps;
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

    fn is_trivial(&self) -> bool {
        self.position.is_trivial(Some(self.moves))
    }

    fn shrink(&self, side: u64) -> Vec<Edit> {
        self.position.shrink(side)
    }

    fn plan(&self) -> Result<Plan<SurvivalSteps>, Refusal> {
        let (walk, legal) = (self.position.walk(), self.position.legal);
        if let Some(method) = self.method.filter(|method| legal && !method.takes_legal()) {
            let detail =
                format!("`{method}` cannot make only legal moves. Leave out `method`, or send `stencil`.");
            return Err(Refusal::unsupported(METHOD.name, detail));
        }
        if !self.exact && self.method != Some(Method::Recurrence) {
            return Ok(SurvivalPlan::plan(walk, &[self.moves], self.method).map(SurvivalSteps::Rounded));
        }
        let plan = if legal {
            LegalExactPlan::plan(walk, self.moves, self.exact, self.method)
                .map(|plan| plan.map(Box::new).map(SurvivalSteps::LegalExact))
        } else {
            ExactPlan::plan(walk, self.moves, self.exact, self.method)
                .map(|plan| plan.map(SurvivalSteps::Exact))
        };
        plan.ok_or_else(|| {
            let method = self.method.map_or("auto", <&str>::from);
            let detail = format!(
                "`{method}` works in doubles, so it cannot give `exact`. Leave out `method`, or send `recurrence`."
            );
            Refusal::unsupported(METHOD.name, detail)
        })
    }

    fn solve(&self, steps: SurvivalSteps, job: &Job) -> Result<ProbabilityAnswer, Halt> {
        let counted = |count: ExactCount| -> Result<_, Halt> {
            let written = self.exact.then(|| ExactProbability::written(&count, job)).transpose()?;
            Ok((count.probability, written, Method::Recurrence))
        };
        let (probability, exact, method) = match steps {
            SurvivalSteps::Rounded(plan) => {
                let (probabilities, method) = plan.run(job)?;
                (probabilities[0], None, method)
            }
            SurvivalSteps::Exact(plan) => counted(plan.run(job)?)?,
            SurvivalSteps::LegalExact(plan) => counted(plan.run(job)?)?,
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
