//! Ranges, which make a table with no file.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use serde_json::Value;

use super::{as_query, column, json_lines, outcomes, printed};
use crate::server::{BINARY, Server, command, header, problem};

fn study(line: &str) -> Command {
    let mut command = command(BINARY);
    command.args(line.split(' '));
    command
}

/// The table that the ranges make, which must be the same by both ways in.
async fn expanded(server: &Server, line: &str) -> String {
    let text = server.get(&format!("/batch?path={}", as_query(line))).await.text().await.unwrap();
    assert_eq!(String::from_utf8(study(line).output().unwrap().stdout).unwrap(), text);
    text
}

#[tokio::test]
async fn ranges_give_what_a_file_of_all_their_combinations_gives() {
    let rows = (1..=25).flat_map(|n| (0..=100).map(move |k| format!("{n},{k}\n")));
    let file = printed("probability --start=corner", &("n,k\n".to_owned() + &rows.collect::<String>()));
    let line = "probability --n=1..25 --k=0..100 --start=corner --format=csv";
    assert_eq!(expanded(&Server::start(&["--deadline=1h"]), line).await, file);
    assert_eq!(column(&file, b',', "error"), vec![""; 2525]);
}

#[tokio::test]
async fn the_columns_are_in_the_order_written_and_the_last_varies_fastest() {
    let line = "probability --piece=knight|wazir,ferz --n=8 --start=a1 --moves=1..2|1e6 --format=csv";
    let text = expanded(&Server::start(&[]), line).await;
    assert!(text.starts_with("piece,k,probability,"), "{text}");
    assert_eq!(column(&text, b',', "piece"), [["knight"; 3], ["wazir,ferz"; 3]].concat());
    assert_eq!(column(&text, b',', "k"), ["1", "2", "1000000"].repeat(2));
    assert_eq!(column(&text, b',', "probability")[3], "0.375");
}

#[tokio::test]
async fn a_range_has_both_its_ends_and_may_have_a_step() {
    let server = Server::start(&[]);
    let ranges = [
        ("dialer --n=5..5", "n", "5"),
        ("dialer --hops=0..100..30", "hops", "0 30 60 90"),
        ("dialer --n=1e3..10^3+2|1,000", "n", "1000 1001 1002 1000"),
        ("dialer --n=1 --exact=true|false", "exact", "true false"),
        ("probability --n=inf --k=1 --column=0 --row=-1..1", "row", "-1 0 1"),
        ("probability --n=3|inf --k=1 --start=center", "n", "3 inf"),
        ("probability --n=3 --k=1 --start=a1 --blocked=|b3|b3,c2", "blocked", " b3 b3,c2"),
    ];
    for (line, name, values) in ranges {
        let text = expanded(&server, &format!("{line} --format=csv")).await;
        assert_eq!(outcomes(&text, b',', name).join(" "), values, "{text}");
    }
}

#[tokio::test]
async fn ranges_give_json_lines_in_which_a_bad_row_fails_alone() {
    let server = Server::start(&[]);
    let rows = json_lines(&expanded(&server, "dialer --n=0..1").await);
    assert_eq!((&rows[0]["n"], &rows[0]["error"]["field"]), (&0.into(), &"n".into()));
    assert_eq!((&rows[1]["n"], &rows[1]["answer"]["count"]), (&1.into(), &10.into()));
    assert_eq!(study("dialer --n=0..1").output().unwrap().status.code(), Some(2));
    assert_eq!(
        json_lines(&String::from_utf8(study("dialer n=0..1").output().unwrap().stdout).unwrap()),
        rows
    );

    let response = server.get("/batch?path=/dialer&n=1..2").await;
    assert_eq!(header(&response, "content-type"), "application/x-ndjson");
    assert_eq!(header(&response, "cache-control"), "public, max-age=86400");
    let again = server
        .request("GET", "/batch?path=/dialer&n=1..2")
        .header("if-none-match", header(&response, "etag"));
    assert_eq!(again.send().await.unwrap().status(), 304);
}

#[tokio::test]
async fn a_bad_range_is_refused_on_its_parameter_before_any_work() {
    let server = Server::start(&[]);
    let refusals = [
        ("path=/dialer&n=5..1", "invalid_parameter", "n"),
        ("path=/dialer&n=1..5..0", "invalid_parameter", "n"),
        ("path=/dialer&n=1..", "invalid_parameter", "n"),
        ("path=/dialer&n=1..2..3..4", "invalid_parameter", "n"),
        ("path=/dialer&n=1..1e18", "invalid_parameter", "n"),
        ("path=/dialer&n=1..1e99&modulus=1..1e99", "invalid_parameter", "modulus"),
        ("path=/dialer&length=1..5001&exact=true|false", "invalid_parameter", "n"),
        ("path=/dialer&n=1..2&n=3..4", "conflicting_parameters", "n"),
        ("path=/dialer&n=1..2&format=csv|json", "invalid_parameter", "format"),
        ("path=/probability&n=1..2&start=a1", "missing_parameter", "k"),
        ("n=1..2", "missing_parameter", "path"),
        ("", "missing_parameter", "path"),
    ];
    for (query, code, field) in refusals {
        let problem = server.json(&format!("/batch?{query}")).await;
        assert_eq!([&problem["code"], &problem["field"]], [code, field], "{query}");
    }
    assert_eq!(problem(server.get("/batch?path=/nope").await).await, (404, "not_found".into()));
    assert_eq!(server.metric("solves_total").await, 0);
    assert_eq!(
        server.get("/batch?path=/dialer&n=1..1e4").await.text().await.unwrap().lines().count(),
        10_000
    );
}

#[tokio::test]
async fn a_range_anywhere_else_is_told_where_to_go() {
    let server = Server::start(&[]);
    let in_list = server.request("POST", "/batch").body(r#"[{"path": "/dialer", "params": {"n": "1..3"}}]"#);
    let problems = [
        server.json("/dialer?n=1..3").await,
        server.json("/dialer?n=2&piece=knight|king").await,
        in_list.send().await.unwrap().json::<Value>().await.unwrap()["responses"][0]["body"].take(),
        json_lines(&printed("dialer", r#"{"n": "1..3"}"#))[0]["error"].take(),
    ];
    for problem in problems {
        assert_eq!(problem["code"], "invalid_parameter");
        assert!(problem["detail"].as_str().unwrap().contains("GET /batch?path=/dialer"), "{problem}");
    }
}

#[test]
fn an_endless_range_prints_at_once_and_a_closed_pipe_ends_it_quietly() {
    for format in ["json", "csv", "table"] {
        let mut command = study(&format!("dialer --n=1..1e18 --format={format}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().nth(2).unwrap().unwrap();
        assert!(line.contains("recurrence"), "{line}");
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}
