//! The server under load from wrk, on Linux: `cargo bench --bench load [-- ROW…]`.
//!
//! Each row starts a server with the default flags, and fails the run if it misses its target.

mod delays;
mod largest;
mod memory;
#[path = "../../tests/redis/redis_server.rs"]
mod redis_server;
#[path = "../../tests/api/server.rs"]
mod server;
mod speed;
mod wrk;

use std::{env, io, process::ExitCode, thread};

use server::Server;

/// A row's measurement.
struct Figure {
    text: String,
    met: bool,
}

type Row = (&'static str, fn() -> Figure);

const ROWS: [Row; 12] = [
    ("cached", speed::cached),
    ("uncached", speed::uncached),
    ("cheap", speed::cheap_among_heavy),
    ("batches", speed::cheap_among_batches),
    ("advice", speed::cheap_among_refusals),
    ("cancel", delays::cancelling),
    ("big", delays::cancelling_big_integers),
    ("redis", delays::with_redis_frozen),
    ("exit", delays::exiting),
    ("idle", memory::idle),
    ("million", memory::after_a_million),
    ("flood", memory::under_a_flood),
];

fn main() -> ExitCode {
    let wanted: Vec<_> = env::args().skip(1).filter(|word| word != "--bench").collect();
    let names = ROWS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|word| !names.contains(&word.as_str())) {
        eprintln!("`{unknown}` is no row. The rows are: {}.", names.join(", "));
        return ExitCode::FAILURE;
    }

    let mut status = ExitCode::SUCCESS;
    for (name, measure) in ROWS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            let Figure { text, met } = measure();
            println!("{name:<9}{:<7}{text}", if met { "ok" } else { "MISSED" });
            if !met {
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}

/// A server whose log is read from its pipe, as a container's is.
fn start(flags: &[&str]) -> Server {
    let (server, mut log) = Server::spawn_unread(server::command(server::BINARY).arg("--port=0").args(flags));
    thread::spawn(move || io::copy(&mut log, &mut io::sink()));
    server
}
