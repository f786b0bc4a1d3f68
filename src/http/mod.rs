//! The service as HTTP: routes, headers, problems and the spec. Only this module knows axum.

mod ask;
mod batch;
mod compression;
mod front;
mod intake;
mod metrics;
mod observe;
mod outbox;
mod pages;
mod problem;
mod reply;
mod routes;
mod service;
pub mod spec;
mod streams;
#[cfg(test)]
mod tests;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Instant,
};

use axum::http::{HeaderMap, header::CACHE_CONTROL};
use prometheus_client::registry::Registry;

pub use self::{batch::parse as parse_batch, front::Front, problem::Problem, streams::SEND_BUFFER_BYTES};
use self::{intake::Intake, metrics::Metrics, outbox::Outbox};
use crate::{
    api::Endpoint,
    config::Config,
    engine::{Engine, RequestOptions},
};

/// What the handlers share.
pub struct App {
    config: Config,
    endpoints: &'static [Endpoint],
    engine: Arc<Engine>,
    intake: Intake,
    outbox: Outbox,
    metrics: Metrics,
    registry: Registry,
    draining: AtomicBool,
}

impl App {
    /// Starts an engine for `endpoints`. `/metrics` will show `registry`, with more added to it.
    pub async fn start(config: Config, endpoints: &'static [Endpoint], mut registry: Registry) -> Arc<Self> {
        let own = registry.sub_registry_with_prefix("knightwalk");
        Arc::new(Self {
            endpoints,
            engine: Engine::start(config.engine(), own).await,
            intake: Intake::new(config.client_timeout),
            outbox: Outbox::default(),
            metrics: Metrics::new(own),
            registry,
            draining: AtomicBool::new(false),
            config,
        })
    }

    /// Makes `/readyz` fail from now on.
    pub fn drain(&self) {
        self.draining.store(true, Relaxed);
    }

    /// The path of each route in the index.
    fn paths(&self) -> impl Iterator<Item = &'static str> {
        self.endpoints
            .iter()
            .map(|endpoint| endpoint.route.path)
            .chain(service::ROUTES.iter().map(|&(path, _)| path))
    }

    /// The options of a request that has just arrived.
    fn options(&self, headers: &HeaderMap) -> RequestOptions {
        RequestOptions { deadline: Instant::now() + self.config.deadline, fresh: wants_fresh(headers) }
    }
}

fn wants_fresh(headers: &HeaderMap) -> bool {
    reply::tokens(headers, CACHE_CONTROL).any(|token| token.eq_ignore_ascii_case("no-cache"))
}
