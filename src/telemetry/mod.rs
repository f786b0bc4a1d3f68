//! The log, the traces, and the metrics of the process. None of them can hold up a request.

mod environment;
mod json;
mod log;
mod process;
pub mod spans;
mod traces;

use std::{
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

use opentelemetry_sdk::trace::SdkTracerProvider;
use prometheus_client::registry::Registry;
use tracing_subscriber::{Layer, fmt, layer::SubscriberExt};

use self::{environment::variable, json::JsonLines, log::Log};
use crate::config::LogFormat;

/// The longest that an exit waits for the log, and again for the traces.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(1);

/// The running log and trace exporter.
pub struct Telemetry {
    log: Log,
    traces: Option<SdkTracerProvider>,
}

impl Telemetry {
    /// Takes over this process's log and its panic hook. `announce` writes the first lines of the log.
    pub fn start(
        format: Option<LogFormat>,
        registry: &mut Registry,
        announce: impl FnOnce(),
    ) -> io::Result<Self> {
        process::register(registry);
        let log = Log::start(registry)?;
        let (filter, filter_warning) = environment::log_filter();
        let log_only =
            || tracing_subscriber::registry().with(lines(format, log.clone()).with_filter(filter.clone()));

        // The exporter is a part of the final subscriber, and may have warnings to log as it is made.
        let traces = tracing::subscriber::with_default(log_only(), || {
            announce();
            if let Some(warning) = filter_warning {
                tracing::warn!("{warning}");
            }
            traces::provider()
        });
        let subscriber = log_only().with(traces.as_ref().map(traces::layer));
        tracing::subscriber::set_global_default(subscriber).map_err(io::Error::other)?;

        // The default hook writes to standard error, which can block.
        std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
        Ok(Self { log, traces })
    }

    /// Writes what is still buffered, but returns by `due`.
    pub fn flush(self, due: Instant) {
        let time_left = || due.saturating_duration_since(Instant::now()).min(FLUSH_TIMEOUT);
        if let Some(traces) = self.traces
            && let Err(error) = traces.shutdown_with_timeout(time_left())
        {
            tracing::warn!(%error, "the last traces were not exported");
        }
        self.log.flush(time_left());
    }
}

/// The layer that writes each event to `log` as one line.
fn lines(format: Option<LogFormat>, log: Log) -> Box<dyn Layer<tracing_subscriber::Registry> + Send + Sync> {
    let terminal = io::stdout().is_terminal();
    match format.unwrap_or(if terminal { LogFormat::Text } else { LogFormat::Json }) {
        LogFormat::Text => {
            let coloured = terminal && variable("NO_COLOR").is_none();
            fmt::layer().with_target(false).with_ansi(coloured).with_writer(move || log.clone()).boxed()
        }
        LogFormat::Json => JsonLines(log).boxed(),
    }
}
