//! The extractors, which turn a request into what a handler needs or else refuse it with a problem.

use std::{marker::PhantomData, sync::Arc, time::Instant};

use axum::{
    extract::{FromRequest, Request},
    http::{HeaderMap, Method, Uri, request::Parts},
};

use super::{
    budget::bodies::BufferedBody, headers, problem::Problem, response::Presentation, state::AppState,
};
use crate::{
    api::{Endpoint, Question},
    domain::Refusal,
    engine::{RequestOptions, Solvable},
};

/// A request whose query string and body together ask a valid question of type `Q`.
pub struct Valid<Q> {
    pub question: Arc<dyn Solvable>,
    pub options: RequestOptions,
    pub presentation: Presentation,
    kind: PhantomData<Q>,
}

impl<Q: Question> FromRequest<&'static AppState> for Valid<Q> {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &&'static AppState) -> Result<Self, Problem> {
        let (head, body, options) = read(request, state).await?;

        let endpoint = const { &Endpoint::of::<Q>() };
        let mut params = endpoint.params();
        params.add_query(head.uri.query().unwrap_or_default())?;
        params.add_body(&body.bytes)?;
        let format = params.format()?.unwrap_or_default();
        let question = endpoint.ask(&params)?;

        // HTTP caches know a response by its URL, so they must not keep one that a body shaped.
        let cacheable = head.method != Method::POST && body.bytes.is_empty();
        let presentation = Presentation { format, cacheable, request_headers: head.headers };
        Ok(Self { question, options, presentation, kind: PhantomData })
    }
}

/// A request for a batch. Its items are validated later, one by one, so that each fails alone.
pub struct BatchInput {
    pub uri: Uri,
    pub headers: HeaderMap,
    pub body: BufferedBody<'static>,
    pub options: RequestOptions,
}

impl FromRequest<&'static AppState> for BatchInput {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &&'static AppState) -> Result<Self, Problem> {
        let (head, body, options) = read(request, state).await?;
        Ok(Self { uri: head.uri, headers: head.headers, body, options })
    }
}

/// Starts the clock for the request's deadline, and then reads its whole body.
async fn read(
    request: Request,
    state: &AppState,
) -> Result<(Parts, BufferedBody<'_>, RequestOptions), Refusal> {
    let (head, body) = request.into_parts();
    let deadline = Instant::now() + state.config.deadline;
    let options = RequestOptions { deadline, fresh: headers::wants_fresh(&head.headers) };
    let body = state.body_reader.read(&head.headers, body, deadline).await?;
    Ok((head, body, options))
}
