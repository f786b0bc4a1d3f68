//! `/dialer/recurrence`.

use knightwalk::internals::{
    domain::big::Integer,
    solver::{Job, recurrence::Recurrence},
};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{QWERTY, ask, brute_force::rules, strings};

fn integers(list: &Value) -> Vec<Integer> {
    strings(list).into_iter().map(|text| text.parse().unwrap()).collect()
}

fn growth(query: &str) -> f64 {
    ask(&format!("/dialer/recurrence?{query}"))["growth"].as_f64().unwrap()
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn the_recurrence_is_the_shortest_that_a_long_sequence_obeys(rules in rules()) {
        // Eight keys on five levels make at most 40 states, so 80 terms settle it.
        let counts = integers(&ask(&format!("/dialer/sequence?n=80&exact&{}", rules.query()))["exact"]);
        let answer = ask(&format!("/dialer/recurrence?{}", rules.query()));
        let given = Recurrence::new(integers(&answer["coefficients"]), integers(&answer["initial"]));
        prop_assert_eq!(&crate::recurrence::unroll(&given, 80), &counts);
        prop_assert_eq!(Ok(given), Recurrence::shortest(&counts, &Job::default()));
    }

    #[test]
    fn the_growth_is_that_of_the_counts(rules in rules()) {
        let digits = |n| {
            let answer = ask(&format!("/dialer?n={n}&exact&{}", rules.query()));
            answer["exact"].as_str().unwrap().trim_start_matches('0').len()
        };
        // A one-way cycle of up to eight keys may leave a count of zero at all but one length in eight.
        let digits = (20_000..20_008).map(digits).max().unwrap();
        let seen = if digits == 0 { 0.0 } else { 10_f64.powf(digits as f64 / 20_000.0) };
        prop_assert!((growth(&rules.query()) - seen).abs() <= 0.005 * seen);
    }
}

#[test]
fn the_phone_s_recurrence_is_in_every_other_term() {
    let answer = ask("/dialer/recurrence");
    assert_eq!(answer["coefficients"], json!(["0", "6", "0", "-4"]));
    assert_eq!(answer["initial"], json!(["10", "20", "46", "104", "240"]));
}

#[test]
fn counts_that_end_have_no_coefficients() {
    for (query, initial) in
        [("start=5", json!(["1"])), ("start=5&end=1", json!([])), ("at_most=2:0-9", json!(["10", "20"]))]
    {
        let answer = ask(&format!("/dialer/recurrence?{query}"));
        assert_eq!(
            [&answer["coefficients"], &answer["initial"], &answer["growth"]],
            [&json!([]), &initial, &json!(0.0)]
        );
    }
}

#[test]
fn the_growth_is_accurate_however_often_its_root_repeats() {
    let path_of = |keys: f64| 2.0 * (std::f64::consts::PI / (keys + 1.0)).cos();
    for (query, expected) in [
        ("", (3.0 + 5_f64.sqrt()).sqrt()),
        ("keypad=0123456789ABCDEF&piece=wazir&at_most=10:0", path_of(15.0)),
        ("keypad=0123456789ABCDEF&piece=wazir&at_most=10:7", path_of(8.0)),
        // The longer path lies beyond the quota.
        ("keypad=0123456789ABCDEF&piece=wazir&at_most=1:45&start=0", path_of(4.0)),
        (&format!("{QWERTY}&piece=wazir&at_most=10:QWERTYUIOPASDFGHJKL"), path_of(10.0)),
    ] {
        assert!((growth(query) / expected - 1.0).abs() < 1e-12, "{query}");
    }
}
