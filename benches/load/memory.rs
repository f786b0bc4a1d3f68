//! The rows that measure memory, as the peak of the resident set.

use std::{fs, time::Duration};

use knightwalk::internals::engine::{Limits, questions::QUESTIONS};
use tokio::runtime::Runtime;

use crate::{Figure, server::Server, wrk::Load};

const MB: f64 = 1e6;

/// Questions that grow with their last number until they reach a limit on memory, time or size.
const GROWING: [&str; 7] = [
    "/probability?k=2&row=0&column=0&method=backward&n=",
    "/probability?k=3&row=0&column=0&method=forward&n=",
    "/probability/map?k=50&n=",
    "/dialer?method=memo&n=",
    "/dialer?exact=true&n=",
    "/dialer/sequence?exact=true&n=",
    "/dialer/numbers?limit=10000&n=",
];

pub fn idle(server: &Server) -> Figure {
    Runtime::new().unwrap().block_on(server.get("/healthz"));
    peak(server, 15.0 * MB, "at rest")
}

pub fn after_a_million(server: &Server) -> Figure {
    const GOAL: u64 = 1_000_000;
    /// More questions than one round can ask.
    const STRIDE: u64 = 100_000_000;
    const MOST_ROUNDS: u64 = 100;

    let mut answers = 0;
    for round in 1..=MOST_ROUNDS {
        let report =
            Load::new(&server.url("/"), 32, 3).varying(STRIDE, &[("/dialer?n=", round * STRIDE)]).run();
        answers += report.answers();
        if answers >= GOAL {
            break;
        }
    }
    assert!(answers >= GOAL, "only {answers} questions were answered");
    let (cache_bytes, _) = budgets(server);
    peak(server, cache_bytes + 40.0 * MB, &format!("over {answers} distinct questions"))
}

pub fn under_a_flood(server: &Server) -> Figure {
    let (cache_bytes, limits) = budgets(server);
    let questions = GROWING.map(|path| (path, largest_admitted(path, limits)));
    let report = Load::new(&server.url("/"), 64, 25).uncached().varying(16, &questions).run();
    assert!(report.answers() > 0, "no question was answered");
    let circumstances = format!("with {} answers and {} refusals", report.answers(), report.refused);
    peak(server, cache_bytes + limits.solve_bytes as f64 + 100.0 * MB, &circumstances)
}

/// The size of the server's cache, and its limits on a solve.
fn budgets(server: &Server) -> (f64, Limits) {
    let limits = &Runtime::new().unwrap().block_on(server.json("/info"))["limits"];
    let deadline = Duration::from_secs_f64(limits["deadline_seconds"].as_f64().unwrap());
    let solve_bytes = limits["solve_memory_bytes"].as_u64().unwrap().try_into().unwrap();
    (limits["cache_bytes"].as_f64().unwrap(), Limits { deadline, solve_bytes })
}

fn largest_admitted(prefix: &str, limits: Limits) -> u64 {
    let (path, query) = prefix.split_once('?').unwrap();
    let topic = QUESTIONS.iter().find(|topic| topic.route.path == path).unwrap();
    let is_admitted = |size: u64| {
        let mut params = topic.params();
        params.add_query(&format!("{query}{size}")).unwrap();
        topic.ask(&params).and_then(|asked| limits.admit(&asked)).is_ok()
    };
    let bits = (0..u64::BITS).rev().map(|place| 1 << place);
    let largest = bits.fold(0, |size, bit| if is_admitted(size | bit) { size | bit } else { size });
    assert!(largest > 0, "{prefix} is never admitted");
    largest
}

fn peak(server: &Server, target: f64, circumstances: &str) -> Figure {
    let status = fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap();
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    let bytes = kibibytes.unwrap().trim().parse::<f64>().unwrap() * 1024.0;
    Figure {
        text: format!("{:.1} MB (target {:.0} MB) {circumstances}", bytes / MB, target / MB),
        met: bytes <= target,
    }
}
