//! The one handler of every question, and a shortcut past it for a URL that has been asked before.

use std::sync::Arc;

use axum::{
    body::HttpBody,
    extract::{Request, State},
    http::{Method, Uri},
    response::{IntoResponse, Response},
};

use super::{App, Problem, intake::url, observe::Handled, reply, wants_fresh};
use crate::{
    api::{Endpoint, ParsedQuestion},
    domain::Refusal,
    engine::{Reply, Source},
};

pub async fn answer(
    endpoint: &'static Endpoint,
    State(app): State<Arc<App>>,
    request: Request,
) -> Result<Response, Problem> {
    let (head, body) = request.into_parts();
    let options = app.options(&head.headers);
    let body = app.intake.read(&head.headers, body, options.deadline).await?;
    // A cache on the way goes by the URL alone.
    let cacheable = head.method != Method::POST && body.bytes.is_empty();
    let asked = parse(endpoint, &head.uri, &body.bytes)?;
    // Its share of the budget is not held through the solve.
    drop(body);

    let reply = app.engine.answer(&asked, options).await;
    if let Ok(Reply { answer, source: Source::Hit }) = &reply
        && cacheable
        && answer.json.len() < reply::COMPRESSED_FROM
    {
        app.engine.add_url_alias(url(&head.uri), &asked);
    }
    let handled = Handled { question: asked.key, source: reply.as_ref().ok().map(|reply| reply.source) };
    let response =
        reply.and_then(|reply| reply::respond(&app.outbox, reply, cacheable.then_some(&head.headers)));
    let mut response = response.unwrap_or_else(|refusal| Problem::from(refusal).into_response());
    response.extensions_mut().insert(handled);
    Ok(response)
}

/// What [`answer`] would give, if the cache knows this very URL and the answer is too small to be
/// compressed. Routing and parsing take longer than all the rest of such a request.
pub fn recall(app: &App, request: &Request<impl HttpBody>) -> Option<(Response, Handled)> {
    if request.method() != Method::GET || !request.body().is_end_stream() || wants_fresh(request.headers()) {
        return None;
    }
    let (question, answer) = app.engine.cached_by_url(url(request.uri()), reply::COMPRESSED_FROM)?;
    let reply = Reply { answer, source: Source::Hit };
    let response = reply::respond(&app.outbox, reply, Some(request.headers())).ok()?;
    Some((response, Handled { question, source: Some(Source::Hit) }))
}

fn parse(endpoint: &'static Endpoint, uri: &Uri, body: &[u8]) -> Result<ParsedQuestion, Refusal> {
    let mut params = endpoint.params();
    params.add_query(uri.query().unwrap_or_default())?;
    params.add_body(body)?;
    endpoint.ask(&params)
}
