//! Answers a `GET` from the cache by its URL alone, without routing it or parsing its parameters.
//!
//! The answers themselves are in the engine's cache, under each question's canonical URL. Any other
//! spelling of a question must be parsed to find that key. When such a request turns out to be a
//! hit, this layer remembers its spelling, and can then answer it too.
//!
//! Only JSON answers that are too small to be compressed are served here. For a larger one, routing and
//! parsing are a small part of the cost. Such an answer needs nothing of the layers below: it holds no memory to
//! speak of, and no URL that is too long was ever answered.

use std::{
    future::{Ready, ready},
    sync::Arc,
    task::{Context, Poll},
};

use axum::{
    body::HttpBody,
    extract::Request,
    http::{Method, Uri},
    response::Response,
};
use futures_util::{
    TryFutureExt,
    future::{BoxFuture, Either},
};
use tower::{Layer, Service, layer::layer_fn};

use super::service::HttpService;
use crate::{
    api::params::Format,
    engine::{EncodedAnswer, Engine, Reply, Source},
    http::{
        headers::{COMPRESS_FROM_BYTES, path_and_query, wants_fresh},
        response::{Presentation, QuestionOutcome, respond},
        state::AppState,
    },
};

pub fn layer<S>(state: &'static AppState) -> impl Layer<S, Service = UrlCache<S>> {
    layer_fn(move |inner| UrlCache { inner, state })
}

#[derive(Clone)]
pub struct UrlCache<S> {
    inner: S,
    state: &'static AppState,
}

impl<S: HttpService> Service<Request> for UrlCache<S> {
    type Response = Response;
    type Error = S::Error;
    type Future = Either<Ready<Result<Response, S::Error>>, BoxFuture<'static, Result<Response, S::Error>>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let AppState { engine, response_budget, .. } = self.state;
        if let Some((key, answer)) = look_up(engine, &request) {
            let reply = Reply { answer, source: Source::Hit };
            let presentation = Presentation {
                format: Format::Json,
                cacheable: true,
                request_headers: request.into_parts().0.headers,
            };
            return Either::Left(ready(Ok(respond(response_budget, key, Ok(reply), &presentation))));
        }
        let uri = request.uri().clone();
        let response = self.inner.call(request).inspect_ok(move |response| remember(engine, &uri, response));
        Either::Right(Box::pin(response))
    }
}

/// The key and the answer that the request's URL leads to, if the request may be answered from them.
fn look_up(engine: &Engine, request: &Request) -> Option<(Arc<str>, EncodedAnswer)> {
    let asks_by_url_alone = request.method() == Method::GET && request.body().is_end_stream();
    if !asks_by_url_alone || wants_fresh(request.headers()) {
        return None;
    }
    engine.cached_by_url(path_and_query(request.uri()), COMPRESS_FROM_BYTES)
}

/// Remembers a spelling only after a hit, so that a question that is asked once takes one entry.
fn remember(engine: &Engine, uri: &Uri, response: &Response) {
    if let Some(QuestionOutcome { key, source: Some(Source::Hit), reusable: true }) =
        response.extensions().get()
    {
        engine.add_url_alias(path_and_query(uri), key);
    }
}
