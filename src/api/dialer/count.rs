//! `/dialer`: how many numbers of one length there are.

use serde::Serialize;
use strum::VariantNames;
use utoipa::ToSchema;

use super::params::{self, AT_MOST, END, EXACT, KEYPAD, Length, MODULUS, PIECE, START, STAY};
use crate::{
    api::{
        Question, Route,
        params::{Param, ParamType, Params, Query},
    },
    domain::Refusal,
    solver::{
        Halt, Job, Plan,
        dialer::{
            DialerMethod,
            planner::{self, Count, CountPlan, CountResult},
        },
    },
};

const LENGTH: Length = Length::up_to(1_000_000_000_000_000_000);

const METHOD: Param = Param::new(
    "method",
    ParamType::Keyword(DialerMethod::VARIANTS),
    "Forces an algorithm: `recursion` takes exponential time, `memo` and `bottom_up` linear, and \
     `recurrence` logarithmic.",
)
.default("auto");

/// How many numbers can be dialed.
#[derive(Serialize, ToSchema)]
pub struct DialerCount {
    /// The count, modulo `modulus`.
    count: u64,
    /// The number by which the count is reduced.
    modulus: u64,
    /// The whole count in decimal, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    exact: Option<String>,
    /// The algorithm that ran.
    method: &'static str,
}

impl Question for Count {
    const ROUTE: Route = Route {
        path: "/dialer",
        operation: "dialer",
        summary: "How many numbers a knight can dial",
        description: "A piece starts on a key and presses it, then hops from key to key and presses each. This \
                      counts the different numbers of `n` keys that it can dial, those that begin with 0 included.",
        params: &[LENGTH.n, LENGTH.hops, MODULUS, EXACT, START, END, PIECE, STAY, KEYPAD, AT_MOST, METHOD],
        example: "n=52&exact=true",
    };

    type Steps = CountPlan;
    type Answer = DialerCount;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        Ok(Self {
            length: LENGTH.parse(params)?,
            modulus: params::modulus(params)?,
            exact: params.boolean(&EXACT)?,
            dialing: params::dialing(params)?,
            method: params.keyword(&METHOD)?,
        })
    }

    fn query(&self) -> Query {
        let query =
            LENGTH.query(self.length).with(&MODULUS, self.modulus.get()).with_flag(&EXACT, self.exact);
        params::with_dialing(query, &self.dialing).with_some(&METHOD, self.method)
    }

    fn plan(&self) -> Result<Plan<CountPlan>, Refusal> {
        planner::plan(self)
    }

    fn solve(&self, steps: CountPlan, job: &Job) -> Result<DialerCount, Halt> {
        let CountResult { residue, exact, method } = planner::run(self, &steps, job)?;
        Ok(DialerCount { count: residue, modulus: self.modulus.get(), exact, method: method.into() })
    }

    fn method(answer: &DialerCount) -> &'static str {
        answer.method
    }
}
