//! The rows that measure throughput and latency.

use std::{thread, time::Duration};

use axum::{Router, http::header::CONTENT_TYPE, routing::get, serve::ListenerExt};
use serde_json::json;
use tokio::{net::TcpListener, runtime::Runtime};

use crate::{
    Figure,
    server::Server,
    start,
    wrk::{Load, Report},
};

const QUESTION: &str = "/probability?n=25&k=100&row=12&column=12";
/// About a quarter of a second's work.
const HEAVY: &str = "/probability?n=500&k=100&row=0&column=0&method=backward";
/// A question that is refused, and whose advice takes the longest to find.
const REFUSED: &str = "/probability/curve?height=1e8&width=99999999&k=1e15&start=0:0&target=8000:8000\
                       &points=10001&spacing=log&piece=camel";
const CALLERS: u32 = 32;
const ROUNDS: usize = 21;
const ROUND_SECONDS: u32 = 1;

pub fn cached() -> Figure {
    against_a_bare_route(&start(&[]), 52.0, |load| load)
}

pub fn uncached() -> Figure {
    against_a_bare_route(&start(&[]), 29.0, Load::uncached)
}

/// The two take turns, so that a busy spell on the machine falls on both. The median round counts.
/// The `floor` is about 70% of the share that was measured.
fn against_a_bare_route(server: &Server, floor: f64, adjust: fn(Load) -> Load) -> Figure {
    let runtime = Runtime::new().unwrap();
    let bare = runtime.block_on(bare_twin(server));
    let rate = |url: &str| {
        let report = adjust(Load::new(url, CALLERS, ROUND_SECONDS)).run();
        assert_eq!(report.failures(), 0, "requests to {url} failed");
        report.rate()
    };
    let mut rounds = [(); ROUNDS].map(|()| (rate(&server.url(QUESTION)), rate(&bare)));
    assert_eq!(runtime.block_on(server.metric("log_lines_dropped")), 0, "the log fell behind");

    let percent = |(ours, bare): (f64, f64)| 100.0 * ours / bare;
    rounds.sort_by(|&a, &b| percent(a).total_cmp(&percent(b)));
    let [least, median, most] = [0, ROUNDS / 2, ROUNDS - 1].map(|round| percent(rounds[round]));
    let (ours, bare) = rounds[ROUNDS / 2];
    Figure {
        text: format!(
            "{median:.0}% of a bare route (floor {floor}%): {ours:.0} answers a second against \
             {bare:.0}; rounds from {least:.0}% to {most:.0}%"
        ),
        met: median >= floor,
    }
}

/// Serves the bytes of the server's answer from plain axum, and returns their URL.
async fn bare_twin(server: &Server) -> String {
    let body = server.get(QUESTION).await.error_for_status().unwrap().bytes().await.unwrap();
    let body: &[u8] = body.to_vec().leak();
    let router =
        Router::new().route("/probability", get(async move || ([(CONTENT_TYPE, "application/json")], body)));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}{QUESTION}", listener.local_addr().unwrap());
    let listener = listener.tap_io(|stream| stream.set_nodelay(true).unwrap());
    tokio::spawn(axum::serve(listener, router.into_make_service()).into_future());
    url
}

pub fn cheap_among_heavy() -> Figure {
    cheap_among(HEAVY, CALLERS, Report::answers, |load| load)
}

/// Each item is quick, and each batch is most of a second of work.
pub fn cheap_among_batches() -> Figure {
    cheap_among("/batch", CALLERS, Report::answers, |load| {
        let item = |index| json!({"path": "/dialer", "params": {"method": "bottom_up", "n": 20_000 + index}});
        load.posting(&json!({"requests": (0..500).map(item).collect::<Vec<_>>()}).to_string())
    })
}

pub fn cheap_among_refusals() -> Figure {
    cheap_among(REFUSED, 8, |report| report.refused, |load| load)
}

/// The other `callers` ask for `path`, and `expected` counts the responses that they are meant to get.
fn cheap_among(path: &str, callers: u32, expected: fn(&Report) -> u64, adjust: fn(Load) -> Load) -> Figure {
    const SECONDS: u32 = 10;
    const TARGET_MS: f64 = 10.0;

    let server = start(&[]);
    let heavy = adjust(Load::new(&server.url(path), callers, SECONDS + 4).uncached());
    let heavy = thread::spawn(|| heavy.run());
    thread::sleep(Duration::from_secs(1));
    let cheap = Load::new(&server.url(QUESTION), 1, SECONDS).uncached().run();
    let heavy = heavy.join().unwrap();
    assert!(expected(&heavy) > 0, "{path} never got the response that it should");
    Figure {
        text: format!(
            "p99 {:.1} ms (target {TARGET_MS} ms) and {} failures in {} answers, while {callers} other \
             callers got {} answers and {} refusals",
            cheap.p99_ms,
            cheap.failures(),
            cheap.answers(),
            heavy.answers(),
            heavy.refused,
        ),
        met: cheap.p99_ms < TARGET_MS && cheap.failures() == 0 && cheap.answers() > 0,
    }
}
