//! `/dialer/recurrence`: the rule that gives the count for every length.

use serde::Serialize;
use utoipa::ToSchema;

use super::params::{self, and_dialing};
use crate::{
    api::{
        Question, Route,
        counts::{GeneratingFunction, decimals},
        params::{Params, Query},
    },
    domain::{Refusal, keypad::Dialing},
    solver::{Plan, dialer::series},
};

/// The question of which recurrence the counts obey.
pub struct RecurrenceQuestion(Dialing);

/// The shortest linear recurrence of a(n), the whole count of numbers of length n.
#[derive(Serialize, ToSchema)]
pub struct DialerRecurrence {
    /// The weights of a(n−1), a(n−2) and so on, whose sum is a(n) once `initial` has run out. They are
    /// in decimal, and the last is not zero.
    coefficients: Vec<String>,
    /// a(1), a(2) and so on, as far as the weights do not give them, in decimal.
    initial: Vec<String>,
    /// The largest modulus among its roots, or 0 if it has none: what each further key multiplies the
    /// count by, in the long run.
    growth: f64,
    generating_function: GeneratingFunction,
}

impl Question for RecurrenceQuestion {
    const ROUTE: Route = Route {
        path: "/dialer/recurrence",
        operation: "dialer_recurrence",
        summary: "The recurrence that the counts of numbers obey",
        description: "Derives, from the keypad and the piece, the shortest linear recurrence that gives the whole \
                      count for every length, and the rate at which the counts grow.",
        params: and_dialing![],
        example: "start=6",
    };

    type Answer = DialerRecurrence;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        params::dialing(params).map(Self)
    }

    fn query(&self) -> Query {
        params::with_dialing(Query::default(), &self.0)
    }

    fn plan(&self) -> Result<Plan<DialerRecurrence>, Refusal> {
        Ok(series::recurrence(&self.0)?.map(|found| DialerRecurrence {
            coefficients: decimals(found.recurrence.coefficients()),
            initial: decimals(found.recurrence.initial()),
            growth: found.growth,
            generating_function: GeneratingFunction::of(&found, 1),
        }))
    }
}
