//! Runs the server: it starts, accepts connections, drains them on a signal, and exits.

mod announce;
mod connection;
mod linger;
mod listener;
mod process;

use std::{
    io,
    pin::pin,
    time::{Duration, Instant},
};

use prometheus_client::{metrics::gauge::Gauge, registry::Registry};
use tokio::{
    net::TcpListener,
    time::{timeout, timeout_at},
};

use self::{announce::announce, connection::Connections, listener::listen};
use crate::{
    api::ENDPOINTS,
    config::Config,
    http::{self, AppState, HttpService},
    telemetry::Telemetry,
};

/// How long the listener stays open after a signal, so that probes see `/readyz` fail.
const DRAIN_DELAY: Duration = Duration::from_millis(500);
/// Connections are abandoned at the signal plus one deadline plus this margin. By then, even a
/// request that arrived during the [`DRAIN_DELAY`] has had its whole deadline.
const CLOSE_MARGIN: Duration = Duration::from_millis(700);
/// The process exits at the signal plus one deadline plus this margin, even if its log and traces
/// are not yet written.
const EXIT_MARGIN: Duration = Duration::from_millis(800);

/// Serves until SIGTERM or SIGINT.
pub fn serve(config: Config) -> io::Result<()> {
    process::return_large_blocks();
    process::raise_open_file_limit();
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        // The engine bounds the solves that run, so tokio must always have a thread for each of them.
        // The only other blocking task is the look-up of Redis's host, one at a time.
        .max_blocking_threads(2 * config.resources.workers + 8)
        .build()?;
    let (stop, listener) =
        runtime.block_on(async { io::Result::Ok((stop_signal()?, listen(&config.address)?)) })?;
    let (address, mut registry) = (listener.local_addr()?, Registry::default());
    let telemetry = Telemetry::start(config.log_format, &mut registry, || announce(&config, address))?;
    let last_deadline = runtime.block_on(run(config, registry, listener, stop));
    // Dropping the runtime would wait for solves, which nobody wants any longer.
    runtime.shutdown_background();
    telemetry.flush(last_deadline + EXIT_MARGIN);
    Ok(())
}

/// Serves until `stop`, and drains. Returns the time of the signal plus one deadline.
async fn run(
    config: Config,
    mut registry: Registry,
    listener: TcpListener,
    stop: impl Future<Output = ()>,
) -> Instant {
    let (deadline, idle_timeout) = (config.deadline, config.client_timeout);
    let open = Gauge::default();
    registry.register("knightwalk_connections", "Open connections", open.clone());
    let state = AppState::start(config, ENDPOINTS, registry).await;
    let connections = Connections::new(http::service(state), idle_timeout, open);

    let last_deadline = {
        let mut accepting = pin!(accept(listener, &connections));
        tokio::select! {
            () = &mut accepting => {}
            () = stop => {}
        }
        let last_deadline = Instant::now() + deadline;
        state.drain();
        tracing::info!("draining");
        timeout(DRAIN_DELAY, accepting).await.ok();
        last_deadline
    };
    let finished = timeout_at((last_deadline + CLOSE_MARGIN).into(), connections.close()).await.is_ok();
    tracing::info!(finished, "stopped");
    last_deadline
}

/// Accepts connections for ever. An error is either one peer's own, or a shortage of descriptors or
/// memory that closing idle connections will mend.
async fn accept(listener: TcpListener, connections: &Connections<impl HttpService>) {
    loop {
        if connections.has_room() {
            match listener.accept().await {
                Ok((stream, _)) => {
                    connections.serve(stream);
                    continue;
                }
                Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => continue,
                Err(error) => tracing::warn!(%error, "cannot accept a connection, so closing idle ones"),
            }
        }
        connections.shed_idle().await;
    }
}

/// Resolves at SIGTERM or SIGINT. The handlers are installed before this returns, because process 1
/// in a container never receives a signal for which it has no handler.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
