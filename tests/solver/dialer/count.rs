//! `/dialer` and `/dialer/sequence`.

use knightwalk::internals::domain::{Code, big::Natural};
use proptest::prelude::*;
use serde_json::json;

use super::{METHODS, QWERTY, ask, brute_force::rules, cost, strings};
use crate::modulus::moduli;

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn every_method_counts_what_brute_force_lists(rules in rules(), n in 1..=5_usize, modulus in 1..40_usize) {
        let count = rules.numbers(n).len();
        for method in METHODS {
            let url = format!("/dialer?n={n}&mod={modulus}&method={method}&{}", rules.query());
            let answer = ask(&url);
            prop_assert_eq!((&answer["count"], &answer["method"]), (&json!(count % modulus), &json!(method)));
            prop_assert_eq!(&ask(&format!("{url}&exact"))["exact"], &json!(count.to_string()));
        }
    }

    #[test]
    fn a_sequence_counts_what_brute_force_lists(rules in rules()) {
        let counts: Vec<_> = (1..=5).map(|n| rules.numbers(n).len()).collect();
        prop_assert_eq!(&ask(&format!("/dialer/sequence?n=5&{}", rules.query()))["counts"], &json!(counts));
    }

    #[test]
    fn long_counts_agree_with_the_sequence(rules in rules(), longest in 2..150_usize, modulus in moduli()) {
        let options = format!("mod={}&{}", modulus.get(), rules.query());
        let sequence = ask(&format!("/dialer/sequence?n={longest}&exact&{options}"));
        for n in [longest - 1, longest] {
            let exact = strings(&sequence["exact"])[n - 1];
            let residue = exact.parse::<Natural>().unwrap() % Natural::from(modulus.get());
            prop_assert_eq!(sequence["counts"][n - 1].to_string(), residue.to_string());
            for method in ["auto", "memo", "bottom_up", "recurrence"] {
                let url = format!("/dialer?n={n}&method={method}&{options}");
                prop_assert_eq!(&ask(&url)["count"], &sequence["counts"][n - 1]);
                prop_assert_eq!(&ask(&format!("{url}&exact"))["exact"], exact);
            }
        }
    }
}

#[test]
fn known_counts_come_out() {
    let widest = format!("n=1e18&{QWERTY}&piece=queen&at_most=10:AEIOU&mod=2^53");
    for (query, count) in [
        ("n=1", 10_u64),
        ("n=3131", 136_006_598),
        ("n=5000", 406_880_451),
        ("n=1e18", 805_313_014),
        ("n=1e18&mod=1", 0),
        ("n=781332648100236215&mod=9007199254740881", 7_752_413_392_524_911),
        ("n=100000&method=memo", 498_938_219),
        ("n=7&start=2-9&piece=rook", 49_326),
        ("n=10&keypad=ABCDE/FGHIJ/KLMNO/_123_&at_most=2:AEIO", 1_013_398),
        (&widest, 958_655_319_450_510),
    ] {
        assert_eq!(ask(&format!("/dialer?{query}"))["count"], count, "{query}");
    }
}

#[test]
fn the_phone_s_kept_recurrence_agrees_with_the_table() {
    for (n, exact) in (1..).zip(strings(&ask("/dialer/sequence?n=60&exact")["exact"])) {
        let answer = ask(&format!("/dialer?n={n}&exact"));
        assert_eq!((&answer["exact"], &answer["method"]), (&json!(exact), &json!("recurrence")));
    }
}

#[test]
fn the_densest_keypad_s_recurrence_agrees_with_the_table() {
    let url = "/dialer?n=200&exact&keypad=012345/6789AB/CDEFGH/IJKLMN/OPQRST/UVWXYZ&stay&start=1B&end=2\
               &piece=queen,knight,camel,zebra,giraffe,3:4,1:5,2:4";
    let [jumped, swept] = ["recurrence", "bottom_up"].map(|method| ask(&format!("{url}&method={method}")));
    assert_eq!(jumped["exact"], swept["exact"]);
}

#[test]
fn a_small_count_is_exact_at_any_length() {
    for (query, count) in [
        ("start=5", "0"),
        ("start=1&end=1", "0"),
        ("at_most=10:0-9", "0"),
        ("keypad=12&piece=wazir", "2"),
        // Only the lone pair can join a start to an end in an odd number of hops.
        ("keypad=123.45&piece=wazir&start=14&end=15", "1"),
        ("keypad=12&piece=wazir&stay&at_most=1:2", "1000000000000000001"),
    ] {
        let url = format!("/dialer?n=1e18&exact&{query}");
        assert!(cost(&url).unwrap().nanos < 1e8, "{query}");
        assert_eq!(ask(&url)["exact"], count, "{query}");
    }
}

#[test]
fn recursion_goes_as_deep_as_its_stack_and_refuses_to_go_deeper() {
    let no_branching = "/dialer?keypad=7&stay&method=recursion&exact";
    assert_eq!(ask(&format!("{no_branching}&n=500"))["count"], 1);
    assert_eq!(cost(&format!("{no_branching}&n=501")).unwrap_err().code, Code::TooCostly);
    assert_eq!(ask(&format!("{no_branching}&n=1e18&at_most=10:7"))["count"], 0);
}

#[test]
fn recursion_is_refused_past_a_million_million_calls() {
    assert!(cost("/dialer?n=31&method=recursion").is_ok());
    assert_eq!(cost("/dialer?n=32&method=recursion").unwrap_err().code, Code::TooCostly);
}

#[test]
fn a_memo_does_not_overflow_the_stack() {
    assert_eq!(ask("/dialer?n=1e6&keypad=7&stay&method=memo")["count"], 1);
}

#[test]
fn hopeless_work_is_planned_to_take_over_an_hour() {
    for query in ["n=1e15&method=memo", "n=1e18&method=bottom_up&start=6", "n=1e18&exact"] {
        let nanos = cost(&format!("/dialer?{query}")).unwrap().nanos;
        assert!(nanos.is_finite() && nanos > 3.6e12, "{query}");
    }
}

#[test]
fn components_that_grow_at_different_rates_add_up() {
    // A path of three keys has 3 · 2^((n − 1) / 2) numbers of an odd length, and a pair has 2.
    let count = (Natural::from(3_u8) << 50_000_u32) + Natural::from(2_u8);
    assert_eq!(ask("/dialer?n=100001&exact&piece=wazir&keypad=123/.../45")["exact"], count.to_string());
}
