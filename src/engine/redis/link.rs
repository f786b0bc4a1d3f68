//! Keeps the connections to Redis, checks them each second, and logs what is wrong with them.
//!
//! The client's own `ConnectionManager` is not used. It makes commands wait for a reconnection, and
//! never gives up on a connection that only times out, or that leads to a demoted primary.

use std::{convert::Infallible, net::SocketAddr, time::Duration};

use prometheus_client::metrics::gauge::Gauge;
use redis::{
    AsyncConnectionConfig, Client, Cmd, ConnectionAddr, ErrorKind, RedisError, RedisFuture, RedisResult,
    aio::MultiplexedConnection, io::AsyncDNSResolver,
};
use tokio::{
    net::lookup_host,
    sync::{mpsc, watch},
    time::sleep,
};

/// How often the connections are checked, or made again. It also bounds a connection and a trial read.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// A write may wait behind several large ones, so it has longer.
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);

/// The key of the trial reads and writes. Nothing is ever stored under it.
const PROBE_KEY: &str = "knightwalk:probe";

/// What went wrong with Redis.
pub enum LinkFault {
    /// It cannot be reached, or a read failed.
    Unreadable(RedisError),
    /// It answered a write with an error. It may still serve reads, whatever its reason is.
    WriteRefused(RedisError),
}

impl LinkFault {
    /// The fault that a failed write shows. Only an error that the server sent has a code.
    pub fn of_write(error: RedisError) -> Self {
        if error.code().is_some() { Self::WriteRefused(error) } else { Self::Unreadable(error) }
    }
}

impl From<RedisError> for LinkFault {
    fn from(error: RedisError) -> Self {
        Self::Unreadable(error)
    }
}

/// The connections to Redis. Writes have their own, so that a large one holds up no read.
#[derive(Clone)]
pub struct Link {
    pub reader: MultiplexedConnection,
    pub writer: MultiplexedConnection,
    faults: mpsc::Sender<LinkFault>,
}

impl Link {
    /// Has a command's failure logged, and the connections made again. Only the first report counts.
    pub fn report(&self, fault: LinkFault) {
        self.faults.try_send(fault).ok();
    }
}

/// Publishes a link whenever Redis answers, until nobody listens. Each new cause of an outage is logged.
pub async fn maintain(client: Client, publish: watch::Sender<Option<Link>>, up: Gauge) {
    let mut logged_cause = None;
    while !publish.is_closed() {
        let Err(fault) = connect_and_watch(&client, &publish, || {
            tracing::info!("connected to Redis");
            logged_cause = None;
            up.set(1);
        })
        .await;
        up.set(0);
        // A server that refuses only writes is still read. Connecting again may find the new primary.
        let (error, consequence) = match fault {
            LinkFault::WriteRefused(error) => (error, "Redis refuses writes, so new answers are not shared"),
            LinkFault::Unreadable(error) => {
                publish.send_replace(None);
                (error, "working without Redis until it answers again")
            }
        };
        let cause = explain(&error);
        if logged_cause.as_ref() != Some(&cause) {
            tracing::warn!(cause, "{consequence}");
            logged_cause = Some(cause);
        }
        sleep(HEARTBEAT).await;
    }
}

/// Connects, calls `on_healthy` if Redis takes writes, and returns at the first fault.
async fn connect_and_watch(
    client: &Client,
    publish: &watch::Sender<Option<Link>>,
    on_healthy: impl FnOnce(),
) -> Result<Infallible, LinkFault> {
    let config = AsyncConnectionConfig::new()
        .set_dns_resolver(ResolvedHost::look_up(client).await?)
        .set_connection_timeout(Some(HEARTBEAT))
        .set_response_timeout(Some(HEARTBEAT));
    let connect = || client.get_multiplexed_async_connection_with_config(&config);
    let (mut reader, mut writer) = tokio::try_join!(connect(), connect())?;
    writer.set_response_timeout(WRITE_TIMEOUT);

    // `PING` would not do as the trial read: a server that cannot save refuses it, and still serves reads.
    let (mut trial_read, mut trial_write) = (redis::cmd("GETRANGE"), redis::cmd("SET"));
    trial_read.arg(&[PROBE_KEY, "0", "0"]);
    // `XX` sets only a key that exists, so this stores nothing. It is refused whenever a write would be.
    trial_write.arg(&[PROBE_KEY, "", "XX"]);

    trial_read.exec_async(&mut reader).await?;
    let (faults, mut reported) = mpsc::channel(1);
    publish.send_replace(Some(Link { reader: reader.clone(), writer: writer.clone(), faults }));
    trial_write.exec_async(&mut reader).await.map_err(LinkFault::of_write)?;
    on_healthy();
    tokio::select! {
        Err(error) = repeat(&trial_read, reader) => Err(LinkFault::Unreadable(error)),
        Err(error) = repeat(&trial_write, writer) => Err(LinkFault::of_write(error)),
        Some(fault) = reported.recv() => Err(fault),
    }
}

/// Sends `command` at each heartbeat, until it fails.
async fn repeat(command: &Cmd, mut connection: MultiplexedConnection) -> RedisResult<Infallible> {
    loop {
        sleep(HEARTBEAT).await;
        command.exec_async(&mut connection).await?;
    }
}

/// The cause of a fault, for the log. A server's own message is left out, as it can repeat the password.
fn explain(fault: &RedisError) -> String {
    let meaning = match fault.code() {
        _ if fault.kind() == ErrorKind::AuthenticationFailed => {
            "it rejects the user or password in --redis-url"
        }
        Some("NOAUTH") => "it needs a password, and --redis-url has none",
        Some("NOPERM") => "its user may not run GETRANGE and SET on the keys knightwalk:*",
        Some("READONLY") => "it is a read-only replica, as after a failover",
        Some("OOM") => "it has reached maxmemory, and its maxmemory-policy frees nothing",
        Some("MISCONF") => "it cannot save to its disk",
        Some("NOREPLICAS") => "it has fewer replicas than its min-replicas-to-write",
        Some("MOVED" | "ASK" | "CLUSTERDOWN") => "it is part of a Redis Cluster, which is not supported",
        // The client hides the server's code when it fails to select the database.
        Some(_) if fault.to_string().contains("refused to switch database") => {
            "it needs a password for the database in --redis-url, has no such database, or its user may not \
             run SELECT"
        }
        Some(_) => "it answers with an error",
        None if fault.is_io_error() => return fault.to_string(),
        None => fault.category(),
    };
    fault.code().map_or_else(|| meaning.to_owned(), |code| format!("{meaning} ({code})"))
}

/// The addresses of Redis's host, looked up before a connection's timeout starts.
///
/// A look-up holds a thread of the blocking pool, which the solves share, and cannot be cancelled.
/// So it is awaited however long it takes, and there is never more than one.
struct ResolvedHost(Vec<SocketAddr>);

impl ResolvedHost {
    async fn look_up(client: &Client) -> RedisResult<Self> {
        Ok(Self(match client.get_connection_info().addr() {
            ConnectionAddr::Tcp(host, port) => lookup_host((host.as_str(), *port)).await?.collect(),
            _ => Vec::new(),
        }))
    }
}

impl AsyncDNSResolver for ResolvedHost {
    fn resolve<'a, 'b: 'a>(
        &'a self,
        _: &'b str,
        _: u16,
    ) -> RedisFuture<'a, Box<dyn Iterator<Item = SocketAddr> + Send + 'a>> {
        Box::pin(async { Ok(Box::new(self.0.iter().copied()) as _) })
    }
}
