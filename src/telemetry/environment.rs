//! The environment variables that configure telemetry.

use std::{env, io};

use tracing::Level;
use tracing_subscriber::filter::Targets;

/// The value of an environment variable, unless it is unset or empty.
pub fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

/// The filter that `RUST_LOG` gives, or else everything from `info` up.
pub fn log_filter() -> io::Result<Targets> {
    let Some(directives) = variable("RUST_LOG") else {
        return Ok(Targets::new().with_default(Level::INFO));
    };
    directives.parse().map_err(|error| {
        io::Error::other(format!(
            "RUST_LOG is invalid ({error}): expected a filter such as warn,knightwalk=info"
        ))
    })
}
