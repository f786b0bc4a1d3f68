//! HTTP/2, where one connection can hold many requests.

use reqwest::{Client, RequestBuilder};
use serde_json::Value;
use tokio::task::JoinSet;

use crate::{
    ENDLESS, ONE_WORKER,
    server::{Server, eventually, header, problem},
};

/// About half a megabyte of answer, many times a stream's window.
const LARGE: &str = "/dialer/sequence?n=50000";

/// A client that sends all its requests on one connection, and leaves their bodies as they come.
pub fn connection() -> Client {
    let builder = Client::builder().no_proxy().no_gzip().http2_prior_knowledge();
    builder.http2_initial_stream_window_size(1024).build().unwrap()
}

#[tokio::test]
async fn it_works_without_tls() {
    let server = Server::start(&[]);
    let client = connection();
    let body = r#"{"n":50000}"#.to_owned() + &" ".repeat(500_000);
    let response = client.post(server.url("/dialer/sequence")).body(body).send().await.unwrap();
    assert_eq!(response.version(), reqwest::Version::HTTP_2);
    assert_eq!(response.json::<Value>().await.unwrap(), server.json("/dialer/sequence?n=50000").await);
}

#[tokio::test]
async fn a_refusal_of_head_has_no_body() {
    let server = Server::start(&[]);
    let response = connection().head(server.url(&"/".repeat(17_000))).send().await.unwrap();
    assert_eq!(response.status(), 414);
    assert_eq!(response.bytes().await.unwrap(), "");
}

#[tokio::test]
async fn head_gets_the_headers_of_a_compressed_answer_and_no_body() {
    let server = Server::start(&[]);
    let request = connection().head(server.url(LARGE)).header("accept-encoding", "gzip");
    let response = request.send().await.unwrap();
    assert_eq!([header(&response, "content-encoding"), header(&response, "content-length")], ["gzip", ""]);
    assert_eq!(response.bytes().await.unwrap(), "");
}

#[tokio::test]
async fn streams_that_wait_are_bounded_and_cheap_ones_beside_them_are_served() {
    let server = Server::start(ONE_WORKER);
    let ballast = "x".repeat(60_000);
    let mut callers = JoinSet::new();
    let clients = [(); 3].map(|()| connection());
    for client in &clients {
        for _ in 0..200 {
            callers.spawn(client.get(server.url(ENDLESS)).header("x-ballast", &ballast).send());
        }
    }
    let refused = callers.join_next().await.unwrap().unwrap().unwrap();
    assert_eq!(problem(refused).await, (429, "overloaded".into()));
    // The grace for a cheap request is a tenth of a second, which a busy machine can sleep through.
    for path in ["/readyz", "/dialer?n=7"] {
        let ask = || {
            clients[0]
                .get(server.url(path))
                .header("cache-control", "no-cache")
                .header("x-ballast", &ballast)
                .send()
        };
        eventually(path, async || ask().await.unwrap().error_for_status().ok()).await;
    }
    callers.shutdown().await;
    server.await_metric("http_requests_in_flight", 1).await;
}

#[tokio::test]
async fn streams_that_stall_are_bounded_and_other_connections_are_served() {
    let server = Server::start(&["--client-timeout=1h", "--deadline=3s", "--cors-origin=*"]);
    let ask = async |client: &Client| {
        client.get(server.url(LARGE)).header("accept-encoding", "gzip").send().await.unwrap()
    };
    let (greedy, mut stalled) = ([connection(), connection()], Vec::new());
    let refused = loop {
        assert!(stalled.len() < 500, "no stream was refused");
        match ask(&greedy[stalled.len() % 2]).await {
            response if response.status() == 200 => stalled.push(response),
            response => break response,
        }
    };
    assert_eq!(header(&refused, "access-control-allow-origin"), "*");
    assert_eq!(problem(refused).await, (429, "overloaded".into()));
    assert_eq!(stalled.iter().filter(|response| header(response, "content-encoding") == "gzip").count(), 64);
    assert!(stalled.iter().all(|response| header(response, "vary").contains("accept-encoding")));

    // More than its allowance holds at once, so these take turns.
    let modest = Client::builder().no_proxy().http2_prior_knowledge().build().unwrap();
    let read = |request: RequestBuilder| async { request.send().await?.error_for_status()?.text().await };
    let readers: JoinSet<_> = (0..6).map(|_| read(modest.get(server.url(LARGE)))).collect();
    assert!(readers.join_all().await.into_iter().all(|text| text.unwrap().ends_with('}')));

    drop(stalled);
    let compressed = async || (header(&ask(&greedy[0]).await, "content-encoding") == "gzip").then_some(());
    eventually("the streams to give back what they held", compressed).await;
}
