//! The share of questions that the default flags refuse, on each route: `cargo bench --bench refusals`.
//!
//! Every size is drawn log-uniformly from its documented range, with a fixed seed. The squares are uniform,
//! and the piece is one of the seven named leapers. A question counts as answered once its solve has run
//! for a moment, so a refusal that comes late in a long solve is missed.
//!
//! The run fails if a share is over its ceiling. `cargo bench --bench refusals -- PATH` asks another build
//! the same questions, and only prints its shares.

#[path = "../tests/api/server.rs"]
mod server;

use std::{env, pin::pin, process::ExitCode, time::Duration};

use fastrand::Rng;
use server::Server;
use tokio::time::timeout;

const QUESTIONS: u32 = 200;
/// How long a heavy solve may run before the benchmark hangs up on it.
const PATIENCE: Duration = Duration::from_millis(20);

const HEAVY_RUNNING: &str = r#"solves_running{lane="heavy"}"#;
const REFUSED_SOLVES: &str = r#"solves_halted_total{reason="refused"}"#;

const LEAPERS: [&str; 7] = ["knight", "king", "wazir", "ferz", "camel", "zebra", "giraffe"];

/// Each kind of question, and the most per cent of it that may be refused. `n=1e9` stands for a size from 1
/// to 10^9, and `start`, `target` and `piece` are drawn too.
const KINDS: [(&str, u32); 20] = [
    ("/probability?n=1e9&k=1e18&piece&start", 1),
    ("/probability?n=1e9&k=1e18&piece&start&target", 10),
    ("/probability?n=1e9&k=1e18&piece&start&target&legal", 19),
    ("/probability?n=1e9&k=1e18&piece&start&exact", 71),
    ("/probability/curve?n=1e9&k=1e15&piece&start", 1),
    ("/probability/curve?n=1e9&k=1e15&piece&start&target", 28),
    ("/probability/map?n=500&k=1e18&piece", 1),
    ("/probability/distribution?n=500&k=1e18&piece&start", 1),
    ("/probability/lifetime?n=1e9&piece&start", 1),
    ("/probability/arrival?n=1e9&piece&start", 1),
    ("/probability/arrival?n=1e9&piece&start&target", 54),
    ("/probability/paths?n=1e9&k=1e18&piece&start", 58),
    ("/probability/sequence?n=1e9&k=1e5&piece&start", 12),
    ("/probability/recurrence?n=1e9&piece&start", 81),
    ("/probability/distance?n=1e9&piece&start&target", 21),
    ("/probability/reach?n=500&piece&start", 1),
    ("/dialer?n=1e18&piece", 1),
    ("/dialer?n=1e18&piece&exact", 44),
    ("/dialer/sequence?n=1e5&piece", 1),
    ("/dialer/numbers?n=1000&limit=1e4&piece", 1),
];

#[tokio::main]
async fn main() -> ExitCode {
    let other_binary = env::args().skip(1).find(|word| word != "--bench");
    let server =
        Server::spawn(server::command(other_binary.as_deref().unwrap_or(server::BINARY)).arg("--port=0"));
    let mut status = ExitCode::SUCCESS;
    for (kind, ceiling) in KINDS {
        let verdict = match percent_refused(&server, kind).await {
            None if other_binary.is_some() => "absent".to_owned(),
            None => panic!("{kind} is no route"),
            Some(percent) if other_binary.is_some() => format!("{percent:5.1}%"),
            Some(percent) if percent <= ceiling.into() => format!("{percent:5.1}%  ok (ceiling {ceiling}%)"),
            Some(percent) => {
                status = ExitCode::FAILURE;
                format!("{percent:5.1}%  MISSED (ceiling {ceiling}%)")
            }
        };
        println!("{kind:<56}{verdict}");
    }
    status
}

/// The share of the questions of one `kind` that are refused, unless the server has no such route.
async fn percent_refused(server: &Server, kind: &str) -> Option<f64> {
    let (mut rng, mut refused) = (Rng::with_seed(1), 0);
    for _ in 0..QUESTIONS {
        refused += u32::from(is_refused(server, &draw(kind, &mut rng)).await?);
        server.await_metric(HEAVY_RUNNING, 0).await;
    }
    Some(100.0 * f64::from(refused) / f64::from(QUESTIONS))
}

/// One question of this `kind`.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a size is from 1 to 10^18")]
fn draw(kind: &str, rng: &mut Rng) -> String {
    let (path, query) = kind.split_once('?').unwrap();
    let mut side = 1;
    let pairs = query.split('&').map(|pair| match pair.split_once('=') {
        Some((name, most)) => {
            // A double has too few digits for the last ones, which decide the parity.
            let drawn = most.parse::<f64>().unwrap().powf(rng.f64()) as u64;
            let drawn = drawn - if drawn > 1 << 53 { rng.u64(0..256) } else { 0 };
            side = if name == "n" { drawn } else { side };
            format!("{name}={drawn}")
        }
        None if pair == "piece" => format!("piece={}", LEAPERS[rng.usize(..LEAPERS.len())]),
        None if pair == "start" || pair == "target" => {
            format!("{pair}={}:{}", rng.u64(..side), rng.u64(..side))
        }
        None => pair.to_owned(),
    });
    format!("{path}?{}", pairs.collect::<Vec<_>>().join("&"))
}

async fn is_refused(server: &Server, url: &str) -> Option<bool> {
    let refused_before = server.metric(REFUSED_SOLVES).await;
    let mut response = pin!(server.get(url));
    loop {
        match timeout(PATIENCE, &mut response).await.map(|response| response.status().as_u16()) {
            Ok(200) => return Some(false),
            Ok(422) => return Some(true),
            Ok(404) => return None,
            Ok(status) => panic!("{url} got {status}"),
            // The heavy work may also be the search for advice, after a solve that was refused.
            Err(_) if server.metric(HEAVY_RUNNING).await > 0 => {
                return Some(server.metric(REFUSED_SOLVES).await > refused_before);
            }
            Err(_) => {}
        }
    }
}
