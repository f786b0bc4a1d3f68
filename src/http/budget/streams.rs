//! A bound on the memory that HTTP/2 streams hold while they wait for an answer, and then for a reader.
//!
//! An HTTP/1 connection has one request at a time, so the limit on connections bounds its memory.
//! An HTTP/2 connection gets an allowance of about what one such request may hold, and draws
//! anything more from a budget that all connections share. When greedy connections have spent that
//! budget, the others still have their allowances.
//!
//! hyper's `max_concurrent_streams` cannot replace this. A stream that sends holds up to 87 KiB, so
//! the same bound would allow a connection only two or three streams, however small they were.

use std::{future::pending, sync::Arc, time::Duration};

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::Request,
    response::Response,
};
use http_body_util::BodyExt;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::sleep,
};

use super::responses::SLICE_BYTES;
use crate::{
    domain::{Code, Refusal},
    engine::MIB,
    http::headers::{COMPRESS_FROM_BYTES, path_and_query},
};

/// The bytes that hyper may queue for a stream before it stops reading the stream's body.
pub const SEND_BUFFER_BYTES: usize = 16 * 1024;

/// What all connections share for streams that wait, and separately for streams that send.
const SHARED_BYTES: usize = 32 * MIB;
/// What one connection has to itself for streams that wait, and separately for streams that send.
const ALLOWANCE_BYTES: usize = 256 * 1024;
/// The measured size of a stream's task and state.
const STREAM_BYTES: usize = 7 * 1024;
/// The measured size of one entry in a map of headers, without its text.
const HEADER_BYTES: usize = 128;
/// The most of a sliced body that is in memory. hyper may overshoot its buffer by one slice, and
/// reads another ahead.
const UNSENT_BYTES: usize = SEND_BUFFER_BYTES + 2 * SLICE_BYTES;
/// A stream may wait this long free of charge, so that probes and cheap questions always pass.
const FREE_WAIT: Duration = Duration::from_millis(100);

/// The memory that the streams of all connections share.
pub struct StreamBudget {
    shared: StreamMemory,
    /// How long a response may wait for the memory to be sent.
    send_timeout: Duration,
}

/// The memory that one connection's streams have to themselves. Clones share it.
#[derive(Clone)]
pub struct ConnectionAllowance(StreamMemory);

impl Default for ConnectionAllowance {
    fn default() -> Self {
        Self(StreamMemory::new(ALLOWANCE_BYTES))
    }
}

/// Semaphores whose permits are bytes, one for each stage in a stream's life.
#[derive(Clone)]
struct StreamMemory {
    waiting: Arc<Semaphore>,
    sending: Arc<Semaphore>,
}

impl StreamMemory {
    fn new(bytes: usize) -> Self {
        Self { waiting: Arc::new(Semaphore::new(bytes)), sending: Arc::new(Semaphore::new(bytes)) }
    }
}

impl StreamBudget {
    pub fn new(send_timeout: Duration) -> Self {
        Self { shared: StreamMemory::new(SHARED_BYTES), send_timeout }
    }

    /// Awaits `response`, and charges first for the request that waits and then for the body.
    ///
    /// Refuses as overloaded, and drops `response`, if there is no memory for either stage.
    pub async fn charge(
        &self,
        allowance: &ConnectionAllowance,
        request_bytes: usize,
        response: impl Future<Output = Response>,
    ) -> Result<Response, Refusal> {
        let charged_response = async { self.charge_for_body(allowance, response.await).await };
        let out_of_memory = async {
            sleep(FREE_WAIT).await;
            if let Some(_charge) = try_acquire([&allowance.0.waiting, &self.shared.waiting], request_bytes) {
                pending::<()>().await;
            }
        };
        let response = tokio::select! {
            biased;
            response = charged_response => response,
            () = out_of_memory => None,
        };
        let detail = "Too many HTTP/2 streams wait for an answer or for their reader. Send fewer at once.";
        response.ok_or_else(|| Refusal::new(Code::Overloaded, detail))
    }

