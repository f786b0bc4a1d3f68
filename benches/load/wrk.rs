//! One run of wrk.

use std::process::Command;

use serde::Deserialize;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/load/requests.lua");

/// What wrk saw.
#[derive(Deserialize)]
pub struct Report {
    responses: u64,
    /// Responses with a status of 400 or more.
    pub refused: u64,
    /// Requests that got no response.
    pub broken: u64,
    seconds: f64,
    pub p99_ms: f64,
}

impl Report {
    pub fn answers(&self) -> u64 {
        self.responses - self.refused
    }

    pub fn failures(&self) -> u64 {
        self.refused + self.broken
    }

    /// Answers a second.
    pub fn rate(&self) -> f64 {
        self.answers() as f64 / self.seconds
    }
}

/// Callers that each ask again as soon as they are answered.
pub struct Load(Command);

impl Load {
    pub fn new(url: &str, callers: u32, seconds: u32) -> Self {
        let mut command = Command::new("wrk");
        command.args(["--threads=1", "--timeout=30s", "--script", SCRIPT, url]);
        command.args([format!("--connections={callers}"), format!("--duration={seconds}s")]);
        Self(command)
    }

    /// Has every question solved afresh.
    pub fn uncached(mut self) -> Self {
        self.0.arg("--header=Cache-Control: no-cache");
        self
    }

    /// Sends `body` by POST.
    pub fn posting(mut self, body: &str) -> Self {
        self.0.arg(body);
        self
    }

    /// Asks each path in turn, ended by one of the `count` numbers up to the one beside it.
    pub fn varying(mut self, count: u64, paths: &[(&str, u64)]) -> Self {
        self.0.arg(count.to_string());
        self.0.args(paths.iter().flat_map(|&(path, last)| [path.to_owned(), last.to_string()]));
        self
    }

    pub fn run(mut self) -> Report {
        let output = self.0.output().expect("wrk is not installed");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let text = String::from_utf8(output.stdout).unwrap();
        serde_json::from_str(text.lines().last().unwrap()).unwrap()
    }
}
