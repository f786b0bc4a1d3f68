//! Holds each solver against obvious code.

mod advice;
mod big;
mod cancellation;
mod dialer;
mod modulus;
mod probability;
mod recurrence;

use proptest::test_runner::{Config, RngSeed};

/// Runs a property on that many cases, which are the same each time.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(935), failure_persistence: None, ..Config::default() }
}
