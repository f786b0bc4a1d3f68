//! `/dialer/numbers`: which numbers of one length there are.

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    params::{self, Length, and_dialing},
    trivial::has_no_number,
};
use crate::{
    api::{
        AnswerLayout, Question, Route,
        advice::Edit,
        params::{Param, ParamType, Params, Query},
    },
    domain::{Code, Refusal},
    solver::{
        Plan,
        dialer::numbers::{self, Numbers, Selection},
    },
};

/// The most keys in a listed number.
pub const LONGEST: u16 = 1000;

const LENGTH: Length = Length::up_to(LONGEST as u64);

const LIMIT: Param =
    Param::new("limit", ParamType::Integer { min: 1, max: 10_000 }, "The most numbers to list.")
        .default("100")
        .drives_cost();

const OFFSET: Param = Param::new(
    "offset",
    ParamType::Natural,
    "How many numbers to pass over. A late page is as quick as the first.",
)
.default("0");

const SAMPLE: Param = Param::new(
    "sample",
    ParamType::Boolean,
    "Draw `limit` numbers at random, with replacement, instead of a page.",
);

const SEED: Param = Param::new(
    "seed",
    ParamType::Integer { min: 0, max: 1 << 53 },
    "With `sample`: the same seed gives the same draws.",
)
.default("0");

/// Some of the numbers that can be dialed.
#[derive(Serialize, ToSchema)]
pub struct DialerNumbers {
    /// A page in ASCII order, or a sample in the order of its draws.
    numbers: Vec<String>,
    /// How many numbers there are in all, in decimal.
    total: String,
    /// The `offset` of the next page, in decimal. Null after the last page, and for a sample.
    #[schema(required)]
    next_offset: Option<String>,
}

impl Question for Numbers {
    const ROUTE: Route = Route {
        path: "/dialer/numbers",
        operation: "dialer_numbers",
        summary: "Which numbers a knight can dial",
        description: "Lists the numbers that `/dialer` counts, a page at a time, or draws some of them so that \
                      each is equally likely.",
        params: and_dialing![LENGTH.n, LENGTH.hops, LIMIT, OFFSET, SAMPLE, SEED],
        example: "n=3&start=6",
    };

    const LAYOUT: AnswerLayout = AnswerLayout::Page { list: "numbers", column: "number" };

    type Answer = DialerNumbers;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        Ok(Self {
            length: LENGTH.parse(params)?,
            limit: params.integer(&LIMIT)?,
            selection: selection(params)?,
            dialing: params::dialing(params)?,
        })
    }

    fn query(&self) -> Query {
        let query = LENGTH.query(self.length).with(&LIMIT, self.limit);
        let query = match &self.selection {
            Selection::Page { offset } => query.with(&OFFSET, offset),
            Selection::Sample { seed } => query.with_flag(&SAMPLE, true).with(&SEED, seed),
        };
        params::with_dialing(query, &self.dialing)
    }

    fn is_trivial(&self) -> bool {
        has_no_number(&self.dialing, self.length)
    }

    /// Shorter numbers are fewer, so the same offset could lie past their end.
    fn shrink(&self, length: u64) -> Vec<Edit> {
        vec![(LENGTH.n, Some(length.min(self.length).to_string())), (OFFSET, None)]
    }

    fn plan(&self) -> Result<Plan<DialerNumbers>, Refusal> {
        Ok(numbers::plan(self).map(|list| DialerNumbers {
            numbers: list.numbers,
            total: list.total.to_string(),
            next_offset: list.next_offset.map(|offset| offset.to_string()),
        }))
    }
}

fn selection(params: &Params) -> Result<Selection, Refusal> {
    match (params.boolean(&SAMPLE)?, params.natural(&OFFSET)?, params.optional_integer(&SEED)?) {
        (true, None, seed) => Ok(Selection::Sample { seed: seed.unwrap_or(0) }),
        (false, offset, None) => Ok(Selection::Page { offset: offset.unwrap_or_default() }),
        (true, Some(_), _) => Err(SAMPLE.conflicts_with(&OFFSET, "a sample has no pages")),
        (false, _, Some(_)) => {
            let detail = "`seed` decides the draws of a sample. Send `sample=true` with it, or leave it out.";
            Err(Refusal::new(Code::ConflictingParameters, detail).on(SEED.name))
        }
    }
}
