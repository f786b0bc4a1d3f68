//! `up_to`, `by`, `distinct`, and hops that go one way.

use knightwalk::internals::domain::{Code, big::Natural};
use proptest::{prelude::*, sample};
use serde_json::{Value, json};

use super::{
    METHODS, QWERTY, ask,
    brute_force::{RandomRules, large_rules, rules},
    cost, strings,
};
use crate::modulus::moduli;

const SIDES: [&str; 2] = ["start", "end"];

/// Holds `method` to brute force, for each key of `side` and in all.
fn assert_counts_by_key(rules: &RandomRules, n: usize, up_to: bool, side: &str, method: &str) {
    let numbers: Vec<_> = (if up_to { 1 } else { n }..=n).flat_map(|length| rules.numbers(length)).collect();
    let count_for = |key| {
        let has_key =
            |number: &&String| if side == "start" { number.starts_with(key) } else { number.ends_with(key) };
        let count = numbers.iter().filter(has_key).count();
        json!({"key": key, "count": count % 7, "exact": count.to_string()})
    };
    let url = format!("/dialer?n={n}&up_to={up_to}&mod=7&method={method}&{}", rules.query());
    assert_eq!(ask(&url)["count"], numbers.len() % 7, "{url}");

    let (mut expected, url): (Vec<_>, _) =
        (rules.allowed(side).into_iter().map(count_for).collect(), format!("{url}&by={side}"));
    let answer = ask(&format!("{url}&exact"));
    assert_eq!(
        (&answer["keys"], &answer["exact"]),
        (&json!(expected), &json!(numbers.len().to_string())),
        "{url}"
    );
    for key in &mut expected {
        key.as_object_mut().unwrap().remove("exact");
    }
    let answer = ask(&url);
    assert_eq!((&answer["keys"], &answer["count"]), (&json!(expected), &json!(numbers.len() % 7)), "{url}");
}

/// The fields of an answer that do not name its method.
fn counts(url: &str) -> [Value; 3] {
    let mut answer = ask(url);
    ["count", "exact", "keys"].map(|field| answer[field].take())
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn every_method_counts_each_key_as_brute_force_does(rules in rules(), n in 1..=5_usize, up_to: bool, side in sample::select(&SIDES)) {
        for method in METHODS {
            assert_counts_by_key(&rules, n, up_to, side, method);
        }
    }

    #[test]
    fn a_jump_agrees_with_the_table_for_each_key(
        rules in rules(), n in 40..300_u64, up_to: bool, by in sample::select(&["", "start", "end"]), modulus in moduli(), exact: bool,
    ) {
        let url = format!("/dialer?n={n}&up_to={up_to}&by={by}&mod={}&exact={exact}&{}", modulus.get(), rules.query());
        prop_assert_eq!(counts(&format!("{url}&method=recurrence")), counts(&format!("{url}&method=bottom_up")));
    }

    /// A plan that thought a count shorter than it is would admit work that it cannot finish.
    #[test]
    fn no_count_is_longer_than_its_plan_says(rules in rules(), n in 1..3000_u64, up_to: bool) {
        let url = format!("/dialer?n={n}&up_to={up_to}&exact&{}", rules.query());
        let digits_and_punctuation = ask(&url)["exact"].as_str().unwrap().len() + 3;
        prop_assert!(digits_and_punctuation as f64 <= cost(&url).unwrap().answer_bytes);
    }
}

proptest! {
    #![proptest_config(crate::seeded(30))]

    #[test]
    fn an_unrolled_graph_gives_what_brute_force_lists(rules in large_rules(), n in 1..=5_usize, up_to: bool, side in sample::select(&SIDES)) {
        assert_counts_by_key(&rules, n, up_to, side, "auto");
        let lengths: Vec<_> = (1..=n).map(|length| rules.numbers(length).len()).collect();
        prop_assert_eq!(&ask(&format!("/dialer/sequence?n={n}&{}", rules.query()))["counts"], &json!(lengths));

        let all = rules.numbers(n);
        let offset = all.len() / 2;
        let page = ask(&format!("/dialer/numbers?n={n}&offset={offset}&{}", rules.query()));
        prop_assert_eq!(strings(&page["numbers"]), all.iter().skip(offset).take(100).collect::<Vec<_>>());
        if let Some(number) = all.get(offset) {
            prop_assert_eq!(&ask(&format!("/dialer/check?number={number}&{}", rules.query()))["offset"], &json!(offset.to_string()));
        }
    }
}

#[test]
fn the_phone_s_kept_recurrences_agree_with_the_table() {
    for options in ["up_to", "by=start", "by=end", "up_to&by=start", "up_to&by=end"] {
        for (n, arithmetic) in
            (1..=12).chain([99, 100]).flat_map(|n| [(n, "exact"), (n, "mod=1"), (n, "mod=1000")])
        {
            let url = format!("/dialer?n={n}&{options}&{arithmetic}");
            assert_eq!(counts(&url), counts(&format!("{url}&method=bottom_up")), "{url}");
        }
    }
}

#[test]
fn published_counts_come_out() {
    for (query, count) in
        [("n=144&next=A:E,E:AI,I:AEOU,O:IU,U:A", 18_208_803), ("n=10&start=0&distinct&up_to", 31)]
    {
        assert_eq!(ask(&format!("/dialer?{query}"))["count"], count, "{query}");
    }
}

