//! Sends response bodies, within a bound on the memory that slow readers can hold.
//!
//! A large body is kept here once for all its readers, and goes out in copied slices, so that a
//! socket's buffer never keeps the whole body alive. When the budget runs out, bodies that nobody is
//! reading are evicted, which breaks their transfers. A new response is refused only if every
//! reader is making progress.

use std::{
    io,
    sync::{Arc, Weak},
    time::{Duration, Instant},
};

use axum::{
    body::{Body, Bytes},
    http::{
        HeaderMap, HeaderValue,
        header::{CONTENT_LENGTH, CONTENT_TYPE, VARY},
    },
    response::Response,
};
use futures_util::{StreamExt, stream};
use parking_lot::Mutex;

use crate::{
    domain::{Code, Refusal},
    engine::{Limits, MIB},
    http::headers::COMPRESS_FROM_BYTES,
};

/// The memory for all the large bodies that are being sent.
const TOTAL_BYTES: usize = 3 * Limits::ANSWER_BYTES;
/// Bodies up to this size may also use the reserve, so that huge ones cannot crowd them out.
const MODEST_BYTES: usize = MIB;
const RESERVE_BYTES: usize = 8 * MODEST_BYTES;
/// The most headers that an answer usually gets. Reserving them at once saves growing the map.
const HEADER_COUNT: usize = 8;
/// A slice is small enough to compress in a fraction of a millisecond.
pub const SLICE_BYTES: usize = 32 * 1024;
/// How long a body may go unread before it can be evicted.
const STALL_TIMEOUT: Duration = Duration::from_secs(1);

/// The large bodies that are being sent.
#[derive(Default)]
pub struct ResponseBudget(Mutex<Vec<Weak<Mutex<PendingBody>>>>);

struct PendingBody {
    /// The whole body, or nothing once it has been evicted.
    bytes: Bytes,
    last_read: Instant,
}

impl ResponseBudget {
    /// A response with these `bytes` as its body.
    ///
    /// Refuses as overloaded if the body is large and the budget is spent.
    pub fn send(&self, content_type: HeaderValue, bytes: Bytes) -> Result<Response, Refusal> {
        let mut headers = HeaderMap::with_capacity(HEADER_COUNT);
        headers.insert(CONTENT_TYPE, content_type);
        let length = bytes.len();
        if length >= COMPRESS_FROM_BYTES {
            // The compression layer adds this only if a compressor is free, and caches need it always.
            headers.insert(VARY, HeaderValue::from_static("accept-encoding"));
        }
        let mut response = Response::new(if length <= SLICE_BYTES {
            bytes.into()
        } else {
            // Unlike whole bytes, a stream does not tell hyper its length.
            headers.insert(CONTENT_LENGTH, length.into());
            slices(self.store(bytes, Instant::now())?, length)
        });
        *response.headers_mut() = headers;
        Ok(response)
    }

    /// Finds or makes room for a body, evicting first those that have gone unread the longest.
    fn store(&self, bytes: Bytes, now: Instant) -> Result<Arc<Mutex<PendingBody>>, Refusal> {
        let mut listed = self.0.lock();
        listed.retain(|body| body.strong_count() > 0);
        let mut bodies: Vec<_> = listed.iter().filter_map(Weak::upgrade).collect();
        if let Some(same) =
            bodies.iter().find(|body| body.lock().bytes.as_ptr_range() == bytes.as_ptr_range())
        {
            same.lock().last_read = now;
            return Ok(Arc::clone(same));
        }

        let room = if bytes.len() <= MODEST_BYTES { TOTAL_BYTES + RESERVE_BYTES } else { TOTAL_BYTES };
        let mut needed = bytes.len() + bodies.iter().map(|body| body.lock().bytes.len()).sum::<usize>();
        bodies.sort_by_cached_key(|body| body.lock().last_read);
        for mut body in bodies.iter().map(|body| body.lock()) {
            if needed > room && now.duration_since(body.last_read) >= STALL_TIMEOUT {
                needed -= std::mem::take(&mut body.bytes).len();
            }
        }
        if needed > room {
            let detail = "Too many large answers are being sent. Try again shortly.";
            return Err(Refusal::new(Code::Overloaded, detail));
        }
        let body = Arc::new(Mutex::new(PendingBody { bytes, last_read: now }));
        listed.push(Arc::downgrade(&body));
        Ok(body)
    }
}

fn slices(body: Arc<Mutex<PendingBody>>, length: usize) -> Body {
    let starts = stream::iter((0..length).step_by(SLICE_BYTES));
    // The slices are compressed on this thread, so other requests get a turn between them.
    let paced = starts.then(|start| async move {
        tokio::task::yield_now().await;
        start
    });
    Body::from_stream(paced.map(move |start| {
        let mut body = body.lock();
        body.last_read = Instant::now();
        let slice = body.bytes.get(start..length.min(start + SLICE_BYTES));
        slice.map(Bytes::copy_from_slice).ok_or(io::Error::from(io::ErrorKind::TimedOut))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn half() -> Bytes {
        vec![0; TOTAL_BYTES / 2].into()
    }

    #[test]
    fn readers_of_one_answer_share_its_room() {
        let (budget, bytes, now) = (ResponseBudget::default(), half(), Instant::now());
        let readers: Result<Vec<_>, _> = (0..10).map(|_| budget.store(bytes.clone(), now)).collect();
        assert_eq!(Arc::strong_count(&readers.unwrap()[0]), 10);
    }

    #[test]
    fn huge_answers_leave_a_reserve_for_modest_ones() {
        let (budget, now) = (ResponseBudget::default(), Instant::now());
        let _huge = [half(), half()].map(|bytes| budget.store(bytes, now).unwrap());
        let store = |size| budget.store(vec![0; size].into(), now).ok();
        assert!(store(MODEST_BYTES + 1).is_none());
        assert_eq!(
            (0..20).map_while(|_| store(MODEST_BYTES)).collect::<Vec<_>>().len(),
            RESERVE_BYTES / MODEST_BYTES
        );
    }

    #[test]
    fn a_full_budget_evicts_only_what_has_stalled_longest() {
        let (budget, now) = (ResponseBudget::default(), Instant::now());
        let older = budget.store(half(), now).unwrap();
        let newer = budget.store(half(), now + STALL_TIMEOUT / 2).unwrap();
        assert!(budget.store(half(), now + STALL_TIMEOUT / 2).is_err());
        assert!(budget.store(half(), now + STALL_TIMEOUT * 2).is_ok());
        assert_eq!([older, newer].map(|body| body.lock().bytes.len()), [0, TOTAL_BYTES / 2]);
    }
}
