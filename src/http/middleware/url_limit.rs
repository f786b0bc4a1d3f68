//! Refuses a URL that is too long, with a 414.

use std::{
    future::{Ready, ready},
    task::{Context, Poll},
};

use axum::{
    extract::Request,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use futures_util::future::Either;
use tower::{Layer, Service, layer::layer_fn};

use super::service::HttpService;
use crate::{
    domain::{Code, Refusal},
    http::{headers::path_and_query, problem::Problem},
};

/// The greatest length of a path with its query.
pub const MAX_URL_BYTES: usize = 16 * 1024;

pub fn layer<S>() -> impl Layer<S, Service = UrlLimit<S>> {
    layer_fn(|inner| UrlLimit { inner })
}

#[derive(Clone)]
pub struct UrlLimit<S> {
    inner: S,
}

impl<S: HttpService> Service<Request> for UrlLimit<S> {
    type Response = Response;
    type Error = S::Error;
    type Future = Either<S::Future, Ready<Result<Response, S::Error>>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let length = path_and_query(request.uri()).len();
        if length <= MAX_URL_BYTES {
            return Either::Left(self.inner.call(request));
        }
        let detail =
            format!("The URL has {length} bytes, and the limit is {MAX_URL_BYTES}. Send a POST instead.");
        let problem = Problem::from(Refusal::new(Code::TooLarge, detail));
        Either::Right(ready(Ok(problem.with_status(StatusCode::URI_TOO_LONG).into_response())))
    }
}
