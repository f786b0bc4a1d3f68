//! The one handler of every question.

use std::sync::Arc;

use axum::{extract::State, http::header::LINK, response::Response};

use crate::{
    api::{Question, params::Format},
    domain::Refusal,
    engine::Reply,
    http::{extract::Valid, headers::ascii_value, response::respond, state::AppState},
    table::{NextPage, Sheet},
};

/// Asks the engine, which answers from its cache or runs the solver on the blocking pool.
pub async fn answer<Q: Question>(State(state): State<&'static AppState>, request: Valid<Q>) -> Response {
    let reply = state.engine.answer(&request.question, request.options).await;
    match request.presentation.format {
        Format::Json => {
            respond(&state.response_budget, Arc::clone(request.question.key()), reply, &request.presentation)
        }
        Format::Csv => respond_in_csv(state, &request, reply).await,
    }
}

/// Converts the answer on the blocking pool. A link or advice that goes with it asks for CSV too.
async fn respond_in_csv<Q: Question>(
    state: &AppState,
    request: &Valid<Q>,
    reply: Result<Reply, Refusal>,
) -> Response {
    let next_page = reply.as_ref().ok().and_then(|reply| NextPage::after(&reply.answer.json, Q::LAYOUT));
    let reply = match reply {
        Ok(reply) => {
            let cost = Sheet::cost(reply.answer.json.len());
            state
                .engine
                .convert(reply, cost, |json| Sheet::of(json, Q::LAYOUT).to_csv(), request.options)
                .await
        }
        Err(mut refusal) => {
            refusal.would_fit = refusal.would_fit.map(|query| query + "&format=csv");
            Err(refusal)
        }
    };
    let mut response =
        respond(&state.response_budget, Arc::clone(request.question.key()), reply, &request.presentation);
    if let Some(NextPage { query, .. }) = next_page.filter(|_| response.status().is_success()) {
        let link = format!(r#"<{}?{query}&format=csv>; rel="next""#, Q::ROUTE.path);
        response.headers_mut().insert(LINK, ascii_value(link.as_bytes()));
    }
    response
}
