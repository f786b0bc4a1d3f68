//! The export of traces, to a collector of the test's own.

use std::sync::{Arc, Mutex};

use axum::{
    Router,
    body::Bytes,
    http::{HeaderMap, StatusCode},
    routing::post,
};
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
        let receive = async move |headers: HeaderMap, body: Bytes| {
            sink.lock().unwrap().extend(format!("{headers:?}").bytes().chain(body));
            status
        };
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let endpoint = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, Router::new().route("/v1/traces", post(receive))).into_future());
        Self { endpoint, received }
    }

    /// The headers and bodies that it has received. Protobuf carries text as it is.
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
async fn the_variables_are_read_as_the_standard_says() {
    let general = ("OTEL_EXPORTER_OTLP_HEADERS", "x-team=all%20signals");
    let settings: [(&[_], _); 6] = [
        (&[general, ("OTEL_EXPORTER_OTLP_TRACES_HEADERS", "")], r#""x-team": "all signals""#),
        (&[general, ("OTEL_EXPORTER_OTLP_TRACES_HEADERS", "x-team=traces")], r#""x-team": "traces""#),
        (&[("OTEL_RESOURCE_ATTRIBUTES", "a=1, owner = caf%C3%A9%2C%20ltd+co")], "café, ltd+co"),
        (&[("OTEL_RESOURCE_ATTRIBUTES", "service.name=two%20words")], "two words"),
        (&[("OTEL_EXPORTER_OTLP_TIMEOUT", "0"), ("OTEL_BSP_EXPORT_TIMEOUT", "0")], "GET /dialer"),
        (&[("OTEL_TRACES_SAMPLER", ""), ("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "")], "GET /dialer"),
    ];
    for (variables, expected) in settings {
        let collector = Collector::start(StatusCode::OK).await;
        let server = exporting_to(&collector.endpoint, variables);
        server.get("/dialer?n=2").await;
        eventually(expected, async || collector.text().contains(expected).then_some(())).await;
        assert!(!server.log().concat().contains("WARN"), "{:?}", server.log());
    }
}

#[tokio::test]
async fn the_samplers_name_ignores_case() {
    let collector = Collector::start(StatusCode::OK).await;
    for name in ["ALWAYS_OFF", "ParentBased_Always_Off", "TraceIdRatio", "PARENTBASED_TRACEIDRATIO"] {
        let variables = [("OTEL_TRACES_SAMPLER", name), ("OTEL_TRACES_SAMPLER_ARG", "0")];
        let log = ask_and_stop(exporting_to(&collector.endpoint, &variables)).await;
        assert_eq!((collector.text().as_str(), log.contains("WARN")), ("", false), "{name}: {log}");
    }
}

#[tokio::test]
async fn either_timeout_ends_an_export_that_the_collector_never_answers() {
    let silent = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let endpoint = format!("http://{}", silent.local_addr().unwrap());
    for [exporter, processor] in [["50", "0"], ["0", "50"], ["86400000", "50"]] {
        let variables = [("OTEL_EXPORTER_OTLP_TIMEOUT", exporter), ("OTEL_BSP_EXPORT_TIMEOUT", processor)];
        let server = exporting_to(&endpoint, &variables);
        server.get("/dialer?n=2").await;
        server.await_log("ExportError").await;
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
