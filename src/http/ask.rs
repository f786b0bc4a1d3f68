//! The one handler of every question.

use std::sync::Arc;

use axum::{
    extract::{Request, State},
    http::{Method, Uri},
    response::{IntoResponse, Response},
};

use super::{App, Problem, observe::Handled, reply};
use crate::{
    domain::Refusal,
    engine::{Asked, Topic},
};

pub async fn answer(
    topic: &'static Topic,
    State(app): State<Arc<App>>,
    request: Request,
) -> Result<Response, Problem> {
    let (head, body) = request.into_parts();
    let terms = app.terms(&head.headers);
    let body = app.intake.read(&head.headers, body, terms.deadline).await?;
    // A cache on the way goes by the URL alone.
    let cacheable = head.method != Method::POST && body.bytes.is_empty();
    let asked = parse(topic, &head.uri, &body.bytes)?;
    // Its share of the budget is not held through the solve.
    drop(body);

    let reply = app.engine.answer(&asked, terms).await;
    let handled = Handled { question: asked.key, source: reply.as_ref().ok().map(|reply| reply.source) };
    let response =
        reply.and_then(|reply| reply::respond(&app.outbox, reply, cacheable.then_some(&head.headers)));
    let mut response = response.unwrap_or_else(|refusal| Problem::from(refusal).into_response());
    response.extensions_mut().insert(handled);
    Ok(response)
}

fn parse(topic: &'static Topic, url: &Uri, body: &[u8]) -> Result<Asked, Refusal> {
    let mut params = topic.params();
    params.add_query(url.query().unwrap_or_default())?;
    params.add_body(body)?;
    topic.ask(&params)
}
