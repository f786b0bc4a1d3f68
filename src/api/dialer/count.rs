//! `/dialer`: how many numbers of one length there are.

use serde::Serialize;
use strum::VariantNames;
use utoipa::ToSchema;

use super::{
    params::{self, Length, and_dialing},
    trivial::has_no_number,
};
use crate::{
    api::{
        AnswerLayout, Question, Route,
        counts::{EXACT, MODULUS, notation, with_notation},
        params::{Param, ParamType, Params, Query},
    },
    domain::Refusal,
    solver::{
        Plan,
        dialer::{
            DialerMethod, GroupBy,
            count::{self, Count, CountResult},
        },
    },
};

const LENGTH: Length = Length::up_to(1_000_000_000_000_000_000);

const UP_TO: Param =
    Param::new("up_to", ParamType::Boolean, "Add up the counts of every length from 1 to `n`.");

const BY: Param = Param::new(
    "by",
    ParamType::Keyword(GroupBy::VARIANTS),
    "Also give the count for each key that a number may `start` with, or `end` with.",
);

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
    /// With `by`, the count for each key that `start` or `end` allows, in ASCII order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    keys: Vec<DialerKeyCount>,
    /// The algorithm that ran.
    method: &'static str,
}

/// How many numbers start with one key, or end with it.
#[derive(Serialize, ToSchema)]
pub struct DialerKeyCount {
    /// The key.
    #[schema(value_type = String)]
    key: char,
    /// The count, modulo `modulus`.
    count: u64,
    /// The whole count in decimal, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    exact: Option<String>,
}

impl Question for Count {
    const ROUTE: Route = Route {
        path: "/dialer",
        operation: "dialer",
        summary: "How many numbers a knight can dial",
        description: "A piece starts on a key and presses it, then hops from key to key and presses each. This \
                      counts the different numbers of `n` keys that it can dial, those that begin with 0 included.",
        params: and_dialing![LENGTH.n, LENGTH.hops, MODULUS, EXACT, UP_TO, BY, METHOD],
        example: "n=52",
    };

    const LAYOUT: AnswerLayout = AnswerLayout::Records("keys");

    type Answer = DialerCount;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        Ok(Self {
            length: LENGTH.parse(params)?,
            notation: notation(params)?,
            up_to: params.boolean(&UP_TO)?,
            by: params.keyword(&BY)?,
            dialing: params::dialing(params)?,
            method: params.keyword(&METHOD)?,
        })
    }

    fn query(&self) -> Query {
        let query = with_notation(LENGTH.query(self.length), self.notation);
        let query = query.with_flag(&UP_TO, self.up_to).with_some(&BY, self.by);
        params::with_dialing(query, &self.dialing).with_some(&METHOD, self.method)
    }

    fn is_trivial(&self) -> bool {
        !self.up_to && has_no_number(&self.dialing, self.length)
    }

    fn plan(&self) -> Result<Plan<DialerCount>, Refusal> {
        let modulus = self.notation.modulus.get();
        Ok(count::plan(self)?.map(move |CountResult { total, keys, method }| {
            let keys = keys.into_iter().map(|(key, count)| DialerKeyCount {
                key: key.label(),
                count: count.residue,
                exact: count.exact,
            });
            DialerCount {
                count: total.residue,
                modulus,
                exact: total.exact,
                keys: keys.collect(),
                method: method.into(),
            }
        }))
    }

    fn method(answer: &DialerCount) -> &'static str {
        answer.method
    }
}
