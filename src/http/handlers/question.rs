//! The one handler of every question.

use axum::{extract::State, response::Response};

use crate::{
    api::Question,
    http::{extract::Valid, response::respond, state::AppState},
};

/// Asks the engine, which answers from its cache or runs the solver on the blocking pool.
pub async fn answer<Q: Question>(State(state): State<&'static AppState>, request: Valid<Q>) -> Response {
    let reply = state.engine.answer(&request.question, request.options).await;
    respond(&state.response_budget, request.question.key, reply, &request.presentation)
}
