//! The log, the metrics and the traces.

use std::sync::{Arc, Mutex};

use axum::{Router, body::Bytes, routing::post};
use serde_json::{Value, json};

use crate::server::{BINARY, Server, command, eventually};

const TRACEPARENT: &str = "00-74726163652d69642d31362d62797465-706172656e746964-01";

#[tokio::test]
async fn each_request_is_one_line_of_the_log() {
    let server = Server::start(&[]);
    let request = server.request("GET", "/dialer?hops=4").header("x-request-id", "first");
    request.header("traceparent", TRACEPARENT).send().await.unwrap();
    server.request("GET", "/dialer?n=0").header("x-request-id", "second").send().await.unwrap();

    let second: Value = serde_json::from_str(&server.await_log("second").await).unwrap();
    assert_eq!([&second["status"], &second["code"]], [&json!(400), &json!("invalid_parameter")]);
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
    for name in ["\nprocess_resident_memory_bytes ", "\nprocess_cpu_seconds_total "] {
        assert_eq!(text.contains(name), cfg!(target_os = "linux"), "{name}");
    }
}

#[tokio::test]
#[should_panic(expected = "there is no metric knightwalk_solves_runing")]
async fn a_test_that_reads_a_missing_metric_fails() {
    Server::start(&[]).metric("solves_runing").await;
}

#[tokio::test]
async fn spans_are_exported_as_part_of_the_callers_trace() {
    let received = Arc::new(Mutex::new(Vec::new()));
    let sink = Arc::clone(&received);
    let collector =
        Router::new().route("/v1/traces", post(async move |body: Bytes| sink.lock().unwrap().extend(body)));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let endpoint = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, collector).into_future());

    let variables =
        [("OTEL_EXPORTER_OTLP_ENDPOINT", &*endpoint), ("OTEL_BSP_SCHEDULE_DELAY", "50"), ("NO_PROXY", "*")];
    let server = Server::spawn(command(BINARY).arg("--port=0").envs(variables));
    for _miss_then_hit in 0..2 {
        server.request("GET", "/dialer?n=2").header("traceparent", TRACEPARENT).send().await.unwrap();
    }

    // The ids in `TRACEPARENT` spell words, which protobuf carries as they are.
    let all_spans = async || {
        let text = String::from_utf8_lossy(&received.lock().unwrap()).into_owned();
        (text.matches("trace-id-16-byte").count() == 3).then_some(text)
    };
    let text = eventually("two requests and a solve", all_spans).await;
    for part in ["parentid", "knightwalk", "request", "solve", "/dialer?n=2"] {
        assert!(text.contains(part), "{part}");
    }
}
