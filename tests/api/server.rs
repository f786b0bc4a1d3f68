//! The real binary, as a server for one test. Other test programs include this file with `#[path]`.

#![allow(dead_code, reason = "each program that includes this file uses a part of it")]

use std::{
    env,
    io::{BufRead, BufReader, Read},
    process::{Child, ChildStdout, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use reqwest::{Client, RequestBuilder, Response};
use serde_json::Value;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

pub const BINARY: &str = env!("CARGO_BIN_EXE_knightwalk");

/// `program`, without the settings of whoever runs the tests.
pub fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        let prefixes = ["KNIGHTWALK_", "OTEL_", "PORT", "RUST_LOG"];
        if prefixes.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    command
}

/// Polls until `probe` gives a value. The limit only keeps a failure from hanging.
pub async fn eventually<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(value) = probe().await {
            return value;
        }
        assert!(began.elapsed() < Duration::from_mins(1), "gave up waiting for {what}");
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

/// Sends a signal such as `TERM`.
pub fn signal(child: &Child, name: &str) {
    let status = Command::new("sh").args(["-c", &format!("kill -s {name} {}", child.id())]).status();
    assert!(status.unwrap().success());
}

pub fn header<'a>(response: &'a Response, name: &str) -> &'a str {
    response.headers().get(name).map_or("", |value| value.to_str().unwrap())
}

/// The status and the `code` of a problem.
pub async fn problem(response: Response) -> (u16, String) {
    assert_eq!(header(&response, "content-type"), "application/problem+json");
    assert_eq!(header(&response, "cache-control"), "no-store");
    let status = response.status().as_u16();
    (status, response.json::<Value>().await.unwrap()["code"].as_str().unwrap().to_owned())
}

/// It is killed when it is dropped.
pub struct Server {
    /// `HOST:PORT`.
    pub address: String,
    pub client: Client,
    pub child: Child,
    log: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// Starts on a free port.
    pub fn start(flags: &[&str]) -> Self {
        Self::spawn(command(BINARY).arg("--port=0").args(flags))
    }

    /// Starts on a free port, with these environment `variables`.
    pub fn with_variables(variables: &[(&str, &str)]) -> Self {
        Self::spawn(command(BINARY).arg("--port=0").envs(variables.iter().copied()))
    }

    /// Starts `command`, and waits until it listens.
    pub fn spawn(command: &mut Command) -> Self {
        let (server, stdout) = Self::spawn_unread(command);
        let log = Arc::clone(&server.log);
        thread::spawn(move || {
            stdout.lines().map_while(Result::ok).for_each(|line| log.lock().unwrap().push(line));
        });
        server
    }

    /// The same, but hands over the rest of the log.
    pub fn spawn_unread(command: &mut Command) -> (Self, BufReader<ChildStdout>) {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        let mut log = Vec::new();
        let address = stdout.by_ref().lines().map_while(Result::ok).find_map(|line| {
            log.push(line.clone());
            Some(line.split_once("listening on http://")?.1.split(['"', ' ']).next()?.to_owned())
        });
        let address = address.expect("the server exited before it listened");
        // A pooled connection could be closed by a short --client-timeout just as it is used again.
        let client = Client::builder().no_proxy().pool_max_idle_per_host(0).build().unwrap();
        (Self { address, client, child, log: Arc::new(Mutex::new(log)) }, stdout)
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    pub fn request(&self, method: &str, path: &str) -> RequestBuilder {
        self.client.request(method.parse().unwrap(), self.url(path))
    }

    pub async fn get(&self, path: &str) -> Response {
        self.request("GET", path).send().await.unwrap()
    }

    pub async fn json(&self, path: &str) -> Value {
        self.get(path).await.json().await.unwrap()
    }

    /// The example of each question in the index.
    pub async fn example_urls(&self) -> Vec<String> {
        let index = self.json("/").await;
        let routes = index["routes"].as_array().unwrap().iter();
        let urls: Vec<_> = routes.filter_map(|route| route["example"].as_str()).map(str::to_owned).collect();
        assert!(!urls.is_empty());
        urls
    }

    /// A connection on which `bytes` have been sent. Dropping it hangs up.
    pub async fn send_raw(&self, bytes: impl AsRef<[u8]>) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).await.unwrap();
        stream.write_all(bytes.as_ref()).await.unwrap();
        stream
    }

    /// Asks for `path`, and reads nothing.
    pub async fn begin(&self, path: &str) -> TcpStream {
        self.send_raw(format!("GET {path} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n")).await
    }

    /// Waits for the answer to `path` to begin, and reads on in the background at 160 KB a second.
    pub async fn read_slowly(&self, path: &str) {
        let mut stream = self.begin(path).await;
        stream.read_u8().await.unwrap();
        tokio::spawn(async move {
            while stream.read_exact(&mut [0; 8192]).await.is_ok() {
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        });
    }

    /// The sum of the samples that start with `knightwalk_` and then `prefix`. There must be one, so
    /// that a misspelt name cannot pass for a count of 0.
    pub async fn metric(&self, prefix: &str) -> u64 {
        let text = self.get("/metrics").await.text().await.unwrap();
        let samples = text.lines().filter_map(|line| line.strip_prefix("knightwalk_"));
        let values =
            samples.filter(|line| line.starts_with(prefix)).filter_map(|line| line.rsplit(' ').next());
        let sum = values.map(|value| value.parse::<u64>().unwrap()).reduce(|sum, value| sum + value);
        sum.unwrap_or_else(|| panic!("there is no metric knightwalk_{prefix}"))
    }

    pub async fn await_metric(&self, prefix: &str, value: u64) {
        let what = format!("{prefix} to be {value}");
        eventually(&what, async || (self.metric(prefix).await == value).then_some(())).await;
    }

    /// The lines that have been logged so far.
    pub fn log(&self) -> Vec<String> {
        self.log.lock().unwrap().clone()
    }

    /// The first line of the log that holds `text`.
    pub async fn await_log(&self, text: &str) -> String {
        eventually(text, async || self.log().into_iter().find(|line| line.contains(text))).await
    }

    pub fn signal(&self, name: &str) {
        signal(&self.child, name);
    }

    pub async fn await_exit(&mut self) -> ExitStatus {
        eventually("the server to exit", async || self.child.try_wait().unwrap()).await
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
