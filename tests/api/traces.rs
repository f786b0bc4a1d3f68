//! The export of traces, to a collector of the test's own.

use std::sync::{Arc, Mutex};

use axum::{Router, body::Bytes, http::StatusCode, routing::post};
use tokio::net::TcpListener;

use crate::{
    observability::TRACEPARENT,
    server::{Server, eventually},
};

struct Collector {
    endpoint: String,
    received: Arc<Mutex<Vec<u8>>>,
}

impl Collector {
    /// Starts a collector that answers every export with `status`.
    async fn start(status: StatusCode) -> Self {
        let received = Arc::new(Mutex::new(Vec::new()));
        let sink = Arc::clone(&received);
        let receive = async move |body: Bytes| {
            sink.lock().unwrap().extend(body);
            status
        };
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let endpoint = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, Router::new().route("/v1/traces", post(receive))).into_future());
        Self { endpoint, received }
    }

    /// What it has received. Protobuf carries text as it is.
    fn text(&self) -> String {
        String::from_utf8_lossy(&self.received.lock().unwrap()).into_owned()
    }
}

fn exporting_to(endpoint: &str, variables: &[(&str, &str)]) -> Server {
    let common =
        [("OTEL_EXPORTER_OTLP_ENDPOINT", endpoint), ("OTEL_BSP_SCHEDULE_DELAY", "50"), ("NO_PROXY", "*")];
    Server::with_variables(&[&common, variables].concat())
}

/// Asks a question and stops the server, which exports what it still holds. Returns the log.
async fn ask_and_stop(mut server: Server) -> String {
    assert_eq!(server.get("/dialer?n=2").await.status(), 200);
    server.signal("TERM");
    assert!(server.await_exit().await.success());
    server.await_log("stopped").await;
    server.log().concat()
}

#[tokio::test]
async fn spans_join_the_callers_trace_and_follow_the_http_conventions() {
    let collector = Collector::start(StatusCode::OK).await;
    let server = exporting_to(&collector.endpoint, &[]);
    for (method, path) in
        [("GET", "/dialer?n=2"), ("GET", "/dialer?n=2"), ("POST", "/nowhere"), ("ODD", "/batch")]
    {
        server.request(method, path).header("traceparent", TRACEPARENT).send().await.unwrap();
    }
    let all_spans =
        async || Some(collector.text()).filter(|text| text.matches("trace-id-16-byte").count() == 5);
    let text = eventually("four requests and a solve", all_spans).await;

    for part in ["parentid", "knightwalk", "service.version", "solve", "/dialer?n=2", "HTTP /batch", "_OTHER"]
    {
        assert!(text.contains(part), "{part}");
    }
    let counts = [
        ("GET /dialer", 2),
        ("POST /", 0),
        ("http.route", 3),
        ("url.path", 4),
        ("http.response.status_code", 4),
    ];
    for (part, count) in counts {
        assert_eq!(text.matches(part).count(), count, "{part}");
    }
}

#[tokio::test]
async fn the_environment_names_the_service() {
    let attributes = ("OTEL_RESOURCE_ATTRIBUTES", "service.name=from-attributes");
    for (variable, name) in [("", "from-attributes"), ("from-variable", "from-variable")] {
        let collector = Collector::start(StatusCode::OK).await;
        let server = exporting_to(&collector.endpoint, &[attributes, ("OTEL_SERVICE_NAME", variable)]);
        server.get("/dialer?n=2").await;
        eventually(name, async || collector.text().contains(name).then_some(())).await;
    }
}

#[tokio::test]
async fn a_setting_that_turns_traces_off_or_cannot_be_followed_exports_nothing() {
    let collector = Collector::start(StatusCode::OK).await;
    let with_tls = collector.endpoint.replace("http", "https");
    let settings = [
        ("OTEL_SDK_DISABLED", "TRUE", false),
        ("OTEL_TRACES_EXPORTER", "none", false),
        ("OTEL_TRACES_EXPORTER", "zipkin", true),
        ("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc", true),
        ("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", "grpc", true),
        ("OTEL_EXPORTER_OTLP_ENDPOINT", &with_tls, true),
    ];
    for (name, value, warns) in settings {
        let log = ask_and_stop(exporting_to(&collector.endpoint, &[(name, value)])).await;
        assert_eq!(log.contains("traces are not exported"), warns, "{name}: {log}");
        assert_eq!(collector.text(), "", "{name}");
    }
}

#[tokio::test]
async fn a_collector_that_refuses_or_is_down_and_a_bad_sampler_leave_a_line() {
    let refusing = Collector::start(StatusCode::UNAUTHORIZED).await;
    // A socket that is bound and does not listen refuses connections.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let down = format!("http://{}", closed.local_addr().unwrap());
    for (endpoint, cause) in [(&refusing.endpoint, "status code: 401"), (&down, "network error")] {
        let server = exporting_to(endpoint, &[("OTEL_TRACES_SAMPLER", "sometimes")]);
        assert_eq!(server.get("/dialer?n=2").await.status(), 200);
        server.await_log(cause).await;
        server.await_log("OTEL_TRACES_SAMPLER").await;
    }
}
