//! The first lines of the log: the settings in force, and then what looks wrong with them.

use std::net::SocketAddr;

use humantime::format_duration;

use crate::{
    config::{Config, environment, memory},
    solver::simd,
};

pub fn announce(config: &Config, address: SocketAddr) {
    let (solve_memory_mb, cache_mb) = (config.resources.solve_memory_mb, config.cache_mb);
    tracing::info!(
        version = env!("CARGO_PKG_VERSION"),
        simd = simd::name(),
        workers = config.resources.workers,
        deadline = %format_duration(config.deadline),
        client_timeout = %format_duration(config.client_timeout),
        solve_memory_mb,
        cache_mb,
        memory_limit_mb = memory::limit_mb(),
        // This is the host and port alone, without the password that the URL may hold.
        redis = config.redis_url.as_ref().map(|client| display(client.get_connection_info().addr())),
        cors_origin = (!config.cors_origin.is_empty()).then(|| config.cors_origin.join(",")),
        "listening on http://{address}",
    );

    if let Some(limit_mb) = memory::limit_mb()
        && solve_memory_mb + cache_mb > memory::room_mb(limit_mb)
    {
        tracing::warn!(
            "--solve-memory-mb ({solve_memory_mb}) and --cache-mb ({cache_mb}) do not fit the memory limit of \
             {limit_mb} MiB, so a request could get the process killed. Together they should be at most {}.",
            memory::room_mb(limit_mb),
        );
    }
    for warning in environment::unknown_variable_warnings() {
        tracing::warn!("{warning}");
    }
}
