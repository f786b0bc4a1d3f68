//! Sending answers, within a bound on the memory that slow readers can hold.
//!
//! A large answer waits here, once for all its readers, and goes out in copied slices: a socket's
//! buffer never pins the whole. When room runs out, answers that nobody is reading are taken back,
//! which breaks their transfers. Only if every reader is making progress is a new answer refused.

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

use super::reply::COMPRESSED_FROM;
use crate::{
    domain::{Code, Refusal},
    engine::{Limits, MIB},
};

const MEMORY: usize = 3 * Limits::ANSWER_BYTES;
/// Answers up to this size may use a reserve beyond that, so that huge ones cannot crowd them out.
const MODEST: usize = MIB;
const RESERVE: usize = 8 * MODEST;
/// Room for all the headers of an answer.
const HEADERS: usize = 8;
/// Small enough to compress in a fraction of a millisecond.
pub const SLICE: usize = 32 * 1024;
/// How long an answer may go unread before it can be taken back.
const STALLED: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Outbox(Mutex<Vec<Weak<Mutex<Parcel>>>>);

struct Parcel {
    /// Empty once it is taken back.
    json: Bytes,
    last_read: Instant,
}

impl Outbox {
    /// A response whose body is `json`.
    pub fn send(&self, json: Bytes) -> Result<Response, Refusal> {
        const JSON: HeaderValue = HeaderValue::from_static("application/json");

        let mut headers = HeaderMap::with_capacity(HEADERS);
        headers.insert(CONTENT_TYPE, JSON);
        let length = json.len();
        if length >= COMPRESSED_FROM {
            // It holds even when no compressor is free.
            headers.insert(VARY, HeaderValue::from_static("accept-encoding"));
        }
        let mut response = Response::new(if length <= SLICE {
            json.into()
        } else {
            // Unlike whole bytes, a stream does not tell hyper its length.
            headers.insert(CONTENT_LENGTH, length.into());
            slices(self.store(json, Instant::now())?, length)
        });
        *response.headers_mut() = headers;
        Ok(response)
    }

    fn store(&self, json: Bytes, now: Instant) -> Result<Arc<Mutex<Parcel>>, Refusal> {
        let mut listed = self.0.lock();
        listed.retain(|parcel| parcel.strong_count() > 0);
        let mut parcels: Vec<_> = listed.iter().filter_map(Weak::upgrade).collect();
        if let Some(same) =
            parcels.iter().find(|parcel| parcel.lock().json.as_ptr_range() == json.as_ptr_range())
        {
            same.lock().last_read = now;
            return Ok(Arc::clone(same));
        }

        let room = if json.len() <= MODEST { MEMORY + RESERVE } else { MEMORY };
        let mut needed = json.len() + parcels.iter().map(|parcel| parcel.lock().json.len()).sum::<usize>();
        parcels.sort_by_cached_key(|parcel| parcel.lock().last_read);
        for mut parcel in parcels.iter().map(|parcel| parcel.lock()) {
            if needed > room && now.duration_since(parcel.last_read) >= STALLED {
                needed -= std::mem::take(&mut parcel.json).len();
            }
        }
        if needed > room {
            let detail = "Too many large answers are being sent. Try again shortly.";
            return Err(Refusal::new(Code::Overloaded, detail));
        }
        let parcel = Arc::new(Mutex::new(Parcel { json, last_read: now }));
        listed.push(Arc::downgrade(&parcel));
        Ok(parcel)
    }
}

fn slices(parcel: Arc<Mutex<Parcel>>, length: usize) -> Body {
    let starts = stream::iter((0..length).step_by(SLICE));
    // The slices are compressed on this thread, which other requests need in between.
    let paced = starts.then(|start| async move {
        tokio::task::yield_now().await;
        start
    });
    Body::from_stream(paced.map(move |start| {
        let mut parcel = parcel.lock();
        parcel.last_read = Instant::now();
        let slice = parcel.json.get(start..length.min(start + SLICE));
        slice.map(Bytes::copy_from_slice).ok_or(io::Error::from(io::ErrorKind::TimedOut))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn half() -> Bytes {
        vec![0; MEMORY / 2].into()
    }

    #[test]
    fn readers_of_one_answer_share_its_room() {
        let (outbox, json, now) = (Outbox::default(), half(), Instant::now());
        let readers: Result<Vec<_>, _> = (0..10).map(|_| outbox.store(json.clone(), now)).collect();
        assert_eq!(Arc::strong_count(&readers.unwrap()[0]), 10);
    }

    #[test]
    fn huge_answers_leave_a_reserve_for_modest_ones() {
        let (outbox, now) = (Outbox::default(), Instant::now());
        let _huge = [half(), half()].map(|json| outbox.store(json, now).unwrap());
        let store = |bytes| outbox.store(vec![0; bytes].into(), now).ok();
        assert!(store(MODEST + 1).is_none());
        assert_eq!((0..20).map_while(|_| store(MODEST)).collect::<Vec<_>>().len(), RESERVE / MODEST);
    }

    #[test]
    fn a_full_outbox_takes_back_only_what_has_stalled_longest() {
        let (outbox, now) = (Outbox::default(), Instant::now());
        let older = outbox.store(half(), now).unwrap();
        let newer = outbox.store(half(), now + STALLED / 2).unwrap();
        assert!(outbox.store(half(), now + STALLED / 2).is_err());
        assert!(outbox.store(half(), now + STALLED * 2).is_ok());
        assert_eq!([older, newer].map(|parcel| parcel.lock().json.len()), [0, MEMORY / 2]);
    }
}