    /// Charges for a response until the last of its body is sent. A small body is free, because
    /// the problem that refused it would hold as much memory.
    async fn charge_for_body(&self, allowance: &ConnectionAllowance, response: Response) -> Option<Response> {
        // A body that does not know its size is made slice by slice, as it is sent.
        let body_bytes = response.body().size_hint().exact().and_then(|bytes| usize::try_from(bytes).ok());
        if body_bytes.is_some_and(|bytes| bytes < COMPRESS_FROM_BYTES) {
            return Some(response);
        }
        let sending = [&allowance.0.sending, &self.shared.sending];
        let bytes = STREAM_BYTES + body_bytes.unwrap_or(UNSENT_BYTES);
        let charge = if let Some(charge) = try_acquire(sending, bytes) {
            charge
        } else {
            let _while_waiting =
                try_acquire([&allowance.0.waiting, &self.shared.waiting], body_bytes.unwrap_or(0))?;
            acquire(sending, bytes, self.send_timeout).await?
        };
        // hyper drops a body once it has queued the last chunk, so each chunk holds the charge too.
        let charge = Arc::new(charge);
        let charged = move |bytes| Bytes::from_owner(ChargedChunk { bytes, _charge: Arc::clone(&charge) });
        Some(response.map(|body| Body::new(body.map_frame(move |frame| frame.map_data(&charged)))))
    }
}

/// The memory that a stream holds while its `request` waits. Text counts twice, because it keeps
/// alive the buffer that it was decoded into, which may be twice as large.
pub fn request_bytes(request: &Request) -> usize {
    let headers = request.headers().iter().map(|(name, value)| name.as_str().len() + value.len());
    let header_bytes: usize = headers.map(|text_bytes| HEADER_BYTES + 2 * text_bytes).sum();
    STREAM_BYTES + 2 * path_and_query(request.uri()).len() + header_bytes
}

/// Takes `bytes` from the first of the `sources` that has them now.
fn try_acquire(sources: [&Arc<Semaphore>; 2], bytes: usize) -> Option<OwnedSemaphorePermit> {
    let bytes = bytes.try_into().ok()?;
    sources.into_iter().find_map(|source| Arc::clone(source).try_acquire_many_owned(bytes).ok())
}

/// Takes `bytes` from whichever of the `sources` has them first, within the `timeout`.
async fn acquire(
    sources: [&Arc<Semaphore>; 2],
    bytes: usize,
    timeout: Duration,
) -> Option<OwnedSemaphorePermit> {
    // A semaphore is fair, so a wait for more than it has in all would block every later waiter.
    let bytes = bytes.min(ALLOWANCE_BYTES).try_into().ok()?;
    let [own, shared] = sources.map(|source| Arc::clone(source).acquire_many_owned(bytes));
    tokio::select! {
        biased;
        permit = own => permit.ok(),
        permit = shared => permit.ok(),
        () = sleep(timeout) => None,
    }
}

/// A chunk of a body, which keeps the body's charge until hyper has written it.
struct ChargedChunk {
    bytes: Bytes,
    _charge: Arc<OwnedSemaphorePermit>,
}

impl AsRef<[u8]> for ChargedChunk {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_response_waits_for_memory_until_the_last_chunk_of_another_is_gone() {
        let budget = StreamBudget::new(Duration::from_millis(1));
        let _spent = budget.shared.sending.try_acquire_many(SHARED_BYTES.try_into().unwrap()).unwrap();
        let (connection, other) = (ConnectionAllowance::default(), ConnectionAllowance::default());
        let send = |allowance| {
            budget.charge_for_body(allowance, Response::new(Body::from(vec![0; ALLOWANCE_BYTES / 2])))
        };

        let first = send(&connection).await.unwrap();
        let chunk = first.into_body().frame().await;
        assert!(send(&connection).await.is_none());
        assert!(send(&other).await.is_some());
        let (second, ()) = tokio::join!(biased; send(&connection), async { drop(chunk) });
        assert!(second.is_some());
    }
}
