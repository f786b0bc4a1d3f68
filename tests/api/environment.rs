//! What the program makes of the variables and the limits that it is started with.

use std::process::Output;

use serde_json::{Value, json};

use crate::server::{BINARY, Server, command};

/// What Kubernetes sets beside Services named `knightwalk` and `knightwalk-redis`.
const SERVICE_LINKS: [(&str, &str); 10] = [
    ("KNIGHTWALK_PORT", "tcp://127.0.0.1:80"),
    ("KNIGHTWALK_PORT_80_TCP", "tcp://127.0.0.1:80"),
    ("KNIGHTWALK_PORT_80_TCP_ADDR", "127.0.0.1"),
    ("KNIGHTWALK_PORT_80_TCP_PORT", "80"),
    ("KNIGHTWALK_PORT_80_TCP_PROTO", "tcp"),
    ("KNIGHTWALK_SERVICE_HOST", "127.0.0.1"),
    ("KNIGHTWALK_SERVICE_PORT", "80"),
    ("KNIGHTWALK_SERVICE_PORT_HTTP", "80"),
    ("KNIGHTWALK_REDIS_PORT", "tcp://127.0.0.1:6379"),
    ("KNIGHTWALK_REDIS_SERVICE_HOST", "127.0.0.1"),
];

fn run(line: &str, variables: &[(&str, &str)]) -> (Option<i32>, String) {
    let Output { status, stderr, .. } =
        command(BINARY).args(line.split_whitespace()).envs(variables.iter().copied()).output().unwrap();
    (status.code(), String::from_utf8(stderr).unwrap())
}

/// The warnings that `server` logged as it started.
async fn warnings(server: &Server) -> String {
    server.get("/started").await;
    server.await_log("unmatched").await;
    server.log().into_iter().filter(|line| line.contains("WARN")).collect()
}

#[tokio::test]
async fn service_links_are_ignored_without_a_word() {
    assert_eq!(run("dialer --n 2", &SERVICE_LINKS), (Some(0), String::new()));
    let server = Server::spawn(command(BINARY).envs(SERVICE_LINKS).env("PORT", "0"));
    assert_eq!(warnings(&server).await, "");
}

#[test]
fn a_bad_value_names_its_variable() {
    let faults = [
        ("PORT", "http"),
        ("KNIGHTWALK_PORT", "70000"),
        ("KNIGHTWALK_WORKERS", "0"),
        ("KNIGHTWALK_DEADLINE", "soon"),
        ("KNIGHTWALK_CACHE_MB", "64Mi"),
        ("KNIGHTWALK_LOG_FORMAT", "xml"),
        ("KNIGHTWALK_CORS_ORIGIN", "https://a.example,b.example"),
        ("KNIGHTWALK_REDIS_URL", "tcp://:hunter2@127.0.0.1"),
    ];
    for (name, value) in faults {
        for line in ["", "serve", "dialer --n 2"] {
            let (status, message) = run(line, &[(name, value)]);
            assert_eq!(status, Some(2), "{name}: {message}");
            assert!(message.contains(&format!("set by {name}")) && !message.contains("hunter2"), "{message}");
        }
    }
    let (_, message) = run("--workers=none", &[("KNIGHTWALK_WORKERS", "2")]);
    assert!(message.contains("--workers") && !message.contains("KNIGHTWALK"), "{message}");
}

#[tokio::test]
async fn an_unknown_variable_gets_a_warning_that_hides_its_value() {
    let typos = [("KNIGHTWALK_REDIS_ULR", "hunter2"), ("KNIGHTWALK_COLOUR", "hunter2")];
    let (status, printed) = run("dialer --n 2", &typos);
    assert_eq!(status, Some(0));
    for text in [printed, warnings(&Server::with_variables(&typos)).await] {
        assert!(text.contains("KNIGHTWALK_REDIS_ULR") && text.contains("KNIGHTWALK_COLOUR"), "{text}");
        assert!(text.contains("mean KNIGHTWALK_REDIS_URL?") && !text.contains("hunter2"), "{text}");
        assert_eq!(text.matches("Did you mean").count(), 1, "{text}");
    }
}

#[tokio::test]
async fn a_filter_that_would_silence_the_log_by_mistake_gets_a_warning() {
    let filters = [
        ("inof", true),
        ("knightwalk=inof", true),
        ("h2=debug", true),
        ("info,", false),
        ("h2=warn, info", false),
        ("knightwalk=info", false),
        ("knightwalk::engine=debug", false),
        (" , ", false),
    ];
    for (filter, is_mistaken) in filters {
        let server = Server::with_variables(&[("RUST_LOG", filter)]);
        assert_eq!(warnings(&server).await.contains("RUST_LOG"), is_mistaken, "{filter}");
    }
}

#[test]
fn the_first_line_shows_the_settings_in_force() {
    let flags = ["--port=0", "--workers=3", "--cache-mb=7", "--solve-memory-mb=9", "--cors-origin=*"];
    let server =
        Server::spawn(command(BINARY).args(flags).env("KNIGHTWALK_DEADLINE", "90s").env("KNIGHTWALK_X", "1"));
    let line: Value = serde_json::from_str(&server.log()[0]).unwrap();
    let expected = json!({
        "workers": 3, "cache_mb": 7, "solve_memory_mb": 9, "cors_origin": "*", "deadline": "1m 30s",
        "client_timeout": "10s", "version": env!("CARGO_PKG_VERSION"),
    });
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(&line[name], value, "{name}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_soft_limit_on_open_files_is_raised_to_the_hard_one() {
    let script = r#"ulimit -Sn 64 && ulimit -Hn 256 && exec "$0" --port=0"#;
    let server = Server::spawn(command("sh").args(["-c", script, BINARY]));
    let limits = std::fs::read_to_string(format!("/proc/{}/limits", server.child.id())).unwrap();
    let line = limits.lines().find_map(|line| line.strip_prefix("Max open files")).unwrap();
    assert_eq!(line.split_whitespace().collect::<Vec<_>>(), ["256", "256", "files"]);
}

#[cfg(target_os = "linux")]
mod with_256_mib {
    use super::*;
    use crate::{server::problem, suggestion};

    fn start(flags: &str) -> Server {
        // Each thread's stack counts against the limit, so the machine's cores must not set their number.
        let script = format!(r#"ulimit -d 262144 && exec "$0" --port=0 --workers=2 --deadline=1h {flags}"#);
        Server::spawn(command("sh").args(["-c", &script, BINARY]).env("TOKIO_WORKER_THREADS", "2"))
    }

    #[tokio::test]
    async fn the_default_budgets_shrink_so_that_the_largest_admitted_question_fits() {
        let server = start("");
        let too_large = "/dialer?method=memo&n=2500000";
        assert_eq!(problem(server.get(too_large).await).await, (422, "too_costly".into()));
        let largest = format!("/dialer?method=memo&{}", suggestion(&server, too_large).await);
        assert_eq!(server.get(&largest).await.status(), 200);
        assert_eq!(warnings(&server).await, "");
    }

    #[tokio::test]
    async fn flags_that_cannot_fit_are_kept_with_a_warning() {
        let server = start("--solve-memory-mb=512");
        assert_eq!(server.metric("solve_memory_limit_bytes").await, 512 << 20);
        assert!(warnings(&server).await.contains("do not fit the memory limit of 256 MiB"));
    }
}
