//! The list of all the questions.

use super::{dialer, endpoint::Endpoint, probability};

/// Every question. The spec, the index, batches and the command line are made from this list.
#[rustfmt::skip]
pub static ENDPOINTS: &[Endpoint] = &[
    // A knight on a board
    Endpoint::of::<probability::Survival>(),
    Endpoint::of::<probability::Curve>(),
    Endpoint::of::<probability::Map>(),
    Endpoint::of::<probability::Distribution>(),
    Endpoint::of::<probability::LifetimeQuestion>(),
    Endpoint::of::<probability::ArrivalQuestion>(),

    // A knight on a keypad
    Endpoint::of::<dialer::Count>(),
    Endpoint::of::<dialer::Numbers>(),
    Endpoint::of::<dialer::Sequence>(),
    Endpoint::of::<dialer::RecurrenceQuestion>(),
];
