//! Lets pages on other origins call the service (CORS).

use std::time::Duration;

use axum::http::{
    HeaderName, Method,
    header::{AUTHORIZATION, ETAG, LINK, RETRY_AFTER},
};
use tower_http::cors::{AllowOrigin, CorsLayer};

use crate::http::headers::{SERVER_TIMING, X_CACHE, X_REQUEST_ID};

/// The layer that allows these `origins`, or `None` if there are none.
pub fn layer(origins: &[String]) -> Option<CorsLayer> {
    if origins.is_empty() {
        return None;
    }
    let allowed = if origins.iter().any(|origin| origin == "*") {
        AllowOrigin::any()
    } else {
        AllowOrigin::list(origins.iter().filter_map(|origin| origin.parse().ok()))
    };
    let layer = CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::HEAD, Method::POST])
        // To echo the request's own list would let a caller overflow a proxy's buffer for headers.
        // The wildcard stands for every header but `Authorization`, which a gateway may need.
        .allow_headers([HeaderName::from_static("*"), AUTHORIZATION])
        .expose_headers([X_REQUEST_ID, X_CACHE, SERVER_TIMING, ETAG, RETRY_AFTER, LINK])
        .max_age(Duration::from_hours(2));
    Some(layer)
}
