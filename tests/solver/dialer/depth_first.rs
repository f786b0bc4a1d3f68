//! `distinct` on keypads whose table would be too large, against that table where it is not.

use serde_json::{Value, json};

use super::{QWERTY, ask, cost, strings};

const SIX_BY_SIX: &str = "distinct&keypad=012345/6789AB/CDEFGH/IJKLMN/OPQRST/UVWXYZ";

fn by_table(query: &str) -> Value {
    ask(&format!("/dialer?{query}&method=bottom_up"))
}

#[test]
fn a_knight_on_36_keys_has_the_published_count() {
    // OEIS A186851.
    let answer = ask(&format!("/dialer?{SIX_BY_SIX}&n=10"));
    assert_eq!((&answer["count"], &answer["method"]), (&json!(4_089_632), &json!("recursion")));
}

#[test]
fn the_search_counts_what_the_table_does() {
    for rules in ["piece=knight", "piece=pawn,ferz&stay&start=Z-Z,A", "piece=king&end=1-9&at_most=1:AEIOU"] {
        for counts in ["n=1", "n=5&modulus=97", "n=5&by=start&up_to", "n=4&by=end&exact", "n=4&by=end&up_to"]
        {
            let query = format!("distinct&{QWERTY}&{rules}&{counts}");
            let (found, truth) = (ask(&format!("/dialer?{query}&method=recursion")), by_table(&query));
            for field in ["count", "exact", "keys"] {
                assert_eq!(found[field], truth[field], "{query}");
            }
        }
    }
}

#[test]
fn every_route_agrees_with_the_table_on_a_sparse_keypad() {
    let rules = format!("{SIX_BY_SIX}&piece=zebra&start=0-2&end=1-Y&at_most=3:A-K");
    let sequence = ask(&format!("/dialer/sequence?{rules}&n=40&exact"));
    let counts = strings(&sequence["exact"]);
    assert_eq!(counts.len(), 40);
    for length in 1..=9 {
        assert_eq!(by_table(&format!("{rules}&n={length}&exact"))["exact"], counts[length - 1]);
    }
    let longest = counts.iter().rposition(|&count| count != "0").unwrap();
    let recurrence = ask(&format!("/dialer/recurrence?{rules}"));
    assert_eq!(
        (strings(&recurrence["initial"]), &recurrence["growth"]),
        (counts[..=longest].to_vec(), &json!(0.0))
    );

    let list = |selection: &str| ask(&format!("/dialer/numbers?{rules}&n=9&{selection}"));
    let (all, page, sample) = (list("limit=10000"), list("offset=5&limit=7"), list("sample&limit=300"));
    let numbers = strings(&all["numbers"]);
    assert!(numbers.is_sorted_by(|a, b| a < b) && numbers.len().to_string() == counts[8]);
    assert_eq!((strings(&page["numbers"]), &page["next_offset"]), (numbers[5..12].to_vec(), &json!("12")));
    assert_eq!(list("offset=1e30")["numbers"], json!([]));
    let drawn = strings(&sample["numbers"]);
    assert!(drawn.len() == 300 && !drawn.is_sorted() && drawn.iter().all(|number| numbers.contains(number)));
    for rank in [0, 11, numbers.len() - 1] {
        assert_eq!(
            ask(&format!("/dialer/check?{rules}&number={}", numbers[rank]))["offset"],
            rank.to_string()
        );
    }
}

#[test]
fn the_plan_follows_the_true_size_of_the_search() {
    let nanos = |query: &str| cost(&format!("/dialer?{query}&up_to&method=recursion")).unwrap().nanos;
    let count =
        |query: &str| ask(&format!("/dialer?{query}&up_to&method=recursion"))["count"].as_f64().unwrap();
    let per_number =
        ["n=8", "n=36&piece=zebra", "n=5&piece=queen&start=0", "n=13&piece=wazir", "n=18&piece=ferz"]
            .map(|rest| format!("{SIX_BY_SIX}&{rest}"))
            .map(|query| nanos(&query) / count(&query));
    // At 500 ns each, 20 million numbers would no longer be admitted.
    assert!(per_number.iter().all(|nanos| (5.0..150.0).contains(nanos)), "{per_number:?}");
}
