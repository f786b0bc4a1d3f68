//! `/dialer/sequence`: how many numbers there are of each length.

use serde::Serialize;
use utoipa::ToSchema;

use super::params::{self, Length, and_dialing};
use crate::{
    api::{
        AnswerLayout, Question, Route,
        counts::{EXACT, MODULUS, notation, with_notation},
        params::{Params, Query},
    },
    domain::{Refusal, keypad::Dialing},
    solver::{Plan, counting::Notation, dialer::series},
};

const LENGTH: Length = Length::up_to(100_000);

/// The question of how many numbers there are of each length from 1.
pub struct Sequence {
    dialing: Dialing,
    longest: u64,
    notation: Notation,
}

/// How many numbers can be dialed, by length.
#[derive(Serialize, ToSchema)]
pub struct DialerSequence {
    /// The counts for the lengths from 1 to `n`, modulo `modulus`.
    counts: Vec<u64>,
    /// The number by which the counts are reduced.
    modulus: u64,
    /// The whole counts in decimal, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    exact: Option<Vec<String>>,
}

impl Question for Sequence {
    const ROUTE: Route = Route {
        path: "/dialer/sequence",
        operation: "dialer_sequence",
        summary: "The counts of numbers for every length up to n",
        description: "What `/dialer` answers for each length from 1 to `n`, in one list.",
        params: and_dialing![LENGTH.n, LENGTH.hops, MODULUS, EXACT],
        example: "n=8",
    };

    const LAYOUT: AnswerLayout = AnswerLayout::Sequence { index: "n", from: 1 };

    type Answer = DialerSequence;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        Ok(Self {
            longest: LENGTH.parse(params)?,
            notation: notation(params)?,
            dialing: params::dialing(params)?,
        })
    }

    fn query(&self) -> Query {
        let query = with_notation(LENGTH.query(self.longest), self.notation);
        params::with_dialing(query, &self.dialing)
    }

    fn plan(&self) -> Result<Plan<DialerSequence>, Refusal> {
        let modulus = self.notation.modulus.get();
        Ok(series::sequence(&self.dialing, self.longest, self.notation).map(move |terms| DialerSequence {
            counts: terms.residues,
            modulus,
            exact: terms.exact,
        }))
    }
}
