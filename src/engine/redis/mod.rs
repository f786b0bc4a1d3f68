//! The cache that replicas share, in Redis or Valkey.
//!
//! The service works without it: an entry that is slow, absent or corrupt is simply a miss. The
//! task in [`link`] keeps the connections, and while there are none, requests do not wait for them.

mod link;

use std::{sync::Arc, time::Duration};

use prometheus_client::{
    metrics::{counter::Counter, family::Family, gauge::Gauge},
    registry::Registry,
};
use redis::{Client, RedisResult, aio::MultiplexedConnection};
use tokio::{
    sync::{Semaphore, watch},
    time::timeout,
};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use self::link::{Link, LinkFault};
use super::{answer::EncodedAnswer, limits::MIB, metrics::Labels};
use crate::solver::simd;

/// An entry is read in pieces of this size. A large one then gets time in proportion to its size,
/// and the reads of other keys take turns with it.
const PIECE_BYTES: usize = 256 * 1024;
/// How long a request waits for each piece.
const READ_TIMEOUT: Duration = Duration::from_millis(40);
const EXPIRY: Duration = Duration::from_hours(24);
/// A larger answer is not stored.
const LARGEST_ANSWER_BYTES: usize = 4 * MIB;
/// The most memory that writes in the background may hold together.
const UNSENT_BYTES: usize = 4 * LARGEST_ANSWER_BYTES;
const CHECKSUM_BYTES: usize = size_of::<u64>();

#[derive(Clone)]
pub struct RedisCache {
    /// This is `None` while Redis is down.
    link: watch::Receiver<Option<Link>>,
    unsent: Arc<Semaphore>,
    operations: Family<Labels<1>, Counter>,
}

impl RedisCache {
    pub async fn start(client: Client, registry: &mut Registry) -> Self {
        let (operations, up) = (Family::default(), Gauge::default());
        registry.register("redis_operations", "Reads and writes of the shared cache", operations.clone());
        registry.register("redis_up", "Whether the shared cache answers, and takes writes", up.clone());
        for result in ["hit", "miss", "stored", "corrupt", "timeout", "error"] {
            drop(operations.get_or_create(&[("result", result)]));
        }
        let (publish, mut link) = watch::channel(None);
        tokio::spawn(link::maintain(client, publish, up));
        // The first requests should find it connected, but the service starts without it.
        drop(timeout(READ_TIMEOUT, link.wait_for(Option::is_some)).await);
        Self { link, unsent: Arc::new(Semaphore::new(UNSENT_BYTES)), operations }
    }

    pub async fn get(&self, key: &str) -> Option<EncodedAnswer> {
        let mut link = self.link.borrow().clone()?;
        let key = full_key(key);
        let (result, answer) = match read(&mut link.reader, &key).await {
            Ok(None) => ("timeout", None),
            Ok(Some(entry)) if entry.is_empty() => ("miss", None),
            Ok(Some(entry)) => verify(&key, entry).map_or(("corrupt", None), |answer| ("hit", Some(answer))),
            // Something other than a string is under this key. The next write replaces it.
            Err(error) if error.code() == Some("WRONGTYPE") => ("corrupt", None),
            Err(error) => {
                link.report(LinkFault::Unreadable(error));
                ("error", None)
            }
        };
        self.count(result);
        answer
    }

    /// Stores `answer` in the background, unless it is too large or too many writes are under way.
    pub fn put(&self, key: &str, answer: &EncodedAnswer) {
        let Some(mut link) = self.link.borrow().clone() else { return };
        let size =
            u32::try_from(answer.json.len()).ok().filter(|&size| size as usize <= LARGEST_ANSWER_BYTES);
        let Some(permit) = size.and_then(|size| Arc::clone(&self.unsent).try_acquire_many_owned(size).ok())
        else {
            return;
        };
        let key = full_key(key);
        let mut write = redis::cmd("SET");
        write.arg(&key).arg([&answer.json[..], &checksum(&key, answer)].concat());
        write.arg("EX").arg(EXPIRY.as_secs());
        let cache = self.clone();
        tokio::spawn(async move {
            let outcome = write.exec_async(&mut link.writer).await;
            let stored = outcome.map_err(|error| link.report(LinkFault::of_write(error)));
            cache.count(if stored.is_ok() { "stored" } else { "error" });
            drop(permit);
        });
    }

    fn count(&self, result: &'static str) {
        self.operations.get_or_create(&[("result", result)]).inc();
    }
}

/// The entry under `key`, which is empty if there is none, or `None` if a piece of it came too late.
/// The reading stops past the largest entry, whatever someone else has stored under the key.
async fn read(connection: &mut MultiplexedConnection, key: &str) -> RedisResult<Option<Vec<u8>>> {
    let mut entry = Vec::new();
    loop {
        let mut range = redis::cmd("GETRANGE");
        range.arg(key).arg(entry.len()).arg(entry.len() + PIECE_BYTES - 1);
        let Ok(piece) = timeout(READ_TIMEOUT, range.query_async(connection)).await else { return Ok(None) };
        let piece: Vec<u8> = piece?;
        entry.extend_from_slice(&piece);
        if piece.len() < PIECE_BYTES || entry.len() >= LARGEST_ANSWER_BYTES + CHECKSUM_BYTES {
            return Ok(Some(entry));
        }
    }
}

/// Another version or instruction set may round differently, and so has entries of its own.
fn full_key(key: &str) -> String {
    format!("knightwalk:{}:{}:{key}", env!("CARGO_PKG_VERSION"), simd::name())
}

/// An entry ends with a hash of its key and its answer, which shows if it was damaged or moved.
fn checksum(key: &str, answer: &EncodedAnswer) -> [u8; CHECKSUM_BYTES] {
    xxh3_64_with_seed(&answer.hash.to_le_bytes(), xxh3_64(key.as_bytes())).to_le_bytes()
}

/// The answer in `entry`, if its checksum is right.
fn verify(key: &str, mut entry: Vec<u8>) -> Option<EncodedAnswer> {
    let stored = entry.split_off(entry.len().checked_sub(CHECKSUM_BYTES)?);
    Some(EncodedAnswer::new(entry)).filter(|answer| stored == checksum(key, answer))
}
