//! The list of all the questions.

use super::{dialer, endpoint::Endpoint, params::Params, probability};

/// Every question. The spec, the index, batches and the command line are made from this list.
#[rustfmt::skip]
pub static ENDPOINTS: &[Endpoint] = &[
    // A piece on a board
    Endpoint::of::<probability::Survival>(),
    Endpoint::of::<probability::Curve>(),
    Endpoint::of::<probability::Map>(),
    Endpoint::of::<probability::Distribution>(),
    Endpoint::of::<probability::LifetimeQuestion>(),
    Endpoint::of::<probability::ArrivalQuestion>(),
    Endpoint::of::<probability::Paths>(),
    Endpoint::of::<probability::SequenceOfPaths>(),
    Endpoint::of::<probability::RecurrenceOfPaths>(),
    Endpoint::of::<probability::Distance>(),
    Endpoint::of::<probability::Reach>(),

    // A piece on a keypad
    Endpoint::of::<dialer::Count>(),
    Endpoint::of::<dialer::Numbers>(),
    Endpoint::of::<dialer::Sequence>(),
    Endpoint::of::<dialer::RecurrenceQuestion>(),
    Endpoint::of::<dialer::Check>(),
];

impl Endpoint {
    /// An empty set of its parameters, to be filled with what a caller sent. It is made here because
    /// the refusal of an unknown name says which of the other endpoints take that name.
    pub fn params(&self) -> Params {
        Params::new(self.route.params).with_other_routes(routes_taking)
    }
}

fn routes_taking(name: &str) -> Vec<&'static str> {
    let takers = ENDPOINTS.iter().filter(|endpoint| endpoint.params().named(name).is_some());
    takers.map(|endpoint| endpoint.route.path).collect()
}
