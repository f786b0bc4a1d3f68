//! Corrects the responses that have no body: those to `HEAD`, and every 304.
//!
//! The router removes the body from its own responses to `HEAD`, and hyper does so over HTTP/1. Over
//! HTTP/2, nothing else would remove a body that a layer has made, such as the problem for a URL
//! that is too long.

use axum::{
    body::Body,
    extract::Request,
    http::{Method, StatusCode, header::CONTENT_LENGTH},
    middleware::Next,
    response::Response,
};

pub async fn strip_body(request: Request, next: Next) -> Response {
    let is_head = request.method() == Method::HEAD;
    let mut response = next.run(request).await;
    // The router gives a 304 the length 0, which a cache would take for the length of its own copy.
    if response.status() == StatusCode::NOT_MODIFIED {
        response.headers_mut().remove(CONTENT_LENGTH);
    }
    if is_head {
        *response.body_mut() = Body::empty();
    }
    response
}
