//! Every route of the service, and the one stack of layers around them.
//!
//! A question passes down the layers to its handler, [`question::answer`]. The handler's extractor,
//! [`Valid`](super::extract::Valid), validates the parameters. The handler then calls
//! [`Engine::answer`](crate::engine::Engine::answer), which runs the solver on the blocking pool in
//! `engine/pool/`, unless the answer is cached.

use axum::{
    Router,
    extract::State,
    http::{Method, Uri},
    middleware::{from_fn, from_fn_with_state},
    response::IntoResponse,
    routing::{MethodRouter, get},
};
use tower::ServiceBuilder;
use tower_http::{catch_panic::CatchPanicLayer, normalize_path::NormalizePathLayer};

use super::{
    catalog,
    handlers::{batch, pages, question, service},
    middleware::{HttpService, cache, compression, cors, drain, head, http2, trace, url_limit},
    openapi,
    problem::Problem,
    state::AppState,
};
use crate::{
    api::{Question, dialer, probability},
    domain::{Code, Refusal, quote},
    engine,
};

/// The whole service: the routes inside their layers.
pub fn service(state: &'static AppState) -> impl HttpService {
    with_layers(routes(), state)
}

/// Which handler serves which path. A test holds these paths, the index and the spec to one list.
pub(super) fn routes() -> Router<&'static AppState> {
    Router::new()
        // A piece on a board
        .route("/probability", ask::<probability::Survival>())
        .route("/probability/curve", ask::<probability::Curve>())
        .route("/probability/map", ask::<probability::Map>())
        .route("/probability/distribution", ask::<probability::Distribution>())
        .route("/probability/lifetime", ask::<probability::LifetimeQuestion>())
        .route("/probability/arrival", ask::<probability::ArrivalQuestion>())
        .route("/probability/paths", ask::<probability::Paths>())
        .route("/probability/sequence", ask::<probability::SequenceOfPaths>())
        .route("/probability/recurrence", ask::<probability::RecurrenceOfPaths>())
        .route("/probability/distance", ask::<probability::Distance>())
        .route("/probability/reach", ask::<probability::Reach>())
        // A piece on a keypad
        .route("/dialer", ask::<dialer::Count>())
        .route("/dialer/numbers", ask::<dialer::Numbers>())
        .route("/dialer/sequence", ask::<dialer::Sequence>())
        .route("/dialer/recurrence", ask::<dialer::RecurrenceQuestion>())
        .route("/dialer/check", ask::<dialer::Check>())
        // Many questions in one request
        .route("/batch", get(batch::answer_ranges).post(batch::answer))
        // The service itself
        .route("/", get(pages::home))
        .route("/healthz", get(service::health))
        .route("/readyz", get(service::readiness))
        .route("/info", get(service::info))
        .route("/metrics", get(service::metrics))
        .route("/docs", get(pages::docs))
        .route("/openapi.json", get(openapi::json))
        .route("/openapi.yaml", get(openapi::yaml))
        .merge(pages::assets())
        .fallback(not_found)
        .method_not_allowed_fallback(method_not_allowed)
}

/// A question is asked by `GET` or `POST`, and one generic handler serves them all.
pub(super) fn ask<Q: Question>() -> MethodRouter<&'static AppState> {
    get(question::answer::<Q>).post(question::answer::<Q>)
}

/// A request passes through the layers from top to bottom, and its response from bottom to top.
///
/// They wrap the router, because a layer added by `Router::layer` runs only after the path is
/// matched, which is too late to trim a slash or to spare a cached answer the routing.
pub(super) fn with_layers(routes: Router<&'static AppState>, state: &'static AppState) -> impl HttpService {
    ServiceBuilder::new()
        .layer(trace::layer(state))
        .layer(drain::layer(state.config.client_timeout))
        .option_layer(cors::layer(&state.config.cors_origin))
        .layer(cache::layer(state))
        .layer(from_fn(head::strip_body))
        .layer(from_fn(url_limit::enforce))
        .layer(from_fn_with_state(&state.stream_budget, http2::charge))
        .layer(compression::layer())
        .layer(CatchPanicLayer::custom(|_| Problem::from(engine::bug()).into_response()))
        .layer(NormalizePathLayer::trim_trailing_slash())
        .service(routes.with_state::<()>(state))
}

async fn not_found(State(state): State<&'static AppState>, uri: Uri) -> Problem {
    catalog::no_route(uri.path(), catalog::paths(state.endpoints)).into()
}

/// The router adds the `Allow` header that this problem refers to.
async fn method_not_allowed(method: Method, uri: Uri) -> Problem {
    let (path, method) = (uri.path(), quote(method.as_str()));
    let detail = format!("`{path}` does not take {method}. Use a method from the Allow header.");
    Refusal::new(Code::MethodNotAllowed, detail).into()
}
