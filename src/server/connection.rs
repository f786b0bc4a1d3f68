//! Serving connections, over HTTP/1.1 or h2c, and closing those that do nothing.
//!
//! One rule covers half-sent headers, idle keep-alives and stalled readers in both protocols: a
//! connection is idle while no handler runs for it and it takes no part of a response. (hyper's
//! own timeout covers only the headers of HTTP/1.)

use std::{
    io,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst},
    },
    time::{Duration, Instant},
};

use http_body_util::BodyExt;
use hyper::{Request, Version, service::service_fn};
use hyper_util::{
    rt::{TokioExecutor, TokioIo},
    server::conn::auto::Builder,
};
use prometheus_client::metrics::gauge::Gauge;
use tokio::{net::TcpStream, sync::watch, time::sleep};

use super::socket;
use crate::http::{Front, SEND_BUFFER_BYTES};

const MOST_CONNECTIONS: usize = 8192;
const MOST_STREAMS: u32 = 256;
/// Room for the longest URL that hyper reads, so that it gets a problem and not a bare status.
const HEAD_BYTES: u32 = 72 * 1024;
/// What an HTTP/2 connection may have received and not yet read, and a socket not yet sent.
const WINDOW_BYTES: u32 = 64 * 1024;
/// How long a connection is left idle when others need its place.
const MOMENT: Duration = Duration::from_millis(100);
/// How long a connection is left idle at shutdown, in case it is only reading slowly.
const LINGER: Duration = Duration::from_secs(2);

/// What the server tells all its connections.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Notice {
    Open,
    Crowded,
    Closing,
}

/// The open connections, each of which holds one receiver of the notices.
pub struct Connections {
    builder: Builder<TokioExecutor>,
    front: Arc<Front>,
    patience: Duration,
    notices: watch::Sender<Notice>,
    open: Gauge,
}

impl Connections {
    pub fn new(front: Arc<Front>, patience: Duration, open: Gauge) -> Self {
        let mut builder = Builder::new(TokioExecutor::new());
        builder.http1().max_buf_size(HEAD_BYTES as usize);
        builder
            .http2()
            .max_concurrent_streams(MOST_STREAMS)
            .max_header_list_size(HEAD_BYTES)
            .initial_connection_window_size(WINDOW_BYTES)
            .initial_stream_window_size(WINDOW_BYTES)
            .max_send_buf_size(SEND_BUFFER_BYTES);
        Self { builder, front, patience, notices: watch::Sender::new(Notice::Open), open }
    }

    pub fn has_room(&self) -> bool {
        self.notices.receiver_count() < MOST_CONNECTIONS
    }

    pub fn serve(&self, stream: TcpStream) {
        // These fail only for a peer that has gone already, which the first read finds out.
        stream.set_nodelay(true).ok();
        // Otherwise the kernel takes megabytes at once, and a slow reader looks idle until they are gone.
        #[cfg(target_os = "linux")]
        socket2::SockRef::from(&stream).set_tcp_notsent_lowat(WINDOW_BYTES).ok();
        let activity = Arc::new(Activity::new());
        let (stream, reader) = socket::share(stream);
        let (ends, watched) = (Arc::new((self.front.connect(), reader)), Arc::clone(&activity));
        let service = service_fn(move |request: Request<_>| {
            let (ends, handler) = (Arc::clone(&ends), Handler::new(&watched));
            async move {
                let ((peer, reader), http1) = (&*ends, request.version() < Version::HTTP_2);
                let response = tokio::select! {
                    biased;
                    response = peer.respond(request) => response,
                    () = reader.hung_up(), if http1 => return Err(io::Error::from(io::ErrorKind::BrokenPipe)),
                };
                let activity = Arc::clone(&handler.0);
                Ok(response.map(|body| body.inspect_frame(move |_| activity.touch())))
            }
        });
        let connection = self.builder.serve_connection(TokioIo::new(stream), service).into_owned();
        let (mut notices, patience) = (self.notices.subscribe(), self.patience);

        let life = async move {
            let mut connection = pin!(connection);
            let grace = tokio::select! {
                biased;
                _ = &mut connection => return,
                grace = activity.until_unwanted(&mut notices, patience) => grace,
            };
            connection.as_mut().graceful_shutdown();
            tokio::select! {
                biased;
                _ = connection => {}
                () = activity.until_idle_for(grace) => {}
            }
        };
        let open = self.open.clone();
        open.inc();
        tokio::spawn(async move {
            life.await;
            open.dec();
        });
    }

    /// Tells the connections that are idle now to close, and gives them time to.
    pub async fn shed_idle(&self) {
        self.notices.send_replace(Notice::Crowded);
        sleep(MOMENT / 2).await;
        self.notices.send_replace(Notice::Open);
    }

    /// Lets each connection finish what it has begun, and waits for them all.
    pub async fn close(&self) {
        // A connection that was only just accepted may have its first request on the way.
        sleep(MOMENT).await;
        self.notices.send_replace(Notice::Closing);
        self.notices.closed().await;
    }
}

struct Activity {
    opened: Instant,
    /// Milliseconds from `opened` to the last sign of life.
    last: AtomicU64,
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

    /// Waits for a reason to close, and returns how long the connection may then be idle.
    async fn until_unwanted(&self, notices: &mut watch::Receiver<Notice>, patience: Duration) -> Duration {
        let applies = |notice: &Notice| match notice {
            Notice::Open => false,
            Notice::Crowded => self.idle_time() >= MOMENT,
            Notice::Closing => true,
        };
        tokio::select! {
            () = self.until_idle_for(patience) => MOMENT,
            notice = notices.wait_for(applies) => match notice.as_deref() {
                Ok(Notice::Crowded) => MOMENT,
                _ => LINGER,
            },
        }
    }
}

/// Keeps a connection from being idle while a request is handled. The deadline bounds that.
struct Handler(Arc<Activity>);

impl Handler {
    fn new(activity: &Arc<Activity>) -> Self {
        activity.handlers.fetch_add(1, SeqCst);
        Self(Arc::clone(activity))
    }
}

impl Drop for Handler {
    fn drop(&mut self) {
        self.0.touch();
        self.0.handlers.fetch_sub(1, SeqCst);
    }
}
