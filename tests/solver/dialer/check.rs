//! `/dialer/check`.

use knightwalk::internals::domain::Code;
use proptest::{collection::vec, prelude::*, sample::Index};
use serde_json::json;

use super::{ask, brute_force::rules, parse, strings};

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn checking_a_listed_number_gives_its_offset(rules in rules(), n in 1..60_usize, seed: u32) {
        let sample = ask(&format!("/dialer/numbers?n={n}&sample&seed={seed}&limit=3&{}", rules.query()));
        for number in strings(&sample["numbers"]) {
            let answer = ask(&format!("/dialer/check?number={number}&{}", rules.query()));
            prop_assert_eq!((&answer["dialable"], &answer["reason"]), (&json!(true), &json!(null)));
            let offset = answer["offset"].as_str().unwrap();
            let page = ask(&format!("/dialer/numbers?n={n}&offset={offset}&limit=1&{}", rules.query()));
            prop_assert_eq!(strings(&page["numbers"]), [number]);
        }
    }

    #[test]
    fn any_keys_are_judged_as_brute_force_judges_them(rules in rules(), picks in vec(any::<Index>(), 1..5)) {
        let keys = rules.keys();
        let number: String = picks.iter().map(|pick| pick.get(&keys)).collect();
        let offset = rules.numbers(number.len()).iter().position(|listed| *listed == number);
        let answer = ask(&format!("/dialer/check?number={}&{}", number.to_lowercase(), rules.query()));
        prop_assert_eq!(&answer["dialable"], offset.is_some());
        prop_assert_eq!(&answer["offset"], &json!(offset.map(|offset| offset.to_string())));
        if offset.is_none() {
            let fault = number.char_indices().find(|&(before, key)| !rules.may_follow(&number[..before], key));
            let position = format!(" at position {} ", fault.map_or(number.len(), |(before, _)| before + 1));
            prop_assert!(answer["reason"].as_str().unwrap().contains(&position), "{}", answer);
        }
    }
}

#[test]
fn the_reason_names_the_rule_that_is_broken() {
    for (query, reason) in [
        ("number=615", "The 5 at position 3 cannot follow 1: no hop leads there."),
        ("number=04&start=2-9", "The 0 at position 1 cannot begin a number: `start` allows only 23456789."),
        ("number=04&end=6", "The 4 at position 2 cannot end a number: `end` allows only 6."),
        ("number=0404&distinct", "The 0 at position 3 breaks a rule: `distinct` allows no key twice."),
        (
            "number=406&at_most=1:46",
            "The 6 at position 3 breaks a rule: `at_most` limits the presses of 46 to 1.",
        ),
    ] {
        assert_eq!(ask(&format!("/dialer/check?{query}"))["reason"], reason);
    }
}

#[test]
fn a_number_has_one_to_a_thousand_keys_of_its_keypad() {
    let longest = "04".repeat(500);
    assert_eq!(ask(&format!("/dialer/check?number={longest}"))["offset"], "0");
    let too_long = format!("{longest}0");
    for number in [&too_long, "6Z", "60-4", "6%200", "%C3%A9"] {
        let refusal = parse(&format!("/dialer/check?number={number}")).err().unwrap();
        assert_eq!((refusal.code, refusal.field), (Code::InvalidParameter, Some("number")));
    }
    assert_eq!(parse("/dialer/check?number=").err().unwrap().code, Code::MissingParameter);
}
