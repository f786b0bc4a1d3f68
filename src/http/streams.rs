//! A bound on the memory that HTTP/2 streams hold, as they wait for answers and then for readers.
//!
//! An HTTP/1 connection has one request at a time, so the limit on connections bounds those. An
//! HTTP/2 connection has an allowance of about as much, and draws the rest from a budget that all
//! share. When greedy connections have spent that, the others still have their allowances.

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

use super::{intake::url, outbox::SLICE, reply::COMPRESSED_FROM};
use crate::{
    domain::{Code, Refusal},
    engine::MIB,
};

/// What a stream may have queued before it takes no more of its body.
pub const SEND_BUFFER_BYTES: usize = 16 * 1024;

/// Each of these is given twice: for streams that wait, and for streams that send.
const MEMORY: usize = 32 * MIB;
const ALLOWANCE: usize = 256 * 1024;
/// A stream's task and state, and one entry in its map of headers, as measured.
const STREAM_BYTES: usize = 7 * 1024;
const HEADER_BYTES: usize = 128;
/// hyper may overshoot the buffer by one slice, and reads another ahead.
const UNSENT_BYTES: usize = SEND_BUFFER_BYTES + 2 * SLICE;
/// A stream is not charged for waiting this long, so probes and cheap questions always pass.
const GRACE: Duration = Duration::from_millis(100);

/// The budgets that all connections share.
pub struct Streams {
    waiting: Arc<Semaphore>,
    sending: Arc<Semaphore>,
    /// How long a response may wait for room to be sent.
    patience: Duration,
}

/// What one connection's streams may hold.
pub struct Account {
    waiting: Room,
    sending: Room,
    patience: Duration,
}

impl Streams {
    pub fn new(patience: Duration) -> Self {
        let [waiting, sending] = [MEMORY; 2].map(|bytes| Arc::new(Semaphore::new(bytes)));
        Self { waiting, sending, patience }
    }

    pub fn open_account(&self) -> Account {
        Account {
            waiting: Room::new(&self.waiting),
            sending: Room::new(&self.sending),
            patience: self.patience,
        }
    }
}

impl Account {
    /// What `handle` makes of `request`, unless its stream has to wait and there is no room for that.
    pub async fn serve<B, F: Future<Output = Response>>(
        &self,
        request: Request<B>,
        handle: impl FnOnce(Request<B>) -> F,
    ) -> Result<Response, Refusal> {
        let bytes = STREAM_BYTES + head_bytes(&request);
        let no_room = async {
            sleep(GRACE).await;
            if let Some(_charge) = self.waiting.take(bytes) {
                pending::<()>().await;
            }
        };
        let sent = tokio::select! {
            biased;
            sent = async { self.send(handle(request).await).await } => sent,
            () = no_room => None,
        };
        let detail = "Too many HTTP/2 streams wait for an answer or for their reader. Send fewer at once.";
        sent.ok_or_else(|| Refusal::new(Code::Overloaded, detail))
    }

    /// Charges for a response until the last of its body is sent. A small one is free, since a
    /// refusal would hold as much.
    async fn send(&self, response: Response) -> Option<Response> {
        // A body of no known size makes its slices only as they are sent.
        let whole = response.body().size_hint().exact().and_then(|bytes| usize::try_from(bytes).ok());
        if whole.is_some_and(|bytes| bytes < COMPRESSED_FROM) {
            return Some(response);
        }
        let bytes = STREAM_BYTES + whole.unwrap_or(UNSENT_BYTES);
        let charge = if let Some(charge) = self.sending.take(bytes) {
            charge
        } else {
            let _meanwhile = self.waiting.take(whole.unwrap_or(0))?;
            self.sending.wait_for(bytes, self.patience).await?
        };
        // hyper drops a body once it has queued the last chunk, so each chunk keeps the charge too.
        let charge = Arc::new(charge);
        let charged = move |bytes| Bytes::from_owner(Chunk { bytes, _charge: Arc::clone(&charge) });
        Some(response.map(|body| Body::new(body.map_frame(move |frame| frame.map_data(&charged)))))
    }
}

/// Text pins the buffer that it was decoded into, which may be twice as large.
fn head_bytes<B>(request: &Request<B>) -> usize {
    let headers = request.headers().iter().map(|(name, value)| name.as_str().len() + value.len());
    2 * url(request.uri()).len() + headers.map(|bytes| HEADER_BYTES + 2 * bytes).sum::<usize>()
}

/// Bytes from a connection's own allowance, or else from a shared budget.
struct Room([Arc<Semaphore>; 2]);

impl Room {
    fn new(shared: &Arc<Semaphore>) -> Self {
        Self([Arc::new(Semaphore::new(ALLOWANCE)), Arc::clone(shared)])
    }

    fn take(&self, bytes: usize) -> Option<OwnedSemaphorePermit> {
        let bytes = bytes.try_into().ok()?;
        self.0.iter().find_map(|source| Arc::clone(source).try_acquire_many_owned(bytes).ok())
    }

    async fn wait_for(&self, bytes: usize, patience: Duration) -> Option<OwnedSemaphorePermit> {
        // To wait for more than the allowance would hold up all who come later.
        let bytes = bytes.min(ALLOWANCE).try_into().ok()?;
        let [own, shared] = self.0.clone().map(|source| source.acquire_many_owned(bytes));
        tokio::select! {
            biased;
            permit = own => permit.ok(),
            permit = shared => permit.ok(),
            () = sleep(patience) => None,
        }
    }
}

struct Chunk {
    bytes: Bytes,
    _charge: Arc<OwnedSemaphorePermit>,
}

impl AsRef<[u8]> for Chunk {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_response_waits_for_room_until_the_last_chunk_of_another_is_gone() {
        let streams = Streams::new(Duration::from_millis(1));
        let _spent = streams.sending.try_acquire_many(MEMORY.try_into().unwrap()).unwrap();
        let (account, other) = (streams.open_account(), streams.open_account());
        let response = |bytes| Response::new(Body::from(vec![0; bytes]));

        let first = account.send(response(ALLOWANCE / 2)).await.unwrap();
        let chunk = first.into_body().frame().await;
        assert!(account.send(response(ALLOWANCE / 2)).await.is_none());
        assert!(other.send(response(ALLOWANCE / 2)).await.is_some());
        let (second, ()) = tokio::join!(biased; account.send(response(ALLOWANCE / 2)), async { drop(chunk) });
        assert!(second.is_some());
    }
}
