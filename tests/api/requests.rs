//! What a single request may send, and what it gets back.

use serde_json::Value;

use crate::{
    server::{Server, header, problem},
    suggestion,
};

#[tokio::test]
async fn a_usable_request_id_is_kept_and_any_other_is_replaced() {
    let server = Server::start(&[]);
    let (longest, too_long) = ("x".repeat(128), "x".repeat(129));
    for (id, kept) in [("abc-123", true), (&longest, true), (&too_long, false), ("a b", false), ("", false)] {
        let response = server.request("GET", "/nowhere").header("x-request-id", id).send().await.unwrap();
        let given = header(&response, "x-request-id");
        assert!(!given.is_empty() && (given == id) == kept, "{id:?} became {given:?}");
    }
}

#[tokio::test]
async fn a_body_may_have_a_mebibyte_and_no_more() {
    let server = Server::start(&[]);
    let post = async |size: usize| {
        let body = r#"{"n":2}"#.to_owned() + &" ".repeat(size - 7);
        server.request("POST", "/dialer").body(body).send().await.unwrap()
    };
    assert_eq!(post(1 << 20).await.status(), 200);
    for size in [(1 << 20) + 1, 8 << 20] {
        assert_eq!(problem(post(size).await).await, (413, "too_large".into()));
    }
}

#[tokio::test]
async fn a_url_may_have_16_kibibytes_and_no_more() {
    let server = Server::start(&[]);
    let url = |size: usize| format!("/dialer?n={:0>1$}", 2, size - 10);
    assert_eq!(server.json(&url(16_384)).await["count"], 20);
    for size in [16_385, 60_000] {
        assert_eq!(problem(server.get(&url(size)).await).await, (414, "too_large".into()));
    }
}

