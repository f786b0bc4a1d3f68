//! The cache, and the headers that speak of it.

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
async fn a_cache_of_no_size_keeps_nothing() {
    let server = Server::start(&["--cache-mb=0"]);
    assert_eq!(
        [source(&server, "/dialer?n=5").await, source(&server, "/dialer?n=5").await],
        ["miss", "miss"]
    );
}
