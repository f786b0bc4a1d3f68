//! The reading of keypads, tables of hops, sets of keys and quotas.

use knightwalk::internals::domain::Code;
use proptest::prelude::*;

use super::{ask, brute_force::rules, parse};

#[test]
fn spellings_of_one_question_share_a_query() {
    for (spelling, canonical) in [
        ("keypad=%20Phone%0A", ""),
        ("keypad=%20", ""),
        ("keypad=123%0D%0A456%0D%0A789%0D%0A*0%23%0D%0A", ""),
        ("keypad=..../.123/.456/.789/__0", ""),
        ("keypad=789/456/123/0..", "&keypad=calculator"),
        ("keypad=abc/", "&keypad=ABC/"),
        ("keypad=phone/", "&keypad=PHONE/"),
        ("keypad=1*2//3", "&keypad=1.2//3"),
        ("start=0-9&end=9876543210", ""),
        ("start=6,%202-4&start=2", "&start=2346"),
        ("end=1%20-%203%207", "&end=1237"),
        ("keypad=19/az&start=9-z", "&start=9AZ&keypad=19/AZ"),
        ("at_most=%202%20:%206,1-2", "&at_most=2:126"),
        ("next=b:a,%20a%20:%20c%20b&next=b:1-2", "&next=1:,2:,A:BC,B:12A,C:"),
        ("piece=Knight,PAWN", "&piece=pawn,knight"),
        ("distinct&by=End&up-to=yes&at_most=1:1", "&up_to=true&by=end&at_most=1:1&distinct=true"),
        ("distinct=no&up_to=0&by=&next=", ""),
        ("hops=2&mod=1e9%2B7&piece=2:1&stay=no&method=auto", ""),
    ] {
        assert_eq!(parse(&format!("/dialer?n=3&{spelling}")).unwrap().query(), format!("n=3{canonical}"));
    }
}

#[test]
fn a_bad_value_is_refused_with_its_field_named() {
    let too_tall = format!("{}1", "./".repeat(16));
    let keypads = [
        "112",
        "1a/A",
        "1/%202",
        "%201/2",
        "../..",
        "/",
        "phoen",
        "12%C3%A9",
        "0123456789ABCDEFG",
        &too_tall,
    ];
    let keys = ["A", "*", "9-2", "2-A", "2-", "-2", "2--4", "1-3-5", "%C3%A9"];
    let quotas = ["2", "2:", ":1", "11:1", "-1:1", "1:Z", "1:,", "1:2:3"];
    let tables = ["12", "12:3", ":1", "1:2,3", "1:2:3", "1:*", "1:4-2", "%C3%A9:1"];
    for (field, values) in
        [("keypad", &keypads[..]), ("start", &keys), ("end", &keys), ("at_most", &quotas), ("next", &tables)]
    {
        for value in values {
            let refusal = parse(&format!("/dialer?n=3&{field}={value}")).err().expect(value);
            assert_eq!((refusal.code, refusal.field), (Code::InvalidParameter, Some(field)), "{value}");
        }
    }
}

#[test]
fn a_table_takes_the_place_of_a_keypad_and_a_piece() {
    for other in ["keypad=phone", "piece=knight"] {
        assert_eq!(
            parse(&format!("/dialer?n=3&next=1:2&{other}")).err().unwrap().code,
            Code::ConflictingParameters
        );
    }
    assert_eq!(parse("/dialer?n=3&next=1:2&start=3").err().unwrap().field, Some("start"));
}

#[test]
fn a_pawn_has_no_place_on_a_board() {
    let refusal = parse("/probability?n=8&k=1&start=a1&piece=knight,pawn").err().unwrap();
    assert_eq!((refusal.code, refusal.field), (Code::Unsupported, Some("piece")));
}

#[test]
fn a_keypad_may_be_sixteen_by_sixteen() {
    let corners = format!("1{}{}2/", "/".repeat(15), ".".repeat(15));
    assert_eq!(ask(&format!("/dialer?n=2&piece=bishop&keypad={corners}"))["count"], 2);
}

#[test]
fn a_length_is_needed_and_its_two_forms_must_agree() {
    assert_eq!(parse("/dialer").err().unwrap().code, Code::MissingParameter);
    assert_eq!(parse("/dialer?n=5&hops=5").err().unwrap().code, Code::ConflictingParameters);
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn the_canonical_query_asks_the_same_question(rules in rules()) {
        let answer = ask(&format!("/dialer/numbers?n=4&{}", rules.query()));
        prop_assert_eq!(&ask(&format!("/dialer/numbers?{}", answer["query"].as_str().unwrap())), &answer);
    }
}
