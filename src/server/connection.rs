//! Serves connections over HTTP/1.1 or cleartext HTTP/2, and closes those that are idle.
//!
//! A connection is idle while no handler runs for it and its peer takes no part of a response. That
//! one rule covers half-sent headers, unused keep-alives and stalled readers, in both protocols.
//! hyper's own timeout covers only the headers of HTTP/1.

use std::{
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst},
    },
    time::{Duration, Instant},
};

use axum::body::Body;
use futures_util::TryFutureExt;
use http_body_util::BodyExt;
use hyper::{Request, Version, body::Incoming, service::service_fn};
use hyper_util::{
    rt::{TokioExecutor, TokioIo},
    server::conn::auto::Builder,
};
use prometheus_client::metrics::gauge::Gauge;
use tokio::{net::TcpStream, sync::watch, time::sleep};
use tower::ServiceExt;

use super::linger::LingeringSocket;
use crate::http::{ConnectionAllowance, HttpService, SEND_BUFFER_BYTES};

const MAX_CONNECTIONS: usize = 8192;
const MAX_STREAMS_PER_CONNECTION: u32 = 256;
/// The greatest size of a request's line and headers. It leaves room for the longest URL that hyper
/// reads (64 KiB), so that such a request gets a problem from the service and not a bare status.
const MAX_HEAD_BYTES: u32 = 72 * 1024;
/// The most that an HTTP/2 connection may have received and not yet read. It is also the most that
/// any socket may hold unsent.
const WINDOW_BYTES: u32 = 64 * 1024;
/// The idle timeout when other connections need room, or when a connection has been told to close.
const SHORT_IDLE_TIMEOUT: Duration = Duration::from_millis(100);
/// The idle timeout at shutdown. It is longer, in case a peer is only reading slowly.
const SHUTDOWN_IDLE_TIMEOUT: Duration = Duration::from_secs(2);

/// The state of the server, which every connection watches.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ServerStatus {
    Open,
    /// No more connections can be accepted, so idle ones should close.
    Crowded,
    Closing,
}

/// The open connections. Each holds one receiver of `status`, so the receivers also count them.
pub struct Connections<S> {
    builder: Builder<TokioExecutor>,
    service: S,
    idle_timeout: Duration,
    status: watch::Sender<ServerStatus>,
    open: Gauge,
}

impl<S: HttpService> Connections<S> {
    pub fn new(service: S, idle_timeout: Duration, open: Gauge) -> Self {
        let mut builder = Builder::new(TokioExecutor::new());
        builder.http1().max_buf_size(MAX_HEAD_BYTES as usize);
        builder
            .http2()
            .max_concurrent_streams(MAX_STREAMS_PER_CONNECTION)
            .max_header_list_size(MAX_HEAD_BYTES)
            .initial_connection_window_size(WINDOW_BYTES)
            .initial_stream_window_size(WINDOW_BYTES)
            .max_send_buf_size(SEND_BUFFER_BYTES);
        Self { builder, service, idle_timeout, status: watch::Sender::new(ServerStatus::Open), open }
    }

    pub fn has_room(&self) -> bool {
        self.status.receiver_count() < MAX_CONNECTIONS
    }

