//! The questions that the service answers.

mod dialer;
mod probability;

use super::Topic;

/// Every question. The routes, the spec, the index, batches and the command line are made from it.
#[rustfmt::skip]
pub static QUESTIONS: &[Topic] = &[
    // A knight on a board
    Topic::of::<probability::Survival>(),
    Topic::of::<probability::Curve>(),
    Topic::of::<probability::Map>(),
    Topic::of::<probability::Distribution>(),
    Topic::of::<probability::LifetimeQuestion>(),
    Topic::of::<probability::ArrivalQuestion>(),

    // A knight on a keypad
    Topic::of::<dialer::Count>(),
    Topic::of::<dialer::Numbers>(),
    Topic::of::<dialer::Sequence>(),
    Topic::of::<dialer::RecurrenceQuestion>(),
];
