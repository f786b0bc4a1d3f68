//! A finished answer, and where it came from.

use std::time::Duration;

use bytes::Bytes;
use xxhash_rust::xxh3::xxh3_64;

/// An answer as JSON, ready to send. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EncodedAnswer {
    /// The JSON text, unless the answer has been [converted](super::Engine::convert).
    pub json: Bytes,
    /// A hash of the text, which is the same on every replica.
    pub hash: u64,
}

impl EncodedAnswer {
    pub(super) fn new(json: Vec<u8>) -> Self {
        // Boxing frees the vector's spare capacity, which the cache's budget would not count.
        Self { hash: xxh3_64(&json), json: json.into_boxed_slice().into() }
    }
}

/// Where a request's answer came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Source {
    /// The answer was in a cache.
    Hit,
    /// The request joined a solve that was already under way.
    Shared,
    /// The request had a solve of its own.
    Miss {
        /// The method that ran.
        method: &'static str,
        /// The time spent planning and solving, but not waiting.
        took: Duration,
    },
}

/// An answer to one request.
#[derive(Clone, Debug)]
pub struct Reply {
    /// The answer.
    pub answer: EncodedAnswer,
    /// Where the answer came from.
    pub source: Source,
}
