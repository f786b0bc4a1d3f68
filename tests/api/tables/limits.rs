//! The order, the streaming and the limits of a table.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use super::{column, post, run, spawn};
use crate::{
    ONE_WORKER, occupy,
    server::{Server, header, problem},
};

#[test]
fn rows_keep_their_order_behind_a_slow_one() {
    let rows = (1..=20_000)
        .map(|n| if n % 5000 == 1 { "3000000,bottom_up\n".to_owned() } else { format!("{n},\n") });
    let table = format!("n,method\n{}", rows.collect::<String>());
    let [together, alone] = ["dialer --workers=4", "dialer --workers=1"].map(|line| run(line, &table));
    assert!(together.status.success() && together == alone);
    assert_eq!(column(str::from_utf8(&together.stdout).unwrap(), b',', "n"), column(&table, b',', "n"));
}

#[test]
fn a_row_is_answered_before_the_next_is_sent_and_a_closed_pipe_ends_the_program() {
    let mut child = spawn("dialer");
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"n\n2\n").unwrap();
    let second_line = BufReader::new(child.stdout.take().unwrap()).lines().nth(1);
    assert!(second_line.unwrap().unwrap().starts_with("2,20,"));

    while stdin.write_all(b"3\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn the_rows_before_a_slow_one_do_not_wait_for_it() {
    let mut child = spawn("dialer --method=bottom_up --workers=1");
    child.stdin.take().unwrap().write_all(b"n\n1\n2\n3\n1e12\n4\n").unwrap();
    let fourth_line = BufReader::new(child.stdout.take().unwrap()).lines().nth(3);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(fourth_line.unwrap().unwrap().starts_with("3,46,"));
}

#[test]
fn a_row_may_take_one_mebibyte_and_an_endless_one_is_refused() {
    let row = |bytes: usize| format!("n,note\n1,a\n2,{}\n", "a".repeat(bytes - 2));
    assert!(run("dialer", row(1 << 20)).status.success());
    assert_eq!(run("dialer", row((1 << 20) + 1)).status.code(), Some(2));

    for start in ["", "n,note\n1,a\n2,", "{\"note\": \"", "[{\"note\": \""] {
        let mut child = spawn("dialer");
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(start.as_bytes()).unwrap();
        let taken = (0..1000).take_while(|_| stdin.write_all(&[b'a'; 8192]).is_ok()).count();
        drop(stdin);
        let message = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
        assert!(taken < 1000 && message.contains("over 1 MiB"), "{start}: {message}");
    }
}

#[test]
fn each_row_has_the_limits_that_the_flags_set() {
    let output = run("dialer --deadline=1s --method=bottom_up", "n\n1e12\n2\n");
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(column(&text, b',', "error")[0].contains("It would fit with `n="), "{text}");
    assert_eq!(column(&text, b',', "count"), ["", "20"]);
}

#[tokio::test]
async fn a_table_over_http_has_the_limits_of_a_batch() {
    let server = Server::start(&[]);
    let rows = |count| format!("n\n{}", "2\n".repeat(count));
    assert_eq!(
        column(&post(&server, "/dialer", rows(10_000)).await.text().await.unwrap(), b',', "count"),
        vec!["20"; 10_000]
    );
    let refusals = [
        ("/dialer", rows(10_001), 400, "invalid_parameter"),
        ("/dialer", format!("n{}\n{}", ",".repeat(16_383), "2\n".repeat(1000)), 422, "too_costly"),
        ("/dialer", format!("n{}\n2\n", ",".repeat(16_384)), 400, "invalid_body"),
        ("/healthz", rows(1), 404, "not_found"),
        ("/dialer&nn=1", rows(1), 400, "unknown_parameter"),
        ("/dialer&path=/probability", rows(1), 400, "conflicting_parameters"),
        ("/dialer&format=table", rows(1), 400, "invalid_parameter"),
        ("/dialer&modulus=2..5", rows(1), 400, "invalid_parameter"),
    ];
    for (query, table, status, code) in refusals {
        assert_eq!(problem(post(&server, query, table).await).await, (status, code.into()), "{query}");
    }
}

#[tokio::test]
async fn a_batch_or_a_table_with_an_item_worth_sending_again_has_retry_after() {
    let server = Server::start(ONE_WORKER);
    assert_eq!(header(&post(&server, "/dialer", "n\n2\n0\n").await, "retry-after"), "");

    let _blocker = occupy(&server).await;
    let mut waiting = Vec::new();
    for index in 0..64 {
        waiting.push(server.begin(&crate::heavy(index)).await);
    }
    server.await_metric(crate::HEAVY_WAITING, 64).await;
    let list =
        server.request("POST", "/batch").json(&json!([{"path": crate::heavy(99)}])).send().await.unwrap();
    let ranges = server.get("/batch?path=/dialer&method=bottom_up&n=2|600001").await;
    assert_eq!([header(&ranges, "cache-control"), header(&ranges, "etag")], ["no-store", ""]);
    for response in [list, ranges, post(&server, "/dialer&method=bottom_up", "n\n2\n600000\n").await] {
        assert_eq!((response.status().as_u16(), header(&response, "retry-after")), (200, "1"));
        assert!(response.text().await.unwrap().contains("overloaded"));
    }
}
