//! Charges each HTTP/2 stream to the [`StreamBudget`], and gives a 429 when that is spent.
//!
//! The server adds its connection's [`ConnectionAllowance`] to each HTTP/2 request, as an
//! extension. An HTTP/1 request has none, and passes through untouched.

use std::task::{Context, Poll};

use axum::{
    extract::Request,
    response::{IntoResponse, Response},
};
use futures_util::future::{BoxFuture, Either};
use tower::{Layer, Service, layer::layer_fn};

use super::service::HttpService;
use crate::http::{
    budget::streams::{self, ConnectionAllowance, StreamBudget},
    problem::Problem,
};

pub fn layer<S>(budget: &'static StreamBudget) -> impl Layer<S, Service = Http2Limit<S>> {
    layer_fn(move |inner| Http2Limit { inner, budget })
}

#[derive(Clone)]
pub struct Http2Limit<S> {
    inner: S,
    budget: &'static StreamBudget,
}

impl<S: HttpService> Service<Request> for Http2Limit<S> {
    type Response = Response;
    type Error = S::Error;
    type Future = Either<S::Future, BoxFuture<'static, Result<Response, S::Error>>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, mut request: Request) -> Self::Future {
        let Some(allowance) = request.extensions_mut().remove::<ConnectionAllowance>() else {
            return Either::Left(self.inner.call(request));
        };
        let (budget, request_bytes) = (self.budget, streams::request_bytes(&request));
        let response = self.inner.call(request);
        Either::Right(Box::pin(async move {
            let response = budget.charge(&allowance, request_bytes, response).await;
            Ok(response.map_err(Problem::from).into_response())
        }))
    }
}