#[test]
fn distinct_keys_that_all_adjoin_make_every_permutation() {
    let sequence = ask("/dialer/sequence?n=14&exact&distinct&piece=rook&keypad=0123456789AB");
    let falling_factorials: Vec<_> = (1..=14)
        .map(|length| (0..length).map(|used| 12_u64.saturating_sub(used)).product::<u64>().to_string())
        .collect();
    assert_eq!(strings(&sequence["exact"]), falling_factorials);

    let answer = ask("/dialer/recurrence?distinct&piece=rook&keypad=0123456789AB");
    assert_eq!(strings(&answer["initial"]), falling_factorials[..12]);
    assert_eq!((&answer["coefficients"], &answer["growth"]), (&json!([]), &json!(0.0)));
}

#[test]
fn distinct_has_no_number_longer_than_its_keys_can_make() {
    // A bishop keeps to the keys of one colour, which are at most 19 of the 36.
    for query in ["n=1e18&piece=queen", "n=37&piece=queen&by=end", "n=20&piece=bishop"] {
        let url = format!("/dialer?distinct&exact&{QWERTY}&{query}");
        assert!(cost(&url).unwrap().is_quick(), "{query}");
        assert_eq!(ask(&url)["exact"], "0", "{query}");
    }
    assert_eq!(
        counts("/dialer?n=1e18&distinct&up_to&piece=queen"),
        counts("/dialer?n=10&distinct&up_to&piece=queen")
    );
}

#[test]
fn distinct_fits_the_default_limits_on_eighteen_keys_and_not_on_all() {
    let fits = |url: &str| cost(url).is_ok_and(|cost| cost.nanos < 1e10 && cost.bytes < f64::from(512 << 20));
    // A rook's row and all its leaps across two rows join every pair of the second keypad.
    for keypad in
        ["ABCDE/FGHIJ/KLMNO/.123&piece=queen", "012345678/9ABCDEFGH&piece=queen,1:2,1:3,1:4,1:5,1:6,1:7,1:8"]
    {
        for question in
            ["?n=18", "?n=1e18&up_to&by=end&exact&at_most=10:A-H", "/sequence?n=18&exact", "/numbers?n=18"]
        {
            assert!(fits(&format!("/dialer{question}&distinct&keypad={keypad}")), "{question} on {keypad}");
        }
    }
    assert!(fits(&format!("/dialer?n=4&distinct&piece=queen&{QWERTY}")));
    assert!(!fits(&format!("/dialer?n=18&distinct&piece=queen&{QWERTY}")));
}

#[test]
fn only_the_table_and_the_search_take_a_graph_that_is_too_large_to_explore() {
    // Seven keys that all adjoin make 7 · 2⁶ = 448 states, and eight make 1,024.
    for method in METHODS {
        let url = |keys| format!("/dialer?n=7&distinct&piece=rook&method={method}&keypad={keys}");
        assert_eq!(ask(&url("1234567"))["count"], 5040);
        let refusal = cost(&url("12345678")).err().map(|refusal| (refusal.code, refusal.field));
        assert_eq!(
            refusal,
            ["memo", "recurrence"].contains(&method).then_some((Code::Unsupported, Some("method")))
        );
    }
}

#[test]
fn counts_that_grow_polynomially_are_exact_at_any_length() {
    let n = Natural::from(10_u64.pow(18));
    let less = |by: u8| &n - Natural::from(by);
    for (query, count) in [
        // The numbers are 1…12…23…3, with at least one of each key.
        ("next=1:12,2:23,3:3&start=1&end=3", less(1) * less(2) / Natural::from(2_u8)),
        ("next=1:12,2:23,3:3&start=1&end=3&up_to", &n * less(1) * less(2) / Natural::from(6_u8)),
        ("keypad=1/2&piece=pawn&stay", &n + Natural::from(1_u8)),
        ("next=1:2,2:3,3:1&up_to", &n * Natural::from(3_u8)),
        ("piece=pawn&up_to", Natural::from(22_u8)),
    ] {
        let url = format!("/dialer?n=1e18&exact&{query}");
        assert!(cost(&url).unwrap().nanos < 1e8, "{query}");
        assert_eq!(ask(&url)["exact"], count.to_string(), "{query}");
    }
    let widest = format!("/dialer?n=1e18&exact&up_to&by=end&piece=pawn&stay&{QWERTY}&at_most=10:AEIOU");
    assert!(cost(&widest).unwrap().nanos < 1e9);
}

#[test]
fn the_growth_of_one_way_hops_is_that_of_the_fastest_component() {
    let ring: Vec<_> = (0..36)
        .map(|key| [key, (key + 1) % 36].map(|key| char::from_digit(key, 36).unwrap()))
        .map(|[from, to]| format!("{from}:{to}"))
        .collect();
    let growth = |next: &str| ask(&format!("/dialer/recurrence?next={next}"))["growth"].as_f64().unwrap();
    assert!((growth(&ring.join(",")) - 1.0).abs() < 1e-12);
    assert!((growth("1:12,2:3,3:34,4:35,5:5") - 1.25_f64.sqrt() - 0.5).abs() < 1e-12);
    // Wielandt's graph, whose cycles have 35 and 36 hops, mixes the most slowly. Its growth solves x³⁶ = x + 1.
    let root = growth(&format!("{},z:1", ring.join(",")));
    assert!((root.powi(36) - root - 1.0).abs() < 1e-10);
}
