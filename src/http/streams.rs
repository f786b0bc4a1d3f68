//! A bound on the memory that HTTP/2 streams hold, as they wait for answers and then for readers.
//!
//! An HTTP/1 connection has one request at a time, so the limit on connections bounds those. An
//! HTTP/2 connection may hold about as much uncounted, and draws the rest from a budget that all
//! share. So a greedy connection gets its own streams refused, and not those of a modest one.

use std::sync::Arc;

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::Request,
    response::{IntoResponse, Response},
};
use http_body_util::BodyExt;
use parking_lot::Mutex;
use tokio::sync::Semaphore;

use super::{Problem, outbox::SLICE, reply::COMPRESSED_FROM};
use crate::{
    domain::{Code, Refusal},
    engine::MIB,
};

/// What a stream may have queued before it takes no more of its body.
pub const SEND_BUFFER_BYTES: usize = 16 * 1024;

const MEMORY: usize = 32 * MIB;
const ALLOWANCE: usize = 256 * 1024;
/// A stream's task and state, and one entry in its map of headers, as measured.
const STREAM_BYTES: usize = 7 * 1024;
const HEADER_BYTES: usize = 128;
/// hyper may overshoot the buffer by one slice, and reads another ahead.
const UNSENT_BYTES: usize = SEND_BUFFER_BYTES + 2 * SLICE;

/// The budget that all connections share.
pub struct Streams(Arc<Semaphore>);

/// What one connection's streams hold.
pub struct Account {
    budget: Arc<Semaphore>,
    held: Mutex<usize>,
}

/// Bytes on an account, until it is dropped.
pub struct Charge {
    account: Arc<Account>,
    bytes: usize,
}

impl Default for Streams {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(MEMORY)))
    }
}

impl Streams {
    pub fn open_account(&self) -> Arc<Account> {
        Arc::new(Account { budget: Arc::clone(&self.0), held: Mutex::new(0) })
    }
}

impl Account {
    /// Charges for a request, for as long as it is handled.
    pub fn admit<B>(self: &Arc<Self>, request: &Request<B>) -> Result<Charge, Refusal> {
        let url = request.uri().path_and_query().map_or(0, |url| url.as_str().len());
        let headers = request.headers().iter().map(|(name, value)| name.as_str().len() + value.len());
        // Text pins the buffer that it was decoded into, which may be twice as large.
        self.charge(STREAM_BYTES + 2 * url + headers.map(|bytes| HEADER_BYTES + 2 * bytes).sum::<usize>())
    }

    /// Charges for a response, until the last of its body is sent. A small one is free, since a
    /// refusal would hold as much.
    pub fn send(self: &Arc<Self>, response: Response) -> Response {
        let whole = response.body().size_hint().exact().and_then(|bytes| bytes.try_into().ok());
        let bytes = whole.unwrap_or(UNSENT_BYTES);
        if bytes < COMPRESSED_FROM {
            return response;
        }
        let charge = match self.charge(STREAM_BYTES + bytes) {
            Ok(charge) => Arc::new(charge),
            Err(refusal) => return in_place_of(&response, refusal),
        };
        // hyper drops a body once it has queued the last chunk, so each chunk keeps the charge too.
        let charged = move |bytes| Bytes::from_owner(Chunk { bytes, _charge: Arc::clone(&charge) });
        response.map(|body| Body::new(body.map_frame(move |frame| frame.map_data(&charged))))
    }

    fn charge(self: &Arc<Self>, bytes: usize) -> Result<Charge, Refusal> {
        let mut held = self.held.lock();
        let drawn = u32::try_from(past_allowance(*held, bytes)).ok();
        let Some(permit) = drawn.and_then(|drawn| self.budget.try_acquire_many(drawn).ok()) else {
            let detail =
                "Too many HTTP/2 streams wait for an answer or for their reader. Send fewer at once.";
            return Err(Refusal::new(Code::Overloaded, detail));
        };
        permit.forget();
        *held += bytes;
        Ok(Charge { account: Arc::clone(self), bytes })
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        let mut held = self.account.held.lock();
        *held -= self.bytes;
        self.account.budget.add_permits(past_allowance(*held, self.bytes));
    }
}

/// How many of `bytes` come from the budget, on top of what an account has `held`.
fn past_allowance(held: usize, bytes: usize) -> usize {
    (held + bytes).saturating_sub(ALLOWANCE).min(bytes)
}

/// A refusal that the same origins may read as `response`.
fn in_place_of(response: &Response, refusal: Refusal) -> Response {
    let mut problem = Problem::from(refusal).into_response();
    let cors = response.headers().iter().filter(|(name, _)| name.as_str().starts_with("access-control-"));
    problem.headers_mut().extend(cors.map(|(name, value)| (name.clone(), value.clone())));
    problem
}

struct Chunk {
    bytes: Bytes,
    _charge: Arc<Charge>,
}

impl AsRef<[u8]> for Chunk {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spent_budget_leaves_each_account_its_allowance_and_comes_back_whole_in_any_order() {
        let streams = Streams::default();
        let (greedy, modest) = (streams.open_account(), streams.open_account());
        let (first, second) = (greedy.charge(ALLOWANCE / 2), greedy.charge(ALLOWANCE / 2 + MEMORY));
        assert!(first.is_ok() && second.is_ok() && greedy.charge(1).is_err());
        assert!(modest.charge(ALLOWANCE).is_ok() && modest.charge(ALLOWANCE + 1).is_err());
        drop(first);
        assert_eq!(streams.0.available_permits(), ALLOWANCE / 2);
        drop(second);
        assert_eq!(streams.0.available_permits(), MEMORY);
    }
}
