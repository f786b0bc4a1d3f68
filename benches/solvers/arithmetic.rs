//! The big-integer steps and the recurrences that the exact solvers share.

use knightwalk::internals::{
    domain::big::{Natural, prelude::*},
    solver::{Cost, Job, big, calibration::arithmetic as models},
};

use crate::{
    dialer::QWERTY,
    harness::{Estimates, Fits},
};

const BITS: [u32; 5] = [5_000, 50_000, 500_000, 5_000_000, 50_000_000];

pub fn estimates(table: &Estimates) {
    for bits in BITS {
        let (cost, work) = product(bits);
        table.check(&format!("big product, {bits} bits"), cost, work);
        let (cost, work) = decimal(bits);
        table.check(&format!("big decimal, {bits} bits"), cost, work);
    }
}

pub fn fits(table: &Fits) {
    table.model(models::product::MODEL, BITS.map(product));
    // Longer numbers spend their time in products.
    table.model(models::decimal::MODEL, [100, 500, 2000].map(decimal));
    table.questions(models::berlekamp_massey::MODEL, &[&format!("/dialer/recurrence?{QWERTY}&at_most=3:L")]);
    let long_jump = format!("/dialer?n=1e18&{QWERTY}&piece=king&at_most=10:L");
    table.questions(models::modular_jump::MODEL, &["/dialer?n=1e18", &long_jump]);
    table.questions(models::exact_jump::MODEL, &["/dialer?n=50&exact", "/dialer?n=300&exact"]);
}

fn number(bits: u32) -> Natural {
    (Natural::ONE << bits) / Natural::from(1_000_003_u32)
}

fn product(bits: u32) -> (Cost, impl Fn() -> Natural) {
    let (a, b) = (number(bits), number(bits + 1));
    let work = move || big::multiply(&a, &b, &Job::default()).expect("nothing cancels it");
    (big::multiply_cost(bits.into(), bits.into()), work)
}

fn decimal(bits: u32) -> (Cost, impl Fn() -> String) {
    let number = number(bits);
    (big::decimal_cost(bits.into()), move || {
        big::decimal(&number, &Job::default()).expect("nothing cancels it")
    })
}
