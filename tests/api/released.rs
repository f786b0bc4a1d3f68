//! Every name that a release, up to commit a95e0ec, gave its callers still works.
//!
//! The lists here are a record of those releases. A name must never be changed in them, or removed.

use std::net::TcpListener;

use serde_json::{Value, json};

use crate::{
    HEAVY_RUNNING, occupy,
    server::{BINARY, Server, command, eventually},
};

/// A question: a URL that asks it, its parameters, and the fields of its answer.
///
/// A parameter is written `name|alias|…`, and a field as its path, in which `0` is a list's first item.
struct Question {
    url: &'static str,
    params: &'static [&'static str],
    fields: &'static str,
}

const BOARD: &str = "n height width piece";
const SQUARE: &str = "row|r column|c|col start";
const KEYPAD: &str = "start end piece stay keypad next at_most distinct";

const QUESTIONS: [Question; 12] = [
    Question {
        url: "/probability?n=3&k=2&start=a1&exact",
        params: &[BOARD, SQUARE, "k target legal exact method"],
        fields: "probability log10 exact/numerator exact/denominator exact/walks method query",
    },
    Question {
        url: "/probability/curve?n=3&k=2&start=a1",
        params: &[BOARD, SQUARE, "k target legal points spacing"],
        fields: "points/0/k points/0/probability points/0/log10 query",
    },
    Question { url: "/probability/map?n=3&k=2", params: &[BOARD, "k normalize"], fields: "grid/0/0 query" },
    Question {
        url: "/probability/distribution?n=3&k=2&start=a1",
        params: &[BOARD, SQUARE, "k legal normalize"],
        fields: "grid/0/0 probability log10 query",
    },
    Question {
        url: "/probability/lifetime?n=3&start=a1&exact&percentile=50",
        params: &[BOARD, SQUARE, "exact percentile"],
        fields: "expected_moves variance decay_rate log10_decay_rate percentile_moves \
                 exact/numerator exact/denominator query",
    },
    Question {
        url: "/probability/arrival?n=3&start=a1&exact",
        params: &[BOARD, SQUARE, "target exact"],
        fields: "expected_moves exact/numerator exact/denominator query",
    },
    Question {
        url: "/probability/paths?n=3&k=2&start=a1&exact",
        params: &[BOARD, SQUARE, "k target exit up_to modulus|mod exact"],
        fields: "count modulus exact query",
    },
    Question {
        url: "/dialer?n=2&exact&by=end",
        params: &[KEYPAD, "n hops modulus|mod exact up_to by method"],
        fields: "count modulus exact keys/0/key keys/0/count keys/0/exact method query",
    },
    Question { url: "/dialer/check?number=04", params: &[KEYPAD, "number"], fields: "dialable offset query" },
    Question {
        url: "/dialer/numbers?n=2",
        params: &[KEYPAD, "n hops limit offset sample seed"],
        fields: "numbers/0 total next_offset query",
    },
    Question {
        url: "/dialer/sequence?n=2&exact",
        params: &[KEYPAD, "n hops modulus|mod exact"],
        fields: "counts/0 modulus exact/0 query",
    },
    Question {
        url: "/dialer/recurrence?",
        params: &[KEYPAD],
        fields: "coefficients/0 initial/0 growth query",
    },
];

/// Each service route, with the fields of its answer if that is JSON.
const SERVICE_ROUTES: [(&str, &str); 8] = [
    ("/", "name routes/0/path routes/0/summary routes/0/example"),
    ("/healthz", "status"),
    ("/readyz", "status"),
    (
        "/info",
        "version simd workers limits/deadline_seconds limits/solve_memory_bytes limits/cache_bytes \
         limits/answer_bytes limits/body_bytes limits/url_bytes limits/batch_requests limits/parameters/0/path \
         limits/parameters/0/name limits/parameters/0/min limits/parameters/0/max",
    ),
    ("/openapi.json", "openapi paths"),
    ("/openapi.yaml", ""),
    ("/docs", ""),
    ("/metrics", ""),
];

