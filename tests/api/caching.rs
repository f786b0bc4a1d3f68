//! The cache, and the headers that speak of it.

use serde_json::Value;

use crate::server::{Server, header};

async fn source(server: &Server, path: &str) -> String {
    header(&server.get(path).await, "x-cache").to_owned()
}

#[tokio::test]
async fn spellings_of_one_question_share_one_solve_and_its_bytes() {
    let server = Server::start(&[]);
    let first = server.get("/dialer?n=1000").await;
    let second =
        server.request("POST", "/dialer/").body(r#"{"Hops":"999","mod":"1e9+7"}"#).send().await.unwrap();
    assert_eq!([header(&first, "x-cache"), header(&second, "x-cache")], ["miss", "hit"]);
    assert!(header(&first, "server-timing").starts_with("solve;dur="));
    assert_eq!([header(&second, "server-timing"), header(&second, "etag")], ["", ""]);
    assert_eq!(first.bytes().await.unwrap(), second.bytes().await.unwrap());
    assert_eq!(server.metric("solves_total").await, 1);
}

#[tokio::test]
async fn no_cache_solves_afresh() {
    let server = Server::start(&[]);
    server.get("/dialer?n=5").await;
    let again = server.request("GET", "/dialer?n=5").header("cache-control", "max-age=0, No-Cache");
    assert_eq!(header(&again.send().await.unwrap(), "x-cache"), "miss");
    assert_eq!(server.metric("solves_total").await, 2);
}

#[tokio::test]
async fn a_matching_tag_gives_304() {
    let server = Server::start(&[]);
    for path in ["/dialer?n=5", "/dialer/sequence?n=50000"] {
        let tag = header(&server.get(path).await, "etag").to_owned();
        let weak = format!("W/{}", tag.trim_start_matches("W/"));
        for (theirs, status) in
            [(&*tag, 304), (&weak, 304), (&format!("\"0\", {tag}"), 304), ("*", 304), ("\"0\"", 200)]
        {
            let response = server.request("GET", path).header("if-none-match", theirs).send().await.unwrap();
            assert_eq!((response.status().as_u16(), header(&response, "etag")), (status, &*tag), "{theirs}");
            assert_eq!(header(&response, "cache-control"), "public, max-age=86400");
        }
    }
}

#[tokio::test]
async fn a_304_states_no_length() {
    let server = Server::start(&[]);
    for client in [server.client.clone(), crate::http2::connection()] {
        for path in ["/dialer?n=5", "/dialer/sequence?n=50000", "/docs"] {
            for request in [client.head(server.url(path)), client.get(server.url(path))] {
                let response = request.header("if-none-match", "*").send().await.unwrap();
                assert_eq!(
                    (response.status().as_u16(), header(&response, "content-length")),
                    (304, ""),
                    "{path}"
                );
            }
        }
    }
}

#[tokio::test]
async fn a_full_cache_forgets_its_oldest_answers() {
    let server = Server::start(&["--cache-mb=1"]);
    let path = |index: u32| format!("/dialer/sequence?n={}", 10_000 + index);
    for index in 0..30 {
        assert_eq!(source(&server, &path(index)).await, "miss");
    }
    assert!((1 << 19..=1 << 20).contains(&server.metric("cache_bytes").await));
    assert_eq!([source(&server, &path(29)).await, source(&server, &path(0)).await], ["hit", "miss"]);
}

#[tokio::test]
async fn a_hit_on_any_spelling_keeps_the_answer_for_all() {
    let server = Server::start(&["--cache-mb=1"]);
    for index in 0..30 {
        server.get("/dialer?hops=4").await;
        server.get(&format!("/dialer/sequence?n={}", 10_000 + index)).await;
    }
    assert_eq!(source(&server, "/dialer?n=5").await, "hit");
}

#[tokio::test]
async fn a_cache_of_no_size_keeps_nothing() {
    let server = Server::start(&["--cache-mb=0"]);
    assert_eq!(
        [source(&server, "/dialer?n=5").await, source(&server, "/dialer?n=5").await],
        ["miss", "miss"]
    );
}

/// The first hit on a spelling is routed and parsed, and later ones may go by the URL alone.
#[tokio::test]
async fn a_known_url_gets_what_a_routed_one_gets() {
    let server = Server::start(&["--cors-origin=https://a.example"]);
    let client = reqwest::Client::builder().no_proxy().no_gzip().build().unwrap();
    // Their answers lie on either side of the size from which bodies are compressed.
    let questions = ["/dialer?n=5", "/dialer?exact&n=2500", "/dialer?exact&n=2700"];
    let headers = [
        ("accept", "*/*"),
        ("accept-encoding", "gzip"),
        ("accept-encoding", "*;q=0"),
        ("if-none-match", "*"),
        ("origin", "https://a.example"),
        ("traceparent", "00-0123456789abcdef0123456789abcdef-0123456789abcdef-01"),
    ];
    let mut spellings = 0;
    for question in questions {
        server.get(question).await;
        for (method, (name, value)) in
            ["GET", "HEAD", "POST"].into_iter().flat_map(|method| headers.map(|header| (method, header)))
        {
            spellings += 1;
            let url = server.url(&format!("{question}{}", "&".repeat(spellings)));
            let ask = async |id: String| {
                let request = client.request(method.parse().unwrap(), &url).header("x-request-id", &id);
                let mut response = request.header(name, value).send().await.unwrap();
                let mut line: Value = serde_json::from_str(&server.await_log(&id).await).unwrap();
                for varying in ["timestamp", "id", "latency_ms"] {
                    line[varying].take();
                }
                for varying in ["date", "x-request-id"] {
                    response.headers_mut().remove(varying).unwrap();
                }
                (response.status(), response.headers().clone(), line, response.bytes().await.unwrap())
            };
            let routed = ask(format!("routed-{spellings}-")).await;
            assert_eq!(ask(format!("known-{spellings}-")).await, routed, "{method} {url} {name}");
        }
    }
    assert_eq!(server.metric(r#"cache_lookups_total{result="hit"}"#).await, 2 * spellings as u64);
    // Three answers, and the spellings of the small two that GET and HEAD used.
    assert_eq!(server.metric("cache_entries").await, 3 + 2 * 2 * headers.len() as u64);
}

#[tokio::test]
async fn a_body_changes_the_question_and_never_what_its_url_alone_asks() {
    let server = Server::start(&[]);
    for _ in 0..3 {
        for (body, count) in [("mod=7", 6), ("", 20)] {
            let response = server.request("GET", "/dialer?hops=1").body(body).send().await.unwrap();
            assert_eq!(response.json::<Value>().await.unwrap()["count"], count);
        }
    }
}
