//! Which handler serves which path, and the layers around them all.

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    http::Method,
    response::IntoResponse,
    routing::{get, post},
};
use tower::util::{MapRequestLayer, MapResponseLayer, option_layer};
use tower_http::{
    catch_panic::CatchPanicLayer,
    cors::{AllowHeaders, AllowOrigin, CorsLayer},
};

use super::{App, Problem, ask, batch, compression, pages, reply, service, spec};
use crate::engine;

/// A route that is no question must also be in [`service::ROUTES`], for the index and for its [`name`].
pub fn router(app: &Arc<App>) -> Router {
    let questions = app.endpoints.iter().fold(Router::new(), |router, endpoint| {
        let handler = move |app, request| ask::answer(endpoint, app, request);
        router.route(endpoint.route.path, get(handler).post(handler))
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
            option_layer(cors(app)),
            MapRequestLayer::new(compression::allow_identity),
            MapResponseLayer::new(compression::count),
            compression::layer(),
            CatchPanicLayer::custom(|_| Problem::from(engine::bug()).into_response()),
        ))
        .with_state(Arc::clone(app))
}

/// What the log and the metrics call the route at `path`. It is never a caller's text.
pub fn name(app: &App, path: &str) -> &'static str {
    let path = path.trim_matches('/');
    app.paths().chain(pages::asset_paths()).find(|known| known[1..] == *path).unwrap_or("unmatched")
}

pub fn cors(app: &App) -> Option<CorsLayer> {
    let origins = Some(&app.config.cors_origin).filter(|origins| !origins.is_empty())?;
    let listed = origins.iter().filter_map(|origin| origin.parse().ok());
    let any = origins.iter().any(|origin| origin == "*");
    let layer = CorsLayer::new()
        .allow_origin(if any { AllowOrigin::any() } else { AllowOrigin::list(listed) })
        .allow_methods([Method::GET, Method::HEAD, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers(reply::EXPOSED)
        .max_age(Duration::from_hours(2));
    Some(layer)
}
