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

/// How often the connections are checked, or made again. It also bounds a connection and a ping.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// A write may wait behind several large ones, so it has longer.
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);

/// The connections to Redis. Writes have their own, so that a large one holds up no read.
#[derive(Clone)]
pub struct Link {
    pub reader: MultiplexedConnection,
    pub writer: MultiplexedConnection,
    faults: mpsc::Sender<RedisError>,
}

impl Link {
    /// Has a command's failure logged, and the connections made again. Only the first report counts.
    pub fn report(&self, fault: RedisError) {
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
        let still_readable = matches!(fault.code(), Some("READONLY" | "OOM" | "MISCONF"));
        if !still_readable {
            publish.send_replace(None);
        }
        let cause = explain(&fault);
        if logged_cause.as_ref() != Some(&cause) {
            if still_readable {
                tracing::warn!(cause, "Redis refuses writes, so new answers are not shared");
            } else {
                tracing::warn!(cause, "working without Redis until it answers again");
            }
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
) -> RedisResult<Infallible> {
    let config = AsyncConnectionConfig::new()
        .set_dns_resolver(ResolvedHost::look_up(client).await?)
        .set_connection_timeout(Some(HEARTBEAT))
        .set_response_timeout(Some(HEARTBEAT));
    let connect = || client.get_multiplexed_async_connection_with_config(&config);
    let (mut reader, mut writer) = tokio::try_join!(connect(), connect())?;
    writer.set_response_timeout(WRITE_TIMEOUT);

    // `XX` sets only a key that exists, so this stores nothing. It is refused whenever a write would be.
    let (ping, mut trial_write) = (redis::cmd("PING"), redis::cmd("SET"));
    trial_write.arg(&["knightwalk:probe", "", "XX"]);

    ping.exec_async(&mut reader).await?;
    let (faults, mut reported) = mpsc::channel(1);
    publish.send_replace(Some(Link { reader: reader.clone(), writer: writer.clone(), faults }));
    trial_write.exec_async(&mut reader).await?;
    on_healthy();
    tokio::select! {
        fault = repeat(&ping, reader) => fault,
        fault = repeat(&trial_write, writer) => fault,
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
        Some("NOPERM") => "its user may not run PING, GETRANGE and SET on the keys knightwalk:*",
        Some("READONLY") => "it is a read-only replica, as after a failover",
        Some("OOM") => "it has reached maxmemory, and its maxmemory-policy frees nothing",
        Some("MISCONF") => "it cannot save to its disk",
        Some("MOVED" | "ASK" | "CLUSTERDOWN") => "it is part of a Redis Cluster, which is not supported",
        // The client hides the server's code when it fails to select the database.
        Some(_) if fault.to_string().contains("refused to switch database") => {
            "it needs a password for the database in --redis-url, or has no such database"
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
