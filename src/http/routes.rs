//! Which handler serves which path, and the layers around them all.

use std::sync::Arc;

use axum::{
    Router,
    extract::Request,
    http::header::ACCEPT_ENCODING,
    response::IntoResponse,
    routing::{get, post},
};
use tower::util::MapRequestLayer;
use tower_http::{
    CompressionLevel,
    catch_panic::CatchPanicLayer,
    compression::{CompressionLayer, predicate::SizeAbove},
};

use super::{App, Problem, ask, batch, pages, reply, service, spec};
use crate::engine;

pub fn router(app: &Arc<App>) -> Router {
    let questions = app.topics.iter().fold(Router::new(), |router, topic| {
        let handler = move |app, request| ask::answer(topic, app, request);
        router.route(topic.route.path, get(handler).post(handler))
    });
    questions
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
            MapRequestLayer::new(allow_identity),
            compression(),
            CatchPanicLayer::custom(|_| Problem::from(engine::bug()).into_response()),
        ))
        .with_state(Arc::clone(app))
}

/// What the log and the metrics call the route at `path`. It is never a caller's text.
pub fn name(app: &App, path: &str) -> &'static str {
    let path = path.trim_matches('/');
    app.paths().chain(pages::asset_paths()).find(|known| known[1..] == *path).unwrap_or("unmatched")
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