/// A URL that lacks only its last value, and the keywords that may stand there.
const KEYWORDS: [(&str, &str); 9] = [
    (
        "/probability?n=8&k=30&start=a1&method=",
        "auto forward backward backward_last matrix_power stencil lanczos spectral recurrence",
    ),
    ("/probability?n=8&k=2&start=a1&piece=", "knight king wazir ferz camel zebra giraffe"),
    ("/dialer?n=2&method=", "auto recursion memo bottom_up recurrence"),
    ("/dialer?n=2&piece=", "knight king wazir ferz camel zebra giraffe rook bishop queen pawn"),
    ("/probability/curve?n=8&k=2&start=a1&spacing=", "linear log"),
    ("/dialer?n=2&by=", "start end"),
    ("/dialer?n=2&format=", "json csv"),
    ("/dialer?n=2&keypad=", "phone calculator"),
    ("/dialer?n=2&exact=", "true false 1 0 yes no on off"),
];

const ERROR_CODES: &str = "missing_parameter unknown_parameter invalid_parameter conflicting_parameters \
    invalid_body not_found method_not_allowed request_timeout too_large unsupported too_costly overloaded \
    deadline_exceeded draining internal";

const SERVER_FLAGS: &str =
    "host port workers solve-memory-mb deadline client-timeout cache-mb redis-url cors-origin log-format";

/// Each metric is `name:label,label…`, without its prefix `knightwalk_`.
const METRICS: &str = "http_requests_total:route,status http_request_duration_seconds_bucket:route,status \
    http_requests_in_flight connections refusals_total:code cache_lookups_total:result cache_bytes \
    cache_entries solves_total:route,method solve_duration_seconds_bucket:route,method \
    solves_halted_total:reason solves_running:lane queue_depth:lane log_lines_dropped_total \
    build_info:version,simd workers solve_memory_limit_bytes cache_limit_bytes batch_items_total:status \
    queue_wait_seconds_bucket:lane solve_memory_bytes:lane";

impl Question {
    fn path(&self) -> &'static str {
        self.url.split('?').next().unwrap()
    }

    /// Each spelling of each parameter, with the parameter's full name.
    fn spellings(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let params = self.params.iter().flat_map(|group| group.split(' '));
        params.flat_map(|param| param.split('|').map(|spelling| (spelling, param.split('|').next().unwrap())))
    }
}

fn assert_has_fields(answer: &Value, fields: &str) {
    for field in fields.split_whitespace() {
        assert!(answer.pointer(&format!("/{field}")).is_some(), "{field} is missing from {answer}");
    }
}

#[test]
fn the_library_still_exports_run() {
    assert_eq!(std::any::type_name_of_val(&(knightwalk::run as fn() -> _)), "fn() -> std::process::ExitCode");
}

#[tokio::test]
async fn every_route_answers_with_every_field() {
    let server = Server::start(&[]);
    for Question { url, fields, .. } in QUESTIONS {
        assert_has_fields(&server.json(url).await, fields);
        assert_eq!(server.request("POST", url).send().await.unwrap().status(), 200, "{url}");
    }
    for (path, fields) in SERVICE_ROUTES {
        let response = server.get(path).await;
        assert_eq!(response.status(), 200, "{path}");
        assert_has_fields(&response.json().await.unwrap_or_default(), fields);
    }
    let batch = json!({"requests": [{"path": "/dialer", "params": {"n": 2}}]});
    let answer = server.request("POST", "/batch").json(&batch).send().await.unwrap().json().await.unwrap();
    assert_has_fields(&answer, "responses/0/status responses/0/body/count");
    assert_has_fields(&server.json("/dialer?n=0").await, "type title status detail code field");
}

/// A value that no parameter takes is blamed on the full name, which shows where a spelling leads.
#[tokio::test]
async fn every_parameter_and_alias_is_read_in_a_query_and_as_a_flag() {
    let server = Server::start(&[]);
    for question in QUESTIONS {
        let pairs = question.url.split_once('?').unwrap().1.split_terminator('&');
        let flags: Vec<_> = pairs.map(|pair| format!("--{pair}")).collect();
        for (spelling, name) in question.spellings() {
            let problem = server.json(&format!("{}&{spelling}=!", question.url)).await;
            assert_eq!([&problem["code"], &problem["field"]], ["invalid_parameter", name], "{problem}");

            let mut command = command(BINARY);
            command.args(question.path().split('/').skip(1)).args(&flags);
            let output = command.arg(format!("--{}=!", spelling.replace('_', "-"))).output().unwrap();
            assert_eq!(serde_json::from_slice(&output.stderr).ok(), Some(problem), "{output:?}");
        }
    }
}