    /// Serves `stream` in a task of its own, until it ends or has to be closed.
    pub fn serve(&self, stream: TcpStream) {
        // These options fail only if the peer has gone already, which the first read finds out.
        stream.set_nodelay(true).ok();
        // Without this the kernel takes megabytes at once, and a slow reader looks idle until they are sent.
        #[cfg(target_os = "linux")]
        socket2::SockRef::from(&stream).set_tcp_notsent_lowat(WINDOW_BYTES).ok();

        let activity = Arc::new(Activity::new());
        let (service, allowance, watched) =
            (self.service.clone(), ConnectionAllowance::default(), Arc::clone(&activity));
        let service = service_fn(move |mut request: Request<Incoming>| {
            if request.version() == Version::HTTP_2 {
                request.extensions_mut().insert(allowance.clone());
            }
            let handling = HandlerGuard::new(&watched);
            service.clone().oneshot(request.map(Body::new)).map_ok(move |response| {
                let activity = Arc::clone(&handling.0);
                response.map(|body| body.inspect_frame(move |_| activity.touch()))
            })
        });
        let socket = TokioIo::new(LingeringSocket::new(stream));
        let connection = self.builder.serve_connection(socket, service).into_owned();
        let (mut status, idle_timeout) = (self.status.subscribe(), self.idle_timeout);

        let serve_until_closed = async move {
            let mut connection = pin!(connection);
            let closing_timeout = tokio::select! {
                biased;
                _ = &mut connection => return,
                closing_timeout = activity.until_time_to_close(&mut status, idle_timeout) => closing_timeout,
            };
            connection.as_mut().graceful_shutdown();
            tokio::select! {
                biased;
                _ = connection => {}
                () = activity.until_idle_for(closing_timeout) => {}
            }
        };
        let open = self.open.clone();
        open.inc();
        tokio::spawn(async move {
            serve_until_closed.await;
            open.dec();
        });
    }

    /// Tells the connections that are idle now to close, and gives them time to.
    pub async fn shed_idle(&self) {
        self.status.send_replace(ServerStatus::Crowded);
        sleep(SHORT_IDLE_TIMEOUT / 2).await;
        self.status.send_replace(ServerStatus::Open);
    }

    /// Lets each connection finish what it has begun, and waits for them all.
    pub async fn close(&self) {
        // A connection that was only just accepted may have its first request on the way.
        sleep(SHORT_IDLE_TIMEOUT).await;
        self.status.send_replace(ServerStatus::Closing);
        self.status.closed().await;
    }
}

/// Tracks when a connection last did anything.
struct Activity {
    opened: Instant,
    /// The milliseconds from `opened` until a handler last ended or a chunk of a body was last taken.
    last: AtomicU64,
    /// The number of requests that are being handled.
    handlers: AtomicUsize,
}

impl Activity {
    fn new() -> Self {
        Self { opened: Instant::now(), last: AtomicU64::new(0), handlers: AtomicUsize::new(0) }
    }

    fn touch(&self) {
        self.last.store(self.opened.elapsed().as_millis().try_into().unwrap_or(u64::MAX), SeqCst);
    }

    fn idle_time(&self) -> Duration {
        if self.handlers.load(SeqCst) > 0 {
            return Duration::ZERO;
        }
        self.opened.elapsed().saturating_sub(Duration::from_millis(self.last.load(SeqCst)))
    }

    async fn until_idle_for(&self, time: Duration) {
        while let Some(left) = time.checked_sub(self.idle_time()) {
            sleep(left).await;
        }
    }

    /// Waits for a reason to close, and returns the idle timeout that applies while it closes.
    async fn until_time_to_close(
        &self,
        status: &mut watch::Receiver<ServerStatus>,
        idle_timeout: Duration,
    ) -> Duration {
        let applies = |current: &ServerStatus| match current {
            ServerStatus::Open => false,
            ServerStatus::Crowded => self.idle_time() >= SHORT_IDLE_TIMEOUT,
            ServerStatus::Closing => true,
        };
        tokio::select! {
            () = self.until_idle_for(idle_timeout) => SHORT_IDLE_TIMEOUT,
            current = status.wait_for(applies) => match current.as_deref() {
                Ok(ServerStatus::Crowded) => SHORT_IDLE_TIMEOUT,
                _ => SHUTDOWN_IDLE_TIMEOUT,
            },
        }
    }
}

/// Keeps a connection from being idle while a request is handled, which its deadline bounds.
struct HandlerGuard(Arc<Activity>);

impl HandlerGuard {
    fn new(activity: &Arc<Activity>) -> Self {
        activity.handlers.fetch_add(1, SeqCst);
        Self(Arc::clone(activity))
    }
}

impl Drop for HandlerGuard {
    fn drop(&mut self) {
        self.0.touch();
        self.0.handlers.fetch_sub(1, SeqCst);
    }
}
