//! End-to-end tests, against the real binary.

mod batch;
mod boards;
mod caching;
mod cases;
mod cli;
mod clients;
mod documents;
mod early_answers;
mod environment;
mod formats;
mod hints;
mod http2;
mod load;
mod observability;
mod pages;
mod problems;
mod released;
mod requests;
mod server;
mod shutdown;
mod tables;
mod terminal;
mod traces;

use server::Server;
use tokio::net::TcpStream;

/// One worker, and all the time in the world.
const ONE_WORKER: &[&str] = &["--workers=1", "--deadline=24h"];
/// Minutes of work, so it ends only by being cancelled.
const ENDLESS: &str = "/dialer?method=bottom_up&n=1e11";
const HEAVY_RUNNING: &str = r#"solves_running{lane="heavy"}"#;
const HEAVY_WAITING: &str = r#"queue_depth{lane="heavy"}"#;

/// One of many questions that take the heavy lane, and some milliseconds.
fn heavy(index: u64) -> String {
    format!("/dialer?method=bottom_up&n={}", 500_000 + index)
}

/// Keeps the only worker busy until the connection is dropped, so that a test sets the pace.
async fn occupy(server: &Server) -> TcpStream {
    let stream = server.begin(ENDLESS).await;
    server.await_metric(HEAVY_RUNNING, 1).await;
    stream
}

/// The change to a parameter that a `too_costly` refusal suggests first, such as `n=22`.
async fn suggestion(server: &Server, path: &str) -> String {
    let problem = server.json(path).await;
    let advice = problem["detail"].as_str().unwrap().split_once("It would fit with `");
    advice.unwrap_or_else(|| panic!("no advice in {problem}")).1.split('`').next().unwrap().to_owned()
}
