//! Corrects the responses that have no body: those to `HEAD`, and every 304.
//!
//! The router removes the body from its own responses to `HEAD`, and hyper does so over HTTP/1. Over
//! HTTP/2, nothing else would remove a body that a layer has made, such as the problem for a URL
//! that is too long.

use std::task::{Context, Poll};

use axum::{
    body::Body,
    extract::Request,
    http::{Method, StatusCode, header::CONTENT_LENGTH},
    response::Response,
};
use futures_util::{TryFutureExt, future::MapOk};
use tower::{Layer, Service, layer::layer_fn};

use super::service::HttpService;

pub fn layer<S>() -> impl Layer<S, Service = StripHeadBody<S>> {
    layer_fn(|inner| StripHeadBody { inner })
}

#[derive(Clone)]
pub struct StripHeadBody<S> {
    inner: S,
}

impl<S: HttpService> Service<Request> for StripHeadBody<S> {
    type Response = Response;
    type Error = S::Error;
    type Future = MapOk<S::Future, fn(Response) -> Response>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let finish = if request.method() == Method::HEAD { without_body } else { without_false_length };
        self.inner.call(request).map_ok(finish)
    }
}

fn without_body(response: Response) -> Response {
    without_false_length(response).map(|_| Body::empty())
}

/// The router gives a 304 the length 0, which a cache would take for the length of its own copy.
fn without_false_length(mut response: Response) -> Response {
    if response.status() == StatusCode::NOT_MODIFIED {
        response.headers_mut().remove(CONTENT_LENGTH);
    }
    response
}
