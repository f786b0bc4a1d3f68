//! The rows that measure memory, as the peak of the resident set.

use std::fs;

use tokio::runtime::Runtime;

use crate::{Figure, largest::Budgets, server::Server, start, wrk::Load};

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

pub fn idle() -> Figure {
    let server = &start(&[]);
    Runtime::new().unwrap().block_on(server.get("/healthz"));
    peak(server, 15.0 * MB, "at rest")
}

pub fn after_a_million() -> Figure {
    const GOAL: u64 = 1_000_000;
    /// More questions than one round can ask.
    const STRIDE: u64 = 100_000_000;
    const MOST_ROUNDS: u64 = 100;

    let server = &start(&[]);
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
    peak(server, Budgets::of(server).cache_bytes + 40.0 * MB, &format!("over {answers} distinct questions"))
}

pub fn under_a_flood() -> Figure {
    let server = &start(&[]);
    let budgets = Budgets::of(server);
    let questions = GROWING.map(|path| (path, budgets.largest_admitted(path)));
    let report = Load::new(&server.url("/"), 64, 25).uncached().varying(16, &questions).run();
    assert!(report.answers() > 0, "no question was answered");
    let circumstances = format!("with {} answers and {} refusals", report.answers(), report.refused);
    peak(server, budgets.cache_bytes + budgets.limits.solve_bytes as f64 + 100.0 * MB, &circumstances)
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
