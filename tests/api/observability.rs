//! The log and the metrics.

use serde_json::{Value, json};

use crate::{
    HEAVY_WAITING, ONE_WORKER, heavy, occupy,
    server::{BINARY, Server, command, eventually},
};

/// Its ids spell `trace-id-16-byte` and `parentid`.
pub const TRACEPARENT: &str = "00-74726163652d69642d31362d62797465-706172656e746964-01";

#[tokio::test]
async fn each_request_is_one_line_of_the_log() {
    let server = Server::start(&[]);
    let request = server.request("GET", "/dialer?hops=4").header("x-request-id", "first");
    request.header("traceparent", TRACEPARENT).send().await.unwrap();
    server.request("GET", "/dialer?n=0").header("x-request-id", "second").send().await.unwrap();

    let second: Value = serde_json::from_str(&server.await_log("second").await).unwrap();
    assert_eq!([&second["status"], &second["code"]], [&json!(400), &json!("invalid_parameter")]);
    assert_eq!(second["field"], "n");
    let [_listening, first, _] = &server.log()[..] else { panic!("{:?}", server.log()) };
    let first: Value = serde_json::from_str(first).unwrap();
    let expected = json!({
        "id": "first", "route": "/dialer", "status": 200, "cache": "miss", "question": "/dialer?n=5",
        "solver": "recurrence", "trace_id": &TRACEPARENT[3..35],
    });
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(&first[name], value, "{name}");
    }
    assert!(first["latency_ms"].as_f64().unwrap() >= first["solve_ms"].as_f64().unwrap());
}

#[tokio::test]
async fn the_line_of_a_misspelt_name_shows_that_name() {
    let server = Server::start(&["--log-format=text"]);
    server.get("/dialer?n=2&pei%0Ace=king").await;
    assert!(server.await_log("unknown_parameter").await.contains(r"`pei\nce`"));
}

#[tokio::test]
async fn a_caller_cannot_make_a_line_of_the_log_long() {
    let server = Server::start(&[]);
    assert_eq!(server.request(&"X".repeat(60_000), "/dialer").send().await.unwrap().status(), 405);
    assert!(server.await_log("XXX").await.len() < 512);
}

#[tokio::test]
async fn a_full_or_closed_log_pipe_neither_blocks_nor_kills() {
    for closed in [false, true] {
        let (mut server, log) = Server::spawn_unread(command(BINARY).arg("--port=0"));
        let _unread = (!closed).then_some(log);
        // The log holds each question, and this is about the longest.
        let noisy = format!("/dialer/numbers?n=1&offset={}", "9".repeat(2000));
        let client = reqwest::Client::builder().no_proxy().build().unwrap();
        for _ in 0..2200 {
            let response = client.get(server.url(&noisy)).send().await.unwrap();
            assert_eq!(response.status(), 200);
            response.bytes().await.unwrap();
        }
        assert_eq!(server.get("/dialer?n=2").await.status(), 200);
        let dropped = async || (server.metric("log_lines_dropped_total").await > 0).then_some(());
        eventually("lines to be dropped", dropped).await;
        server.signal("TERM");
        assert!(server.await_exit().await.success());
    }
}

