//! `/dialer/check`: whether one number can be dialed, and where it stands in the list.

use serde::Serialize;
use utoipa::ToSchema;

use super::params::{self, and_dialing};
use crate::{
    api::{
        Question, Route,
        params::{Param, ParamType, Params, Query},
    },
    domain::{
        Refusal,
        keypad::{Key, Keys},
        quote,
    },
    solver::{
        Plan,
        dialer::check::{self, Check},
    },
};

/// The most keys in a number, which is also the most that `/dialer/numbers` lists.
const LONGEST: usize = super::numbers::LONGEST as usize;

const NUMBER: Param =
    Param::new("number", ParamType::Text, "The number to check: 1 to 1000 keys, with nothing between them.")
        .example("6040434")
        .required();

/// Whether a number can be dialed.
#[derive(Serialize, ToSchema)]
pub struct DialerCheck {
    /// Whether it can be dialed.
    dialable: bool,
    /// The `offset` at which `/dialer/numbers` lists it, in decimal. Null if it cannot be dialed.
    #[schema(required)]
    offset: Option<String>,
    /// A sentence for people on the first key that breaks a rule. Null if it can be dialed.
    #[schema(required)]
    reason: Option<String>,
}

impl Question for Check {
    const ROUTE: Route = Route {
        path: "/dialer/check",
        operation: "dialer_check",
        summary: "Whether a knight can dial a number",
        description: "Says where `number` stands among all the numbers of its length that can be dialed, or else \
                      which of its keys is the first to break a rule.",
        params: and_dialing![NUMBER],
        example: "number=6040434",
    };

    type Answer = DialerCheck;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        let dialing = params::dialing(params)?;
        let number = params.one(&NUMBER, |text| read_number(text, dialing.hops.keys()))?;
        Ok(Self { number: number.ok_or_else(|| NUMBER.missing())?, dialing })
    }

    fn query(&self) -> Query {
        let number: String = self.number.iter().map(|key| key.label()).collect();
        params::with_dialing(Query::default().with(&NUMBER, number), &self.dialing)
    }

    fn plan(&self) -> Result<Plan<DialerCheck>, Refusal> {
        Ok(check::plan(self).map(|rank| DialerCheck {
            dialable: rank.is_ok(),
            offset: rank.as_ref().ok().map(ToString::to_string),
            reason: rank.err(),
        }))
    }
}

/// Reads a number on a keypad with those keys.
fn read_number(text: &str, keys: Keys) -> Result<Vec<Key>, Refusal> {
    let refuse = |fault: String| {
        let detail = format!(
            "`number` is {}, {fault}. Send 1 to {LONGEST} of the keys {keys}, with nothing between them.",
            quote(text),
        );
        Refusal::invalid(NUMBER.name, detail)
    };
    if text.chars().nth(LONGEST).is_some() {
        return Err(refuse("which is too long".to_owned()));
    }
    let key = |label| keys.find(label).ok_or_else(|| refuse(format!("but this keypad has no key `{label}`")));
    text.chars().map(key).collect()
}
