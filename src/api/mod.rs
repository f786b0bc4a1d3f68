//! The questions that the service answers.

mod advice;
mod dialer;
pub mod params;
mod probability;
mod question;

pub use advice::{COST as ADVICE_COST, advise};
pub(crate) use question::contain;
pub use question::{Endpoint, ParsedQuestion, Question, Route, Schemas, Solution, Work, bug, schemas};

/// Every question. The routes, the spec, the index, batches and the command line are made from it.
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