#[tokio::test]
async fn the_metrics_count_what_happened_and_hold_no_text_of_a_caller() {
    let server = Server::start(&[]);
    let questions = ["/dialer?n=2", "/dialer?n=2", "/dialer/?n=2&method=memo", "/dialer?n=marker"];
    for path in questions.into_iter().chain(["/marker", "/", "/docs/assets/dom.js"]) {
        server.get(path).await;
    }
    let counts = [
        (r#"http_requests_total{route="/dialer",status="200"}"#, 3),
        (r#"http_request_duration_seconds_count{route="/dialer",status="400"}"#, 1),
        (r#"http_requests_total{route="unmatched",status="404"}"#, 1),
        (r#"http_requests_total{route="/",status="200"}"#, 1),
        (r#"http_requests_total{route="/docs/assets/dom.js",status="200"}"#, 1),
        (r#"solves_total{route="/dialer",method="memo"}"#, 1),
        (r#"cache_lookups_total{result="hit"}"#, 1),
        ("cache_entries", 2),
        ("refusals_total", 2),
    ];
    for (metric, count) in counts {
        assert_eq!(server.metric(metric).await, count, "{metric}");
    }
    let text = server.get("/metrics").await.text().await.unwrap();
    assert!(!text.contains("marker"));
    for name in
        ["\nprocess_resident_memory_bytes ", "\nprocess_cpu_seconds_total ", "\nprocess_start_time_seconds "]
    {
        let value = text.split_once(name).unwrap().1.lines().next().unwrap();
        assert!(value.parse::<f64>().unwrap() >= 0.0, "{name}");
    }
}

#[tokio::test]
#[should_panic(expected = "there is no metric knightwalk_solves_runing")]
async fn a_test_that_reads_a_missing_metric_fails() {
    Server::start(&[]).metric("solves_runing").await;
}

#[tokio::test]
async fn probes_and_scrapes_are_logged_only_at_the_debug_level_unless_they_fail() {
    for (filter, lines) in [("info", 0), ("knightwalk=debug", 3)] {
        let server = Server::with_variables(&[("RUST_LOG", filter)]);
        for path in ["/healthz", "/readyz", "/metrics"] {
            server.get(path).await;
        }
        server.request("POST", "/healthz").send().await.unwrap();
        assert!(server.await_log("method_not_allowed").await.contains("INFO"));
        assert_eq!(server.log().iter().filter(|line| line.contains(r#""status":200"#)).count(), lines);
    }
}

#[tokio::test]
async fn the_items_of_a_batch_are_counted_and_logged_by_status() {
    let server = Server::start(&[]);
    let items = ["/dialer?n=2", "/dialer?n=0", "/dialer?n=3", "/dialer?n=1e18&exact"]
        .map(|path| json!({"path": path}));
    server.request("POST", "/batch").json(&json!({"requests": items})).send().await.unwrap();
    let line: Value = serde_json::from_str(&server.await_log("/batch").await).unwrap();
    assert_eq!([&line["status"], &line["items"], &line["items_failed"]], [200, 4, 2]);
    assert_eq!(line["item_statuses"], "200:2,400:1,422:1");
    for (status, count) in [(200, 2), (400, 1), (422, 1), (503, 0)] {
        assert_eq!(server.metric(&format!(r#"batch_items_total{{status="{status}"}}"#)).await, count);
    }
}

#[tokio::test]
async fn every_counter_exists_from_the_start_at_zero() {
    let server = Server::start(&[]);
    let scrape = async || {
        let text = server.get("/metrics").await.text().await.unwrap();
        let samples = text.lines().filter(|line| line.starts_with("knightwalk_") && line.contains("_total"));
        samples
            .map(|line| line.rsplit_once(' ').unwrap())
            .map(|(name, value)| (name.to_owned(), value == "0"))
            .unzip()
    };
    let (mut before, are_zero): (Vec<_>, Vec<_>) = scrape().await;
    assert!(!are_zero.contains(&false));

    for route in server.json("/").await["routes"].as_array().unwrap() {
        if let Some(example) = route["example"].as_str() {
            server.get(example).await;
        }
    }
    for path in ["/dialer?n=0", "/dialer?n=1e18&exact", "/dialer?n=9&method=memo", "/nowhere", "/batch"] {
        server.get(path).await;
    }
    let (mut after, _) = scrape().await;
    before.sort();
    after.sort();
    assert_eq!(before, after);
}

#[tokio::test]
async fn the_metrics_show_the_build_the_workers_the_wait_and_the_memory_in_use() {
    let server = Server::start(ONE_WORKER);
    let build = format!(r#"build_info{{version="{}",simd="#, env!("CARGO_PKG_VERSION"));
    assert_eq!([server.metric(&build).await, server.metric("workers").await], [1, 1]);

    let (memory, waits) =
        (r#"solve_memory_bytes{lane="heavy"}"#, r#"queue_wait_seconds_count{lane="heavy"}"#);
    let blocker = occupy(&server).await;
    let waiter = tokio::spawn(server.request("GET", &heavy(0)).send());
    server.await_metric(HEAVY_WAITING, 1).await;
    assert!(server.metric(memory).await > 0);
    assert_eq!(server.metric(waits).await, 1);
    drop(blocker);
    waiter.await.unwrap().unwrap();
    assert_eq!([server.metric(memory).await, server.metric(waits).await], [0, 2]);
}
