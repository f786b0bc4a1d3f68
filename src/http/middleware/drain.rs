//! Reads and discards whatever part of a request's body the service has left unread.
//!
//! A 404, a 405 or a 413 is ready before the body has arrived. If the body were simply dropped,
//! hyper would close the connection or reset the stream while the caller is still sending. Most
//! clients then lose the response, and a proxy takes the replica for dead.

use std::{
    mem,
    pin::Pin,
    task::{Context, Poll, ready},
    time::Duration,
};

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::Request,
    http::{Version, header::EXPECT},
};
use http_body_util::{BodyExt, Limited};
use hyper::body::{Frame, SizeHint};
use tokio::time::{Instant, timeout_at};
use tower::util::MapRequestLayer;

use crate::engine::MIB;

/// The most that is discarded of one body.
const MAX_DISCARDED_BYTES: usize = 32 * MIB;

/// A caller has `body_timeout` to send its body, whether or not anything reads it.
pub fn layer(body_timeout: Duration) -> MapRequestLayer<impl Fn(Request) -> Request + Clone> {
    MapRequestLayer::new(move |request: Request| {
        // Over HTTP/1.1, to read the body of an `Expect: 100-continue` would ask for it, when nobody wants
        // it. Over HTTP/2 hyper never asks, so callers send it unasked.
        let waits_to_be_asked =
            || request.version() == Version::HTTP_11 && request.headers().contains_key(EXPECT);
        if request.body().is_end_stream() || waits_to_be_asked() {
            return request;
        }
        request.map(|unread| Body::new(DrainOnDrop { unread, due: Instant::now() + body_timeout }))
    })
}

struct DrainOnDrop {
    unread: Body,
    due: Instant,
}

impl HttpBody for DrainOnDrop {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        let frame = ready!(Pin::new(&mut self.unread).poll_frame(context));
        if frame.is_none() {
            // A chunked body never reports `is_end_stream`, even after its end.
            self.unread = Body::empty();
        }
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.unread.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.unread.size_hint()
    }
}

impl Drop for DrainOnDrop {
    fn drop(&mut self) {
        if !self.unread.is_end_stream() {
            let mut rest = Limited::new(mem::take(&mut self.unread), MAX_DISCARDED_BYTES);
            tokio::spawn(timeout_at(self.due, async move { while let Some(Ok(_)) = rest.frame().await {} }));
        }
    }
}
