//! `/dialer/numbers`.

use std::collections::HashMap;

use knightwalk::internals::domain::{Code, big::Natural};
use proptest::prelude::*;
use serde_json::json;

use super::{ask, brute_force::rules, parse, strings};

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn a_page_is_a_slice_of_what_brute_force_lists(rules in rules(), n in 1..=5_usize, limit in 1..200_usize, at: usize) {
        let all = rules.numbers(n);
        let offset = at % (all.len() + 2);
        let answer = ask(&format!("/dialer/numbers?n={n}&offset={offset}&limit={limit}&{}", rules.query()));
        prop_assert_eq!(strings(&answer["numbers"]), all.iter().skip(offset).take(limit).collect::<Vec<_>>());
        prop_assert_eq!(&answer["total"], &json!(all.len().to_string()));
        let next = (offset + limit < all.len()).then(|| (offset + limit).to_string());
        prop_assert_eq!(&answer["next_offset"], &json!(next));
    }

    #[test]
    fn a_sample_holds_only_what_brute_force_lists(rules in rules(), n in 1..=5_usize, seed: u32) {
        let all = rules.numbers(n);
        let answer = ask(&format!("/dialer/numbers?n={n}&sample&seed={seed}&limit=9&{}", rules.query()));
        let drawn = strings(&answer["numbers"]);
        prop_assert_eq!(drawn.len(), if all.is_empty() { 0 } else { 9 });
        prop_assert!(drawn.iter().all(|number| all.iter().any(|listed| listed == number)));
        prop_assert!(answer["next_offset"].is_null());
    }
}

/// Pearson's statistic, for draws that should fall into each bin in proportion to its weight.
fn chi_squared<'a>(draws: impl Iterator<Item = &'a str>, weights: &HashMap<String, f64>) -> f64 {
    let draws: Vec<_> = draws.collect();
    let draws_per_weight = draws.len() as f64 / weights.values().sum::<f64>();
    let term = |(bin, weight): (&String, &f64)| {
        let (seen, expected) =
            (draws.iter().filter(|&draw| draw == bin).count() as f64, weight * draws_per_weight);
        (seen - expected).powi(2) / expected
    };
    weights.iter().map(term).sum()
}

#[test]
fn every_number_is_drawn_equally_often() {
    let all = ask("/dialer/numbers?n=4&limit=200");
    let weights = strings(&all["numbers"]).into_iter().map(|number| (number.to_owned(), 1.0)).collect();
    for seed in 0..3 {
        let sample = ask(&format!("/dialer/numbers?n=4&sample&limit=10000&seed={seed}"));
        // With 103 degrees of freedom, chance leaves this range about once in 500 times.
        let statistic = chi_squared(strings(&sample["numbers"]).into_iter(), &weights);
        assert!((64.0..153.0).contains(&statistic), "{statistic}");
    }
}

#[test]
fn draws_stay_uniform_when_ranks_take_several_words() {
    let count =
        |key| ask(&format!("/dialer?n=150&exact&start={key}"))["exact"].as_str().unwrap().parse().unwrap();
    let weights = "012346789".chars().map(|key| (key.to_string(), count(key))).collect();
    let sample = ask("/dialer/numbers?n=150&sample&limit=5000");
    // With 8 degrees of freedom, chance passes this about once in 1,000 times.
    let statistic = chi_squared(strings(&sample["numbers"]).into_iter().map(|number| &number[..1]), &weights);
    assert!(statistic < 26.1, "{statistic}");
}

/// Callers keep seeds, so a new version of the generator must not change the draws unnoticed.
#[test]
fn a_seed_keeps_its_draws() {
    let draws = |seed| ask(&format!("/dialer/numbers?n=7&sample&limit=3&seed={seed}"))["numbers"].take();
    assert_eq!(draws(0), json!(["1616761", "7676760", "9404049"]));
    assert_ne!(draws(0), draws(1));
}

#[test]
fn the_last_of_the_longest_numbers_ends_the_list() {
    let total: Natural = ask("/dialer?n=1000&exact")["exact"].as_str().unwrap().parse().unwrap();
    let answer = ask(&format!("/dialer/numbers?n=1000&offset={}", total - Natural::from(1_u8)));
    assert_eq!(strings(&answer["numbers"]), ["94".repeat(500)]);
    assert!(answer["next_offset"].is_null());
}

#[test]
fn a_sample_takes_no_offset_and_a_page_no_seed() {
    for query in ["sample&offset=0", "seed=1", "sample=false&seed=0"] {
        let refusal = parse(&format!("/dialer/numbers?n=3&{query}")).err().unwrap();
        assert_eq!(refusal.code, Code::ConflictingParameters, "{query}");
    }
}
