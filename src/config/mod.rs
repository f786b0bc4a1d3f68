//! The server's flags, each of which is also an environment variable.

pub mod environment;
pub mod memory;

use std::{num::NonZero, thread, time::Duration};

use clap::{Args, ValueEnum, builder::RangedU64ValueParser};
use url::{Origin, Url};

use crate::engine::{Limits, MIB, Settings};

/// A terabyte, in MiB.
const MOST_MEBIBYTES: u64 = 1 << 20;

/// How to serve.
#[derive(Args, Clone)]
pub struct Config {
    #[command(flatten)]
    pub address: Address,

    #[command(flatten)]
    pub resources: Resources,

    /// The time for one request, waiting included
    #[arg(long, env = "KNIGHTWALK_DEADLINE", default_value = "10s", value_name = "TIME", value_parser = duration)]
    pub deadline: Duration,

    /// The time that a client may take to send a request, leave an answer unread, or stay idle
    #[arg(long, env = "KNIGHTWALK_CLIENT_TIMEOUT", default_value = "10s", value_name = "TIME", value_parser = duration)]
    pub client_timeout: Duration,

    /// The size of the cache; 0 turns it off
    #[arg(long, env = "KNIGHTWALK_CACHE_MB", default_value_t = memory::defaults().cache_mb, value_name = "MIB")]
    #[arg(value_parser = between(0, MOST_MEBIBYTES))]
    pub cache_mb: usize,

    /// The URL of a Redis or Valkey server, as a cache that replicas share
    #[arg(long, env = "KNIGHTWALK_REDIS_URL", hide_env_values = true, value_name = "URL", value_parser = RedisUrl)]
    pub redis_url: Option<redis::Client>,

    /// An origin whose pages may call the service, or *; repeatable
    #[arg(long, env = "KNIGHTWALK_CORS_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    pub cors_origin: Vec<String>,

    /// How to write the log [default: text on a terminal, else json]
    #[arg(long, env = "KNIGHTWALK_LOG_FORMAT", value_name = "FORMAT", ignore_case = true)]
    pub log_format: Option<LogFormat>,
}

/// Where the server listens.
#[derive(Args, Clone)]
pub struct Address {
    /// The address to listen on; :: is every address, of IPv6 and IPv4
    #[arg(long, env = "KNIGHTWALK_HOST", default_value = "127.0.0.1")]
    pub host: String,

    /// The port to listen on; 0 picks a free one. PORT sets it too
    #[arg(long, env = "KNIGHTWALK_PORT", default_value_t = 8080)]
    pub port: u16,
}

/// What solving may use, with or without a server.
#[derive(Args, Clone, Copy)]
pub struct Resources {
    /// Threads that heavy solves may use at once
    #[arg(long, env = "KNIGHTWALK_WORKERS", default_value_t = cores(), value_name = "COUNT")]
    #[arg(value_parser = between(1, 4096))]
    pub workers: usize,

    /// The memory for all running solves together
    #[arg(long, env = "KNIGHTWALK_SOLVE_MEMORY_MB", default_value_t = memory::defaults().solve_mb, value_name = "MIB")]
    #[arg(value_parser = between(1, MOST_MEBIBYTES))]
    pub solve_memory_mb: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

impl Config {
    /// The part of the configuration that the engine needs.
    pub fn engine(&self) -> Settings {
        Settings {
            workers: self.resources.workers,
            limits: self.resources.limits(self.deadline),
            cache_bytes: self.cache_mb.saturating_mul(MIB),
            redis: self.redis_url.clone(),
        }
    }
}

impl Resources {
    /// What one question may cost with these resources and this `deadline`.
    pub fn limits(self, deadline: Duration) -> Limits {
        Limits { deadline, solve_bytes: self.solve_memory_mb.saturating_mul(MIB) }
    }
}

impl Address {
    /// The host as a resolver takes it: an IPv6 address loses the brackets that a URL gives it.
    pub fn pair(&self) -> (&str, u16) {
        (self.host.trim_matches(['[', ']']), self.port)
    }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

fn between(min: u64, max: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(min..=max)
}

/// Reads a time such as `500ms`, or a number of seconds.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = || Duration::try_from_secs_f64(text.trim().parse().ok()?).ok();
    let time = humantime::parse_duration(text).ok().or_else(seconds);
    time.filter(|time| (Duration::from_millis(1)..=Duration::from_hours(24)).contains(time))
        .ok_or("expected a time from 1ms to 24h, such as 500ms or 10s")
}

/// Reads a CORS origin, and writes it as browsers send it: in lower case, with no default port.
fn origin(text: &str) -> Result<String, &'static str> {
    const EXPECTED: &str = "expected * or an origin such as https://example.com";
    let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
    if origin == "*" {
        return Ok(origin);
    }
    let has_only_a_host =
        origin.split_once("://").is_some_and(|(_, host)| !host.contains(['/', '*', '?', '#']));
    match Url::parse(&origin).ok().filter(|_| has_only_a_host).ok_or(EXPECTED)?.origin() {
        web @ Origin::Tuple(..) => Ok(web.ascii_serialization()),
        // An app's or an extension's own scheme, such as `capacitor://`, has no default port.
        Origin::Opaque(_) => Ok(origin),
    }
}

/// Parses `--redis-url`. clap's own message for a bad value would repeat it, password and all.
#[derive(Clone)]
struct RedisUrl;

impl clap::builder::TypedValueParser for RedisUrl {
    type Value = redis::Client;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        url: &std::ffi::OsStr,
    ) -> Result<Self::Value, clap::Error> {
        url.to_str().and_then(|url| redis::Client::open(url).ok()).ok_or_else(|| {
            let message = "invalid value for '--redis-url': expected redis://[[USER]:PASSWORD@]HOST[:PORT][/DB], \
                           with no TLS";
            clap::Error::raw(clap::error::ErrorKind::InvalidValue, message)
        })
    }
}
