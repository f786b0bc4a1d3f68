//! What the handlers and the layers share.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use prometheus_client::registry::Registry;

use super::{
    budget::{bodies::BodyReader, responses::ResponseBudget, streams::StreamBudget},
    metrics::HttpMetrics,
};
use crate::{
    api::{Endpoint, Route, params::ParamType},
    config::Config,
    engine::Engine,
};

/// The state of the service, which every request shares.
pub struct AppState {
    pub(super) config: Config,
    /// The questions that the index lists and that a batch may ask.
    pub(super) endpoints: &'static [Endpoint],
    pub(super) engine: Arc<Engine>,
    pub(super) body_reader: BodyReader,
    pub(super) response_budget: ResponseBudget,
    pub(super) stream_budget: StreamBudget,
    pub(super) metrics: HttpMetrics,
    pub(super) registry: Registry,
    draining: AtomicBool,
}

impl AppState {
    /// Starts the engine, and adds the service's metrics to the `registry` that `/metrics` shows.
    ///
    /// The state lives as long as the process does, so it is leaked. Requests can then borrow from
    /// it, and share it without counting references.
    pub async fn start(
        config: Config,
        endpoints: &'static [Endpoint],
        mut registry: Registry,
    ) -> &'static Self {
        let prefixed = registry.sub_registry_with_prefix("knightwalk");
        let engine = Engine::start(config.engine(), prefixed).await;
        for Endpoint { route, .. } in endpoints {
            engine.metrics().start_solves_at_zero(route.path, method_names(route));
        }
        Box::leak(Box::new(Self {
            endpoints,
            engine,
            body_reader: BodyReader::new(config.client_timeout),
            response_budget: ResponseBudget::default(),
            stream_budget: StreamBudget::new(config.client_timeout.min(config.deadline)),
            metrics: HttpMetrics::new(endpoints, prefixed),
            registry,
            draining: AtomicBool::new(false),
            config,
        }))
    }

    /// Makes `/readyz` fail from now on.
    pub fn drain(&self) {
        self.draining.store(true, Relaxed);
    }

    pub(super) fn is_draining(&self) -> bool {
        self.draining.load(Relaxed)
    }
}

/// The names under which the metrics count a route's solves. A route with no choice has only `auto`.
fn method_names(route: &Route) -> &'static [&'static str] {
    match route.params.iter().find(|param| param.name == "method").map(|param| param.kind) {
        Some(ParamType::Keyword(methods)) => methods,
        _ => &["auto"],
    }
}