#[tokio::test]
async fn every_keyword_is_understood() {
    let server = Server::start(&[]);
    for (url, words) in KEYWORDS {
        for word in words.split(' ') {
            assert_eq!(server.get(&format!("{url}{word}")).await.status(), 200, "{url}{word}");
        }
    }
}

#[tokio::test]
async fn every_error_code_is_in_the_spec() {
    let spec = Server::start(&[]).json("/openapi.json").await;
    let codes = spec["components"]["schemas"]["Problem"]["properties"]["code"]["enum"].as_array().unwrap();
    for code in ERROR_CODES.split(' ') {
        assert!(codes.contains(&code.into()), "{code}");
    }
}

#[test]
fn every_subcommand_has_every_flag_with_its_variable() {
    let questions = QUESTIONS.map(|question| (question.path(), "deadline workers solve-memory-mb"));
    let others =
        [("", SERVER_FLAGS), ("/serve", SERVER_FLAGS), ("/healthcheck", "host port"), ("/openapi", "")];
    for (path, flags) in others.into_iter().chain(questions) {
        let output = command(BINARY).args(path.split('/').skip(1)).arg("-h").output().unwrap();
        assert!(output.status.success(), "{output:?}");
        let help = String::from_utf8(output.stdout).unwrap();
        for flag in flags.split_whitespace() {
            let variable = format!("[env: KNIGHTWALK_{}", flag.to_uppercase().replace('-', "_"));
            let entry =
                help.split_once(&format!("  --{flag} <")).and_then(|(_, rest)| rest.split("  --").next());
            assert!(entry.is_some_and(|entry| entry.contains(&variable)), "{path} lacks {flag}:\n{help}");
        }
    }
}

#[test]
fn the_port_and_the_log_are_still_set_by_their_usual_variables() {
    for format in ["text", "json"] {
        let mut command = command(BINARY);
        let variables = [("PORT", "0"), ("RUST_LOG", "info"), ("KNIGHTWALK_LOG_FORMAT", format)];
        let server = Server::spawn(command.envs(variables));
        assert!(!server.address.ends_with(":8080"));
        assert_eq!(server.log()[0].starts_with('{'), format == "json");
    }
}

#[tokio::test]
async fn every_metric_is_exported_with_its_labels() {
    // A listener that never answers stands in for Redis, which is enough for `redis_up` to appear.
    let redis = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("--redis-url=redis://{}", redis.local_addr().unwrap());
    let server = Server::start(&["--workers=1", "--deadline=24h", &url]);
    for path in ["/dialer?n=2", "/dialer?n=0", "/batch?path=/dialer&n=1..2"] {
        server.get(path).await;
    }
    drop(occupy(&server).await);
    server.await_metric(HEAVY_RUNNING, 0).await;
    let has_halt = async || {
        let text = server.get("/metrics").await.text().await.unwrap();
        text.contains("solves_halted_total").then_some(text)
    };
    let text = eventually("the cancelled solve to be counted", has_halt).await;

    let ours = METRICS.split(' ').chain(["redis_up"]).map(|metric| format!("knightwalk_{metric}"));
    let standard = ["start_time_seconds", "resident_memory_bytes", "cpu_seconds_total"];
    let standard = standard.map(|metric| format!("process_{metric}"));
    for metric in ours.chain(standard.into_iter().filter(|_| cfg!(target_os = "linux"))) {
        let (name, labels) = metric.split_once(':').unwrap_or((&metric, ""));
        let sample = text.lines().find(|line| line.split(['{', ' ']).next() == Some(name));
        let has_labels =
            |line: &str| labels.split_terminator(',').all(|label| line.contains(&format!("{label}=\"")));
        assert!(sample.is_some_and(has_labels), "{metric} is missing from:\n{text}");
    }
}
