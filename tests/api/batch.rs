//! Many questions in one request.

use serde_json::{Value, json};

use crate::{
    HEAVY_WAITING, ONE_WORKER, heavy, occupy,
    server::{Server, eventually, problem},
};

async fn ask(request: reqwest::RequestBuilder) -> Vec<Value> {
    let mut body: Value = request.send().await.unwrap().json().await.unwrap();
    serde_json::from_value(body["responses"].take()).unwrap()
}

fn batch(server: &Server, paths: impl IntoIterator<Item = impl Into<String>>) -> reqwest::RequestBuilder {
    let requests: Vec<_> = paths.into_iter().map(|path| json!({"path": path.into()})).collect();
    server.request("POST", "/batch").json(&json!({"requests": requests}))
}

#[tokio::test]
async fn each_item_gets_what_it_would_get_alone() {
    let server = Server::start(&[]);
    let paths = [&heavy(0), "/dialer?n=2", "/dialer?n=0", "/dialer?n=1e18&exact", "/dialer/numbers/?n=2"];
    let responses = ask(batch(&server, paths)).await;
    assert_eq!(responses.len(), paths.len());
    for (path, item) in paths.into_iter().zip(responses) {
        let alone = server.get(path).await;
        assert_eq!(
            item,
            json!({"path": path, "status": alone.status().as_u16(), "body": alone.json::<Value>().await.unwrap()})
        );
    }
    assert_eq!(server.metric("solves_total").await, 3, "a batch fills the same cache");
}

#[tokio::test]
async fn a_malformed_item_fails_alone() {
    let server = Server::start(&[]);
    let body = r#"{"requests": [
        7, {}, {"path": []}, {"path": "/dialer", "params": []}, {"path": "/dialer", "parms": {"n": 2}},
        {"path": "/dialer", "params": {"n": 2, "n": 3}}, {"path": "/healthz"},
        {"path": "/dialer", "params": {"n": 999999999999999999}}
    ]}"#;
    let responses = ask(server.request("POST", "/batch").body(body)).await;
    let codes: Vec<_> =
        responses.iter().map(|item| item["body"]["code"].as_str().unwrap_or("none")).collect();
    let expected = "invalid_body missing_parameter invalid_parameter invalid_parameter unknown_parameter \
                    conflicting_parameters not_found none";
    assert_eq!(codes.join(" "), expected);
    assert_eq!(responses[7]["body"]["count"], 666_097_370);
}

#[tokio::test]
async fn a_malformed_batch_is_refused_whole() {
    let server = Server::start(&[]);
    let bodies = [
        ("", "missing_parameter"),
        ("[] []", "invalid_body"),
        ("requests=1", "invalid_body"),
        (r#"{"requests": {}}"#, "invalid_parameter"),
        (r#"{"request": []}"#, "unknown_parameter"),
    ];
    for (body, code) in bodies {
        let response = server.request("POST", "/batch").body(body).send().await.unwrap();
        assert_eq!(problem(response).await, (400, code.into()), "{body}");
    }
}

#[tokio::test]
async fn items_past_the_limit_on_size_fail_alone() {
    let server = Server::start(&["--deadline=2min"]);
    let mut paths = vec!["/dialer/sequence?n=100000"; 20];
    paths.push("/dialer?n=2");
    let response = batch(&server, paths).send().await.unwrap().bytes().await.unwrap();
    assert!((14 << 20..=16 << 20).contains(&response.len()));
    let body: Value = serde_json::from_slice(&response).unwrap();
    assert_eq!([0, 19, 20].map(|index| &body["responses"][index]["status"]), [200, 422, 200]);
}

#[tokio::test]
async fn items_past_the_deadline_fail_alone() {
    let server = Server::start(&["--deadline=2s"]);
    let slow = (0..998).map(|index| heavy(10_000_000 + index));
    let responses =
        ask(batch(&server, slow.chain(["/dialer?n=1e18&exact", "/dialer?n=2"].map(String::from)))).await;
    assert_eq!(responses[997]["body"]["code"], "deadline_exceeded");
    assert_eq!(responses[998]["body"]["code"], "too_costly");
    assert_eq!(responses[999]["body"]["count"], 20);
}

#[tokio::test]
async fn a_batch_takes_turns_with_other_callers() {
    let server = Server::start(ONE_WORKER);
    let blocker = occupy(&server).await;
    let endless_after_one = [&heavy(0), crate::ENDLESS];
    let _batch = tokio::spawn(batch(&server, endless_after_one).send());
    server.await_metric(HEAVY_WAITING, 1).await;
    let other = tokio::spawn(server.request("GET", &heavy(1)).send());
    server.await_metric(HEAVY_WAITING, 2).await;
    drop(blocker);
    assert_eq!(other.await.unwrap().unwrap().status(), 200);
}

#[tokio::test]
async fn batches_that_wait_for_a_worker_get_no_cheap_batch_refused() {
    let server = Server::start(ONE_WORKER);
    let _blocker = occupy(&server).await;
    let cheap = |count| (1..=count).map(|n| format!("/dialer?n={n}"));
    let items: Vec<_> = cheap(999).chain([heavy(0)]).map(|path| json!({"path": path})).collect();
    let padded = json!(items).to_string() + &" ".repeat(500_000);
    let mixed = || server.request("POST", "/batch").body(padded.clone()).header("cache-control", "no-cache");

    // Each has half a mebibyte of body, and claims as much again for its answers.
    let mut waiting = 0;
    let turned_away = loop {
        let caller = tokio::spawn(ask(mixed()));
        let settled =
            async || (caller.is_finished() || server.metric(HEAVY_WAITING).await > waiting).then_some(());
        eventually("the batch to wait or end", settled).await;
        if caller.is_finished() {
            break caller.await.unwrap();
        }
        waiting += 1;
    };
    assert!((33..64).contains(&waiting), "their budget runs out, and neither the bodies' nor the queue");
    assert_eq!([0, 999].map(|index| &turned_away[index]["status"]), [200, 429]);
    assert!(ask(batch(&server, cheap(1000))).await.iter().all(|item| item["status"] == 200));
}

#[tokio::test]
async fn a_valid_id_comes_back_even_if_its_item_is_refused() {
    let server = Server::start(&[]);
    let (longest, too_long) = (json!("é".repeat(128)), json!("é".repeat(129)));
    let valid = [json!("a \"b\""), json!(""), json!(0), json!(-7), json!(1u64 << 53), longest];
    let invalid = [json!((1u64 << 53) + 1), json!(1.5), json!(true), json!([1]), too_long];
    let items: Vec<_> = valid.iter().chain(&invalid).map(|id| json!({"parms": {}, "id": id})).collect();
    let responses = ask(server.request("POST", "/batch").json(&items)).await;
    let (with_valid, with_invalid) = responses.split_at(valid.len());
    assert!(with_valid.iter().map(|item| &item["id"]).eq(&valid));
    assert!(with_invalid.iter().all(|item| item.get("id").is_none() && item["body"]["field"] == "id"));
}
