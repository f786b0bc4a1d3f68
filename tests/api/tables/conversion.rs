//! `format` converts the table that comes back.

use serde_json::{Value, json};

use super::{answered, column, json_lines, outcomes, printed};
use crate::server::Server;

#[tokio::test]
async fn csv_becomes_json_lines_and_only_a_parameter_gets_a_type() {
    let text =
        answered(&Server::start(&[]), "dialer --format=json", "id;n;start;exact;\n007;2;06;true;\n8;0\n")
            .await;
    let mut rows = json_lines(&text);
    assert_eq!(rows[0].as_object_mut().unwrap().remove("answer").unwrap()["exact"], "5");
    assert_eq!(rows[0], json!({"id": "007", "n": 2, "start": "06", "exact": true}));
    assert_eq!(rows[1]["error"]["code"], "invalid_parameter");
}

#[tokio::test]
async fn json_becomes_csv_with_a_column_for_every_name_and_can_be_read_again() {
    let server = Server::start(&[]);
    let table =
        r#"[{"n": 2, "note": "=1"}, {"start": [4, 6], "n": 2, "tags": ["a"], "exact": true, "note": null}]"#;
    let expected = r#"n,note,start,tags,exact,count,modulus,answer.exact,method,query,error
2,'=1,,,,20,1000000007,,memo,n=2&method=memo,
2,,"4,6","[""a""]",true,6,1000000007,6,memo,n=2&exact=true&start=46&method=memo,
"#;
    assert_eq!(answered(&server, "dialer --method=memo --format=csv", table).await, expected);
    assert_eq!(printed("dialer --method=memo", expected), expected);
    let list = answered(&server, "dialer --format=json", table).await;
    assert_eq!(serde_json::from_str::<Vec<Value>>(&list).unwrap().len(), 2);
}

#[test]
fn a_member_that_comes_too_late_for_the_header_fails_its_row() {
    let table = "{\"n\": 1}\n".repeat(10_000) + "{\"n\": 2, \"start\": 6}\n{\"n\": 2}\n";
    let text = printed("dialer --format=csv", &table);
    assert_eq!(outcomes(&text, b',', "count")[9_999..], ["10", "invalid_body", "20"]);
    assert!(column(&text, b',', "error")[10_000].contains("`start` has no column"));
}

#[test]
fn aligned_text_has_no_character_that_a_terminal_would_obey() {
    let expected = concat!(
        "     id   n  count     modulus  method  query             error\n",
        "a [2J b   2     20  1000000007    memo  n=2&method=memo   -\n",
        "      -  10  14912  1000000007    memo  n=10&method=memo  -\n",
    );
    let text = printed("dialer --method=memo --format=table", "id,n\n\"a\u{1b}[2J\nb\",2\n,10\n");
    assert_eq!(text, expected);
}

#[test]
fn a_decimal_comma_means_the_same_after_a_conversion_to_json() {
    let converted = printed("dialer --format=json", "n;start\n5;6,0\n5,000;6\n5,0;6\n");
    let again = json_lines(&printed("dialer", &converted));
    let counts: Vec<_> = again.iter().map(|row| row["answer"]["count"].as_u64()).collect();
    assert_eq!(counts, [None, None, Some(32)]);
}
