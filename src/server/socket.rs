//! A connection's socket, which can be watched for a hang-up while hyper holds it.
//!
//! Over HTTP/1, hyper looks for the end of the stream only while it has no unread bytes. A stray
//! line end after a body, or a pipelined request, would keep a solve going for a caller who has left.

use std::{
    future::poll_fn,
    io,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
    time::Duration,
};

use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::{
    io::{AsyncRead, Interest, Join, ReadBuf},
    net::{
        TcpStream,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
    time::sleep,
};

/// While unread bytes keep a socket readable, nothing announces its end, so it is checked this often.
const CHECK_EVERY: Duration = Duration::from_millis(25);

/// The reading half of a socket.
#[derive(Clone)]
pub struct Reader(Arc<Mutex<OwnedReadHalf>>);

/// The stream for hyper, and a second handle on its reading half.
pub fn share(stream: TcpStream) -> (Join<Reader, OwnedWriteHalf>, Reader) {
    let (reader, writer) = stream.into_split();
    let reader = Reader(Arc::new(Mutex::new(reader)));
    (tokio::io::join(reader.clone(), writer), reader)
}

impl Reader {
    /// Ends once the peer has closed its side. A socket wakes only one task, so this must run in
    /// the task that reads.
    pub async fn hung_up(&self) {
        while poll_fn(|context| self.0.lock().as_ref().poll_read_ready(context)).await.is_ok() {
            sleep(CHECK_EVERY).await;
            let readiness = self.0.lock().ready(Interest::READABLE).now_or_never();
            if matches!(readiness, Some(Ok(readiness)) if readiness.is_read_closed()) {
                break;
            }
        }
    }
}

impl AsyncRead for Reader {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.0.lock()).poll_read(context, buffer)
    }
}
