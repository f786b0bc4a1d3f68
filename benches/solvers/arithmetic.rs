//! The big-integer steps that the exact solvers share.

use knightwalk::internals::{
    domain::big::{Natural, prelude::*},
    solver::{Job, big},
};

use crate::harness::Estimates;

pub fn estimates(table: &Estimates) {
    let job = Job::default();
    let number = |bits: u32| (Natural::ONE << bits) / Natural::from(1_000_003_u32);
    for bits in [5_000, 50_000, 500_000, 5_000_000, 50_000_000] {
        let (a, b, size) = (number(bits), number(bits + 1), f64::from(bits));
        let product = || big::multiply(&a, &b, &job);
        table.check(&format!("big product, {bits} bits"), big::multiply_cost(size, size), product);
        table.check(&format!("big decimal, {bits} bits"), big::decimal_cost(size), || big::decimal(&a, &job));
    }
}
