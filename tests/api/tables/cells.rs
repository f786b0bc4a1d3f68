//! A cell is read as its writer meant it, or its row fails.

use super::{answered, column, json_lines, outcomes, printed, run};
use crate::server::{BINARY, Server, command};

const INVALID: &str = "invalid_parameter";
const CONFLICT: &str = "conflicting_parameters";

#[test]
fn a_comma_before_an_exponent_is_ambiguous() {
    let output = command(BINARY).args(["dialer", "--n", "1,125E+12"]).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("ambiguous") && output.stdout.is_empty());
}

#[tokio::test]
async fn with_semicolons_or_tabs_a_comma_may_be_a_decimal_mark() {
    let server = Server::start(&[]);
    for separator in [";", "\t"] {
        let table = "n;start\n5;6,0\n5;6\n5,000;6\n5,0;6\n5,00;6\n2;4,6\n".replace(';', separator);
        let (text, separator) = (answered(&server, "dialer", &table).await, separator.as_bytes()[0]);
        assert_eq!(outcomes(&text, separator, "count"), [INVALID, "32", INVALID, "32", "32", "6"]);
        assert_eq!(text.matches("is ambiguous").count(), 2);
    }
    let with_commas = printed("dialer", "n,start\n5,\"6,0\"\n\"5,000\",6\n\"5,0\",6\n");
    assert_eq!(outcomes(&with_commas, b',', "query"), ["n=5&start=06", "n=5000&start=6", INVALID]);
    let square = printed("probability --k=1", "n;start\n8,0;5,0\n");
    assert_eq!(outcomes(&square, b';', "query"), ["n=8&k=1&row=5&column=0"]);
}

#[test]
fn a_number_that_looks_rounded_fails_its_row_in_csv_and_in_json() {
    let rounded =
        ["1.23457e+17", "1.23457E+17", "1.23457E+06", "1.2345678901234568e+17", "9007199254740992.0"];
    let whole = ["1E+18", "1.00000E+18", "1.2345E+14", "1.23457E+05", "1.23457e17", "123456789012345677"];
    let cells = rounded.map(|cell| (cell, true)).into_iter().chain(whole.map(|cell| (cell, false)));
    let (cells, expected): (Vec<_>, Vec<_>) = cells.unzip();
    let layouts = [("id,n\n", "1.23457E+17,", "\n"), ("", "{\"n\": ", "}\n"), ("", "{\"n\": \"", "\"}\n")];
    for (head, before, after) in layouts {
        let rows: Vec<_> = cells.iter().map(|cell| [before, cell, after].concat()).collect();
        let text = printed("dialer --format=csv", &(head.to_owned() + &rows.concat()));
        let errors = column(&text, b',', "error");
        assert!(errors.iter().all(|error| error.is_empty() || error.contains("looks rounded")), "{text}");
        assert_eq!(errors.iter().map(|error| !error.is_empty()).collect::<Vec<_>>(), expected, "{text}");
    }
}

#[test]
fn a_short_number_with_a_large_exponent_stands_with_one_warning() {
    let output = run("dialer", "n\n1.2345E+14\n1.2E+15\n");
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success() && message.lines().count() == 1 && message.contains("1.2345E+14"),
        "{message}"
    );
    assert!(run("dialer", "id,n\n1.2345E+14,1.2345E+10\n,1e18\n").stderr.is_empty());
}

#[tokio::test]
async fn a_list_in_a_cell_must_agree_with_the_one_for_every_row() {
    let server = Server::start(&[]);
    let table = "n,piece\n8,king\n8,KNIGHT\n8,1:2\n8,\n8,\"knight,king\"\n";
    let text = answered(&server, "probability --k=2 --start=3:3 --piece=knight", table).await;
    assert_eq!(outcomes(&text, b',', "probability"), [CONFLICT, "0.875", "0.875", "0.875", CONFLICT]);

    let text = answered(&server, "dialer --n=2 --start=4,6", "{\"start\": [6, 4]}\n{\"start\": 4}").await;
    let rows = json_lines(&text);
    assert_eq!((&rows[0]["answer"]["count"], &rows[1]["error"]["code"]), (&6.into(), &CONFLICT.into()));

    let text = printed("probability --n=3 --k=1 --start=a1 --blocked=b3", "blocked\n0:1\nc2\n");
    assert_eq!(outcomes(&text, b',', "probability"), ["0.125", CONFLICT]);
}

#[test]
fn a_data_frame_may_write_floats_and_missing_values_in_any_column() {
    let table =
        "n,start,exact,modulus,piece\n5.0,6.0,1.0,NA,NA\n5,NA,NA,nan,<NA>\nNA,6,FALSCH,7,\n2,6,WAHR,,\n";
    assert_eq!(
        outcomes(&printed("dialer", table), b',', "query"),
        ["n=5&exact=true&start=6", "n=5", "missing_parameter", "n=2&exact=true&start=6"]
    );
    let json = json_lines(&printed("dialer", r#"{"n": 5, "start": "6.0", "end": "NA"}"#));
    assert_eq!(json[0]["answer"]["count"], 32);
}

#[test]
fn na_is_two_keys_where_the_keypad_has_them() {
    let text = printed("dialer --n=1", "start,keypad\nNA,NAB/\nNA,ABC/\n");
    assert_eq!(outcomes(&text, b',', "count"), ["2", "3"]);
    let text = printed("dialer check --keypad=NA/ --piece=king", "start,number\nNA,NA\n");
    assert_eq!(outcomes(&text, b',', "dialable"), ["true"]);
}

#[test]
fn a_square_that_a_spreadsheet_made_into_a_time_is_named_as_that() {
    let text = printed("probability --n=8 --k=1", "start\n04:03:00\n04:03:00 AM\n");
    assert_eq!(text.matches("made into a time").count(), 2, "{text}");
}

#[test]
fn nan_is_empty_even_on_a_keypad_that_has_its_letters() {
    let text = printed("dialer --keypad=ABCDE/FGHIJ/KLMNO/.123.", "n,start\n2,nan\n2,\n2,NA\n");
    assert_eq!(outcomes(&text, b',', "count"), ["60", "60", "6"]);
}

#[test]
fn a_checked_point_that_may_part_thousands_is_ambiguous() {
    let text =
        printed("probability arrival --check=mine", "n;start;mine\n30;a1;3.248\n30;a1;3248\n30;a1;1.125\n");
    assert_eq!(outcomes(&text, b';', "ok"), [INVALID, "true", "false"]);
}
