//! The one handler of every question.

use std::sync::Arc;

use axum::{extract::State, response::Response};

use crate::{
    api::{Question, params::Format},
    http::{extract::Valid, response::respond, state::AppState},
    table::Sheet,
};

/// Asks the engine, which answers from its cache or runs the solver on the blocking pool.
pub async fn answer<Q: Question>(State(state): State<&'static AppState>, request: Valid<Q>) -> Response {
    let reply = match state.engine.answer(&request.question, request.options).await {
        Ok(reply) if request.presentation.format == Format::Csv => {
            let cost = Sheet::cost(reply.answer.json.len());
            state.engine.convert(reply, cost, |json| Sheet::of(json).to_csv(), request.options).await
        }
        Err(mut refusal) if request.presentation.format == Format::Csv => {
            refusal.would_fit = refusal.would_fit.map(|query| query + "&format=csv");
            Err(refusal)
        }
        json_or_refusal => json_or_refusal,
    };
    respond(&state.response_budget, Arc::clone(request.question.key()), reply, &request.presentation)
}
