//! `/dialer/sequence`: how many numbers there are of each length.

use serde::Serialize;
use utoipa::ToSchema;

use super::params::{self, EXACT, Length, MODULUS, and_dialing};
use crate::{
    api::{
        Question, Route,
        params::{Params, Query},
    },
    domain::Refusal,
    solver::{
        Plan,
        dialer::sequence::{self, Sequence},
    },
};

const LENGTH: Length = Length::up_to(100_000);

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

    type Answer = DialerSequence;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        Ok(Self {
            longest: LENGTH.parse(params)?,
            modulus: params::modulus(params)?,
            exact: params.boolean(&EXACT)?,
            dialing: params::dialing(params)?,
        })
    }

    fn query(&self) -> Query {
        let query =
            LENGTH.query(self.longest).with(&MODULUS, self.modulus.get()).with_flag(&EXACT, self.exact);
        params::with_dialing(query, &self.dialing)
    }

    fn plan(&self) -> Result<Plan<DialerSequence>, Refusal> {
        let modulus = self.modulus.get();
        Ok(sequence::plan(self).map(move |terms| DialerSequence {
            counts: terms.residues,
            modulus,
            exact: terms.exact,
        }))
    }
}
