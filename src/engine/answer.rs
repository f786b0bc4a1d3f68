//! A finished answer, and where it came from.

use std::time::Duration;

use bytes::Bytes;
use xxhash_rust::xxh3::xxh3_64;

/// An answer's JSON, which is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EncodedAnswer {
    /// The body.
    pub json: Bytes,
    /// A hash of the body, the same on every replica.
    pub hash: u64,
}

impl EncodedAnswer {
    pub(super) fn new(json: Vec<u8>) -> Self {
        // Boxing gives back the spare capacity, which no budget counts.
        Self { hash: xxh3_64(&json), json: json.into_boxed_slice().into() }
    }
}

/// How a request came by its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Source {
    /// From a cache.
    Hit,
    /// By joining a solve under way.
    Shared,
    /// By a solve of its own.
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
    /// How the request came by it.
    pub source: Source,
}
