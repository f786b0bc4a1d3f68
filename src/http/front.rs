//! Where every request enters: it is observed, and then answered by its URL alone, or routed.

use std::{convert::Infallible, future::ready, sync::Arc, time::Duration};

use axum::{
    Router,
    extract::Request,
    http::Method,
    response::{IntoResponse, Response},
};
use futures_util::future::Either;
use hyper::body::Body;
use tower::{Layer, ServiceExt, service_fn, util::option_layer};
use tower_http::{
    cors::{AllowHeaders, AllowOrigin, CorsLayer},
    normalize_path::NormalizePath,
};
use tracing::Instrument;

use super::{App, Problem, ask, intake::URL_BYTES, observe::Record, reply, routes};

/// The whole service, as a function from a request to its response.
pub struct Front {
    app: Arc<App>,
    cors: Option<CorsLayer>,
    /// A router's own layers run after it has matched the path, so this one wraps it.
    router: NormalizePath<Router>,
}

impl Front {
    pub fn new(app: &Arc<App>) -> Self {
        let origins = &app.config.cors_origin;
        Self {
            app: Arc::clone(app),
            cors: (!origins.is_empty()).then(|| cors(origins)),
            router: NormalizePath::trim_trailing_slash(routes::router(app)),
        }
    }

    pub async fn respond<B>(&self, request: Request<B>) -> Response
    where
        B: Body<Data = bytes::Bytes, Error: Into<axum::BoxError>> + Send + 'static,
    {
        let route = routes::name(&self.app, request.uri().path());
        let mut record = Record::open(&self.app.metrics, route, &request);
        let mut early = match request.uri().path_and_query().map_or(0, |url| url.as_str().len()) {
            ..=URL_BYTES => ask::recall(&self.app, &request).map(|(response, handled)| {
                record.handled = Some(handled);
                response
            }),
            length => Some(Problem::url_too_long(length).into_response()),
        };
        let span = record.span(request.headers(), early.is_none());
        let answer = service_fn(move |request| match early.take() {
            Some(response) => Either::Left(ready(Ok::<_, Infallible>(response))),
            None => Either::Right(self.router.clone().oneshot(request)),
        });
        let Ok(response) =
            option_layer(self.cors.as_ref()).layer(answer).oneshot(request).instrument(span).await;
        record.close(response)
    }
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
