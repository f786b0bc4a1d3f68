//! The cache that replicas share, in Redis or Valkey.
//!
//! The service works without it: an entry that is slow, absent or corrupt is simply a miss. One
//! background task keeps the connection, and while there is none, requests do not wait for it. (The
//! client's own `ConnectionManager` makes commands wait for a reconnection, and never gives up on a
//! connection that only times out.)

use std::{sync::Arc, time::Duration};

use prometheus_client::{
    metrics::{counter::Counter, family::Family, gauge::Gauge},
    registry::Registry,
};
use redis::{AsyncConnectionConfig, Client, RedisError, RedisResult, aio::MultiplexedConnection};
use tokio::{
    sync::{Notify, Semaphore, watch},
    time::{sleep, timeout},
};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{answer::EncodedAnswer, limits::MIB, metrics::Labels};
use crate::solver::simd;

/// How long a request waits for an entry.
const READ_TIMEOUT: Duration = Duration::from_millis(40);
/// How often the background task pings or reconnects. It also bounds a connection, a write and a ping.
const HEARTBEAT: Duration = Duration::from_secs(1);
const EXPIRY: Duration = Duration::from_hours(24);
/// A larger answer is not stored, since it might not arrive within [`READ_TIMEOUT`].
const LARGEST_ANSWER_BYTES: usize = 4 * MIB;
/// The most memory that writes in the background may hold together.
const UNSENT_BYTES: usize = 4 * LARGEST_ANSWER_BYTES;
const CHECKSUM_BYTES: usize = size_of::<u64>();

#[derive(Clone)]
pub struct RedisCache {
    /// This is `None` while Redis is down.
    connection: watch::Receiver<Option<MultiplexedConnection>>,
    /// Tells the background task that a read has timed out, so that it drops the connection.
    broken: Arc<Notify>,
    unsent: Arc<Semaphore>,
    operations: Family<Labels<1>, Counter>,
}

impl RedisCache {
    pub async fn start(client: Client, registry: &mut Registry) -> Self {
        let (publish, mut connection) = watch::channel(None);
        let (broken, operations, up) = (Arc::new(Notify::new()), Family::default(), Gauge::default());
        registry.register("redis_operations", "Reads and writes of the shared cache", operations.clone());
        registry.register("redis_up", "Whether the shared cache is connected", up.clone());
        tokio::spawn(stay_connected(client, publish, Arc::clone(&broken), up));
        // The first requests should find it connected, but the service starts without it.
        drop(timeout(READ_TIMEOUT, connection.wait_for(Option::is_some)).await);
        Self { connection, broken, unsent: Arc::new(Semaphore::new(UNSENT_BYTES)), operations }
    }

    pub async fn get(&self, key: &str) -> Option<EncodedAnswer> {
        let mut connection = self.connection.borrow().clone()?;
        let key = full_key(key);
        // Unlike GET, GETRANGE bounds the reply, whatever someone else has stored under the key.
        let mut read = redis::cmd("GETRANGE");
        read.arg(&key).arg(0).arg(LARGEST_ANSWER_BYTES + CHECKSUM_BYTES);
        let (result, answer) = match timeout(READ_TIMEOUT, read.query_async::<Vec<u8>>(&mut connection)).await
        {
            Ok(Ok(entry)) if entry.is_empty() => ("miss", None),
            Ok(Ok(entry)) => verify(&key, entry).map_or(("corrupt", None), |answer| ("hit", Some(answer))),
            Ok(Err(_)) => ("error", None),
            Err(_) => {
                self.broken.notify_waiters();
                ("timeout", None)
            }
        };
        self.count(result);
        answer
    }

    /// Stores `answer` in the background, unless it is too large or too many writes are under way.
    pub fn put(&self, key: &str, answer: &EncodedAnswer) {
        let Some(mut connection) = self.connection.borrow().clone() else { return };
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
            let stored = write.exec_async(&mut connection).await;
            cache.count(if stored.is_ok() { "stored" } else { "error" });
            drop(permit);
        });
    }

    fn count(&self, result: &'static str) {
        self.operations.get_or_create(&[("result", result)]).inc();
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

/// Connects, pings until the connection fails, and connects again. It logs each outage once.
async fn stay_connected(
    client: Client,
    publish: watch::Sender<Option<MultiplexedConnection>>,
    broken: Arc<Notify>,
    up: Gauge,
) {
    let config = AsyncConnectionConfig::new()
        .set_connection_timeout(Some(HEARTBEAT))
        .set_response_timeout(Some(HEARTBEAT));
    let mut outage_logged = false;
    while !publish.is_closed() {
        let session = async {
            let mut connection = client.get_multiplexed_async_connection_with_config(&config).await?;
            ping(&mut connection).await?;
            tracing::info!("connected to Redis");
            outage_logged = false;
            publish.send_replace(Some(connection.clone()));
            up.set(1);
            while timeout(HEARTBEAT, broken.notified()).await.is_err() {
                ping(&mut connection).await?;
            }
            RedisResult::Ok(())
        };
        let ended = session.await;
        publish.send_replace(None);
        up.set(0);
        if !std::mem::replace(&mut outage_logged, true) {
            // The category alone is logged, since a server's message can repeat the password.
            let cause = ended.as_ref().map_or_else(RedisError::category, |()| "too slow");
            tracing::warn!(cause, "working without Redis until it answers again");
        }
        sleep(HEARTBEAT).await;
    }
}

async fn ping(connection: &mut MultiplexedConnection) -> RedisResult<()> {
    redis::cmd("PING").exec_async(connection).await
}
