//! 1,000 distinct cheap questions in one batch, against the same number one by one on a kept-alive
//! connection: `cargo bench --bench batch`.

#[path = "../tests/api/server.rs"]
mod server;

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::ExitCode,
    time::{Duration, Instant},
};

use serde_json::json;
use server::Server;

const QUESTIONS: u64 = 1000;
const ROUNDS: u64 = 15;
/// About 70% of the ratio that was measured.
const FLOOR: f64 = 8.0;

/// A client that costs next to nothing, which favours asking one by one.
struct Connection(BufReader<TcpStream>);

impl Connection {
    fn ask(&mut self, request: &str) -> String {
        self.0.get_mut().write_all(request.as_bytes()).unwrap();
        let head = self.0.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        let length = head.filter_map(|line| line.strip_prefix("content-length: ")?.parse().ok()).last();
        let mut body = vec![0; length.unwrap()];
        self.0.read_exact(&mut body).unwrap();
        String::from_utf8(body).unwrap()
    }

    fn time(&mut self, requests: &[String]) -> Duration {
        let began = Instant::now();
        let bodies: Vec<_> = requests.iter().map(|request| self.ask(request)).collect();
        let took = began.elapsed();
        assert_eq!(bodies.concat().matches("\"count\"").count() as u64, QUESTIONS);
        took
    }
}

fn main() -> ExitCode {
    let server = Server::start(&[]);
    let stream = TcpStream::connect(&server.address).unwrap();
    stream.set_nodelay(true).unwrap();
    let mut connection = Connection(BufReader::new(stream));

    let lengths = |set: u64| (1..=QUESTIONS).map(move |index| set * QUESTIONS + index);
    let (mut singly, mut together) = (Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        let gets = lengths(2 * round).map(|n| format!("GET /dialer?n={n} HTTP/1.1\r\nHost: bench\r\n\r\n"));
        singly.push(connection.time(&gets.collect::<Vec<_>>()));

        let items: Vec<_> =
            lengths(2 * round + 1).map(|n| json!({"path": "/dialer", "params": {"n": n}})).collect();
        let body = json!({"requests": items}).to_string();
        let post =
            format!("POST /batch HTTP/1.1\r\nHost: bench\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        together.push(connection.time(&[post]));
    }

    let [singly, together] = [singly, together].map(|mut times| {
        times.sort();
        times[times.len() / 2]
    });
    let ratio = singly.div_duration_f64(together);
    println!(
        "one by one {singly:.1?}, in a batch {together:.1?}: {ratio:.1}× as fast (floor {FLOOR}×, medians)"
    );
    if ratio >= FLOOR { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
