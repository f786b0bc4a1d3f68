//! Admission, shared solves and cancellation.

use std::time::Duration;

use tokio::task::JoinSet;

use crate::{
    ENDLESS, HEAVY_RUNNING, HEAVY_WAITING, ONE_WORKER, heavy, occupy,
    server::{Server, header, problem},
    suggestion,
};

const CANCELLED: &str = r#"solves_halted_total{reason="cancelled"}"#;

/// Waits until `count` requests are being handled, besides the one that asks.
async fn await_callers(server: &Server, count: u64) {
    server.await_metric("http_requests_in_flight", count + 1).await;
}

#[tokio::test]
async fn a_full_queue_refuses_heavy_questions_alone() {
    let server = Server::start(ONE_WORKER);
    let blocker = occupy(&server).await;
    let queued: JoinSet<_> = (0..64).map(|index| server.request("GET", &heavy(index)).send()).collect();
    server.await_metric(HEAVY_WAITING, 64).await;

    let refused = server.get(&heavy(64)).await;
    assert_eq!(header(&refused, "retry-after"), "1");
    assert_eq!(problem(refused).await, (429, "overloaded".into()));
    assert_eq!(server.metric(r#"refusals_total{code="overloaded"}"#).await, 1);
    for path in ["/dialer?n=5000", "/healthz", "/readyz"] {
        assert_eq!(server.get(path).await.status(), 200, "{path}");
    }
    assert_eq!(problem(server.get("/dialer?n=1e18&exact").await).await, (422, "too_costly".into()));

    drop(blocker);
    assert!(queued.join_all().await.into_iter().all(|response| response.unwrap().status() == 200));
}

#[tokio::test]
async fn solves_that_do_not_fit_in_memory_together_take_turns() {
    let server = Server::start(&["--workers=2", "--deadline=24h", "--solve-memory-mb=8"]);
    let sweep = "/probability?row=0&column=0&method=forward";
    let refusal = server.json(&format!("{sweep}&n=2000&k=2e6")).await;
    let largest_board =
        refusal["detail"].as_str().unwrap().split('`').find(|part| part.starts_with("n=")).unwrap();
    let hog = format!("{sweep}&{largest_board}&k=");
    let blocker = server.begin(&format!("{hog}1e6")).await;
    server.await_metric(HEAVY_RUNNING, 1).await;
    let _second = server.begin(&format!("{hog}2e6")).await;
    server.await_metric(HEAVY_WAITING, 1).await;
    assert_eq!(server.get("/dialer?n=5000").await.status(), 200);
    assert_eq!([server.metric(HEAVY_RUNNING).await, server.metric(HEAVY_WAITING).await], [1, 1]);
    drop(blocker);
    server.await_metric(HEAVY_WAITING, 0).await;
    server.await_metric(HEAVY_RUNNING, 1).await;
}

#[tokio::test]
async fn two_hundred_identical_requests_cost_one_solve() {
    let server = Server::start(&[ONE_WORKER, &["--cache-mb=0"]].concat());
    let blocker = occupy(&server).await;
    let callers: JoinSet<_> = (0..200).map(|_| server.request("GET", &heavy(0)).send()).collect();
    await_callers(&server, 201).await;
    drop(blocker);

    let responses: Vec<_> = callers.join_all().await.into_iter().map(Result::unwrap).collect();
    let count = |source| responses.iter().filter(|response| header(response, "x-cache") == source).count();
    assert_eq!([count("miss"), count("shared")], [1, 199]);
    assert_eq!(server.metric("solves_total").await, 1);
}

#[tokio::test]
async fn when_the_first_caller_hangs_up_the_others_get_their_answer() {
    let server = Server::start(ONE_WORKER);
    let blocker = occupy(&server).await;
    let first = server.begin(&heavy(0)).await;
    server.await_metric(HEAVY_WAITING, 1).await;
    let second = tokio::spawn(server.request("GET", &heavy(0)).send());
    await_callers(&server, 3).await;
    drop(first);
    await_callers(&server, 2).await;
    drop(blocker);
    assert_eq!(header(&second.await.unwrap().unwrap(), "x-cache"), "shared");
}

#[tokio::test]
async fn a_solve_stops_when_its_last_caller_hangs_up() {
    let server = Server::start(ONE_WORKER);
    let (first, second) = (occupy(&server).await, server.begin(ENDLESS).await);
    await_callers(&server, 2).await;
    drop(first);
    await_callers(&server, 1).await;
    assert_eq!([server.metric(HEAVY_RUNNING).await, server.metric(CANCELLED).await], [1, 0]);
    drop(second);
    server.await_metric(HEAVY_RUNNING, 0).await;
    assert_eq!(server.metric(CANCELLED).await, 1);
    assert_eq!(server.metric(r#"http_requests_total{route="/dialer",status="499"}"#).await, 2);
}

#[tokio::test]
async fn a_solve_stops_when_its_http2_stream_is_reset() {
    let server = Server::start(ONE_WORKER);
    let client = crate::http2::connection();
    let caller = tokio::spawn(client.get(server.url(ENDLESS)).send());
    server.await_metric(HEAVY_RUNNING, 1).await;
    caller.abort();
    server.await_metric(CANCELLED, 1).await;
}

#[tokio::test]
async fn a_caller_that_leaves_the_queue_costs_no_solve() {
    let server = Server::start(ONE_WORKER);
    let (blocker, queued) = (occupy(&server).await, server.begin(&heavy(0)).await);
    server.await_metric(HEAVY_WAITING, 1).await;
    drop(queued);
    server.await_metric(HEAVY_WAITING, 0).await;
    drop(blocker);
    server.await_metric(HEAVY_RUNNING, 0).await;
    // This question waits behind anything that is still queued, and is the only one to be solved.
    assert_eq!(server.get(&heavy(1)).await.status(), 200);
    assert_eq!([server.metric("solves_total").await, server.metric(CANCELLED).await], [1, 1]);
}

#[tokio::test]
async fn a_solve_stops_when_the_deadline_passes() {
    let server = Server::start(&["--deadline=5s"]);
    let longest = suggestion(&server, ENDLESS).await;
    let caller = tokio::spawn(server.request("GET", &format!("/dialer?method=bottom_up&{longest}")).send());
    server.await_metric(HEAVY_RUNNING, 1).await;
    // What is admitted would finish in time, unless the machine stalls.
    server.signal("STOP");
    tokio::time::sleep(Duration::from_secs(5)).await;
    server.signal("CONT");
    assert_eq!(problem(caller.await.unwrap().unwrap()).await, (503, "deadline_exceeded".into()));
    server.await_metric(CANCELLED, 1).await;
}

#[tokio::test]
async fn a_fallback_joins_the_queue_again_whether_it_is_asked_alone_or_in_a_batch() {
    // Lanczos is planned for this maze, and withholds its answer.
    let query = "n=24&piece=1:20&start=3:20&target=23:10&k=68719476736";
    let server = Server::start(&["--cache-mb=0", "--deadline=1h"]);
    let answer = server.json(&format!("/probability?{query}")).await;
    assert_eq!(answer["method"], "matrix_power");
    assert!(server.metric(r#"solves_halted_total{reason="readmitted"}"#).await >= 1);

    let params: std::collections::BTreeMap<_, _> = form_urlencoded::parse(query.as_bytes()).collect();
    let batch = serde_json::json!({"requests": [{"path": "/probability", "params": params}]});
    let responses: serde_json::Value =
        server.request("POST", "/batch").json(&batch).send().await.unwrap().json().await.unwrap();
    assert_eq!(responses["responses"][0]["body"], answer);
}