#[tokio::test]
async fn a_problem_quotes_little_of_the_input() {
    let server = Server::start(&[]);
    let long = "Q".repeat(5000);
    let bodies = [
        format!("n={long}"),
        format!("{long}=1"),
        format!("\"{long}\""),
        format!("[\"{long}\"]"),
        format!(r#"{{"n":["{long}"]}}"#),
    ];
    let mut requests: Vec<_> = bodies.map(|body| server.request("POST", "/dialer").body(body)).into();
    requests.extend([server.request("GET", &format!("/{long}")), server.request(&long, "/dialer")]);
    for request in requests {
        let problem: Value = request.send().await.unwrap().json().await.unwrap();
        assert!(problem["detail"].as_str().unwrap().matches('Q').count() <= 100, "{problem}");
    }
}

#[tokio::test]
async fn a_get_with_a_body_is_answered_but_not_for_caches() {
    let server = Server::start(&[]);
    let response = server.request("GET", "/dialer?n=2").body(r#"{"mod":7}"#).send().await.unwrap();
    assert_eq!(header(&response, "cache-control"), "");
    assert_eq!(response.json::<Value>().await.unwrap()["count"], 6);
}

#[tokio::test]
async fn would_fit_can_be_sent_as_it_is_and_keeps_the_format() {
    let server = Server::start(&["--deadline=24h", "--solve-memory-mb=2", "--workers=1"]);
    let questions = [
        ("/dialer", "n=1e18&exact&keypad=12/3./.4&piece=king", "application/json"),
        ("/probability", "n=8&k=5&start=a1&exact&method=stencil&format=CSV", "text/csv"),
        ("/probability/arrival", "n=1e6&start=0:0&target=5:5&format=csv", "text/csv"),
    ];
    for (path, query, media_type) in questions {
        // Advice waits for no worker.
        let blocker = crate::occupy(&server).await;
        let refusal = server.json(&format!("{path}?{query}")).await;
        drop(blocker);
        server.await_metric(crate::HEAVY_RUNNING, 0).await;
        let response = server.get(&format!("{path}?{}", refusal["would_fit"].as_str().unwrap())).await;
        assert_eq!(response.status(), 200, "{refusal}");
        assert!(response.headers()["content-type"].to_str().unwrap().starts_with(media_type), "{refusal}");
    }
}

#[tokio::test]
async fn a_curve_begins_at_k_min_which_is_at_most_k() {
    let server = Server::start(&[]);
    let curve = async |rest: &str| server.json(&format!("/probability/curve?n=8&start=a1&k=80&{rest}")).await;
    let (late, whole) = (curve("k_min=10&points=4&spacing=log").await, curve("points=9").await);
    for (index, place) in [1, 2, 4, 8].into_iter().enumerate() {
        let (point, same) = (&late["points"][index], &whole["points"][place]);
        assert_eq!(point["k"], same["k"]);
        assert!((point["log10"].as_f64().unwrap() - same["log10"].as_f64().unwrap()).abs() < 1e-10);
    }
    assert_eq!(curve("k_min=0&points=9").await, whole);
    let refusal = curve("k_min=81").await;
    assert_eq!([&refusal["code"], &refusal["field"]], ["invalid_parameter", "k_min"]);
}

#[tokio::test]
async fn what_a_refusal_suggests_is_admitted_and_nearly_the_most() {
    let server = Server::start(&["--deadline=1h", "--solve-memory-mb=2"]);
    for (path, n) in
        [("/dialer?exact&", "1e18"), ("/dialer?method=memo&", "1e9"), ("/dialer/sequence?exact&", "1e5")]
    {
        let change = suggestion(&server, &format!("{path}n={n}")).await;
        assert_eq!(server.get(&format!("{path}{change}")).await.status(), 200, "{path}{change}");
        let n: u64 = change.strip_prefix("n=").unwrap().parse().unwrap();
        let more = server.get(&format!("{path}n={}", n + n / 20 + 1)).await;
        assert_eq!(problem(more).await, (422, "too_costly".into()));
    }
}

#[tokio::test]
async fn large_answers_alone_are_compressed() {
    let server = Server::start(&[]);
    let raw = reqwest::Client::builder().no_proxy().no_gzip().build().unwrap();
    let large = "/dialer/sequence?n=50000";
    for (path, encoding) in [(large, "gzip"), ("/dialer?n=2", "")] {
        let response = raw.get(server.url(path)).header("accept-encoding", "gzip").send().await.unwrap();
        assert_eq!(header(&response, "content-encoding"), encoding);
    }
    let plain = raw.get(server.url(large)).send().await.unwrap();
    assert_eq!(header(&plain, "vary"), "accept-encoding");
    assert_eq!(plain.bytes().await.unwrap(), server.get(large).await.bytes().await.unwrap());
}

#[tokio::test]
async fn only_the_named_origins_may_call_from_a_page() {
    let named = ["--cors-origin=https://a.example/", "--cors-origin=https://b.example"];
    let spelled =
        ["--cors-origin=https://A.example:443,http://b.example:80,http://c.example:443,tauri://localhost"];
    let cases: [(&[&str], _, _); 9] = [
        (&spelled, "https://a.example", "https://a.example"),
        (&spelled, "http://b.example", "http://b.example"),
        (&spelled, "http://c.example", ""),
        (&spelled, "http://c.example:443", "http://c.example:443"),
        (&spelled, "tauri://localhost", "tauri://localhost"),
        (&named, "https://a.example", "https://a.example"),
        (&named, "https://c.example", ""),
        (&["--cors-origin=*"], "https://c.example", "*"),
        (&[], "https://a.example", ""),
    ];
    for (flags, origin, allowed) in cases {
        let server = Server::start(flags);
        for (method, path) in [("GET", "/dialer?n=2"), ("GET", "/dialer"), ("OPTIONS", "/batch")] {
            let request = server.request(method, path).header("access-control-request-method", "POST");
            let response = request.header("origin", origin).send().await.unwrap();
            assert_eq!(header(&response, "access-control-allow-origin"), allowed, "{method} {path}");
        }
    }
}

#[tokio::test]
async fn every_route_in_the_index_exists() {
    let server = Server::start(&[]);
    let index = server.json("/").await;
    let routes = index["routes"].as_array().unwrap();
    assert!(routes.len() > 8);
    for route in routes {
        let response = server.request("DELETE", route["path"].as_str().unwrap()).send().await.unwrap();
        assert_ne!(header(&response, "allow"), "");
        assert_eq!(problem(response).await, (405, "method_not_allowed".into()));
    }
}

#[tokio::test]
async fn a_caller_that_rules_out_every_coding_still_gets_its_answer() {
    let server = Server::start(&[]);
    for codings in ["identity;q=0", "br, *;q=0", "gzip;q=0, identity;q=0"] {
        let response = server.request("GET", "/dialer?n=2").header("accept-encoding", codings).send().await;
        assert_eq!(response.unwrap().status(), 200, "{codings}");
    }
}

#[tokio::test]
async fn a_compressed_body_gets_415_whether_or_not_it_is_labelled() {
    let server = Server::start(&[]);
    let post = async |path, coding, body: &'static [u8]| {
        server.request("POST", path).header("content-encoding", coding).body(body).send().await.unwrap()
    };
    for path in ["/dialer", "/batch"] {
        for (coding, body) in
            [("gzip", &b"\x1f\x8b\x08"[..]), ("identity, br", b"\x0b\x01"), ("", b"\x1f\x8b\x08")]
        {
            let response = post(path, coding, body).await;
            assert_eq!(header(&response, "accept-encoding"), "identity");
            assert_eq!(problem(response).await, (415, "unsupported_encoding".into()));
        }
    }
    assert_eq!(post("/dialer", "Identity", b"n=2").await.status(), 200);
}
