//! The service as HTTP: routes, headers, problems and the spec. Only this module knows axum.

mod ask;
mod batch;
mod intake;
mod observe;
mod outbox;
mod pages;
mod problem;
mod reply;
mod service;
pub mod spec;
#[cfg(test)]
mod tests;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use axum::{
    Router,
    extract::Request,
    http::{
        HeaderMap, Method,
        header::{ACCEPT_ENCODING, CACHE_CONTROL},
    },
    middleware,
    response::IntoResponse,
    routing::{get, post},
};
use prometheus_client::registry::Registry;
use tower::util::{MapRequestLayer, option_layer};
use tower_http::{
    CompressionLevel,
    catch_panic::CatchPanicLayer,
    compression::{CompressionLayer, predicate::SizeAbove},
    cors::{AllowHeaders, AllowOrigin, CorsLayer},
    normalize_path::NormalizePath,
};

pub use self::{batch::parse as parse_batch, problem::Problem};
use self::{intake::Intake, outbox::Outbox};
use crate::{
    config::Config,
    engine::{self, Engine, Terms, Topic},
};

/// Every route, behind its middleware.
pub type Service = NormalizePath<Router>;

/// What the handlers share.
pub struct App {
    config: Config,
    topics: &'static [Topic],
    engine: Arc<Engine>,
    intake: Intake,
    outbox: Outbox,
    metrics: observe::Metrics,
    registry: Registry,
    draining: AtomicBool,
}

impl App {
    /// Starts an engine for `topics`. `/metrics` will show `registry`, with more added to it.
    pub async fn start(config: Config, topics: &'static [Topic], mut registry: Registry) -> Arc<Self> {
        let own = registry.sub_registry_with_prefix("knightwalk");
        Arc::new(Self {
            topics,
            engine: Engine::start(config.engine(), own).await,
            intake: Intake::new(config.client_timeout),
            outbox: Outbox::default(),
            metrics: observe::Metrics::new(own),
            registry,
            draining: AtomicBool::new(false),
            config,
        })
    }

    /// The routes.
    pub fn service(self: &Arc<Self>) -> Service {
        let questions = self.topics.iter().fold(Router::new(), |router, topic| {
            let handler = move |app, request| ask::answer(topic, app, request);
            router.route(topic.route.path, get(handler).post(handler))
        });
        let origins = &self.config.cors_origin;
        let router = questions
            .route("/batch", post(batch::answer))
            .merge(pages::routes())
            .route("/healthz", get(service::health))
            .route("/readyz", get(service::readiness))
            .route("/info", get(service::info))
            .route("/metrics", get(service::metrics))
            .route("/openapi.json", get(spec::json))
            .route("/openapi.yaml", get(spec::yaml))
            .fallback(service::not_found)
            .method_not_allowed_fallback(service::method_not_allowed)
            // One stack, since the router boxes each layer that it is given, and clones it for each request.
            .layer((
                middleware::from_fn_with_state(Arc::clone(self), observe::observe),
                option_layer((!origins.is_empty()).then(|| cors(origins))),
                MapRequestLayer::new(allow_identity),
                compression(),
                CatchPanicLayer::custom(|_| Problem::from(engine::bug()).into_response()),
            ));
        // A router's own layers run after it has matched the path.
        NormalizePath::trim_trailing_slash(router.with_state(Arc::clone(self)))
    }

    /// Makes `/readyz` fail from now on.
    pub fn drain(&self) {
        self.draining.store(true, Relaxed);
    }

    /// The terms of a request that has just arrived.
    fn terms(&self, headers: &HeaderMap) -> Terms {
        Terms {
            deadline: Instant::now() + self.config.deadline,
            fresh: reply::tokens(headers, CACHE_CONTROL).any(|token| token.eq_ignore_ascii_case("no-cache")),
        }
    }
}

/// Digits hardly compress better for more effort, and this runs on the runtime's threads.
fn compression() -> CompressionLayer<SizeAbove> {
    let large = SizeAbove::new(reply::COMPRESSED_FROM as u64);
    CompressionLayer::new().quality(CompressionLevel::Fastest).compress_when(large)
}

/// The compression layer gives a caller that rules out plain bytes a 406 that is no problem. Plain
/// bytes serve it better, so only what it says of gzip is kept.
fn allow_identity(mut request: Request) -> Request {
    let headers = request.headers_mut();
    if reply::tokens(headers, ACCEPT_ENCODING).any(|coding| coding.contains(';')) {
        let gzip = reply::tokens(headers, ACCEPT_ENCODING)
            .find(|coding| coding.to_ascii_lowercase().starts_with("gzip"));
        match gzip.and_then(|coding| coding.parse().ok()) {
            Some(gzip) => headers.insert(ACCEPT_ENCODING, gzip),
            None => headers.remove(ACCEPT_ENCODING),
        };
    }
    request
}

fn cors(origins: &[String]) -> CorsLayer {
    let listed = origins.iter().filter_map(|origin| origin.parse().ok());
    let any = origins.iter().any(|origin| origin == "*");
    CorsLayer::new()
        .allow_origin(if any { AllowOrigin::any() } else { AllowOrigin::list(listed) })
        .allow_methods([Method::GET, Method::HEAD, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers(reply::EXPOSED)
        .max_age(Duration::from_hours(2))
}
