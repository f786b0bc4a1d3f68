//! The response to a batch of either kind.

use axum::{
    http::{HeaderValue, header::RETRY_AFTER},
    response::Response,
};

use crate::{
    domain::{Code, Refusal},
    engine::batch::Outcomes,
    http::{batch_counts::ItemCounts, problem, state::AppState},
};

/// Sends the `body` that holds these `outcomes`, with `Retry-After` if any item is worth sending again.
pub fn send(
    state: &AppState,
    media_type: &'static str,
    body: Vec<u8>,
    outcomes: &Outcomes,
) -> Result<Response, Refusal> {
    let mut response =
        state.response_budget.send(HeaderValue::from_static(media_type), body.into_boxed_slice().into())?;
    let codes = || outcomes.iter().map(|outcome| outcome.as_ref().err().map(|refusal| refusal.code));
    if codes().any(|code| matches!(code, Some(Code::Overloaded | Code::DeadlineExceeded))) {
        response.headers_mut().insert(RETRY_AFTER, problem::RETRY_SECONDS);
    }
    let statuses = codes().map(|code| code.map_or(200, |code| problem::describe(code).0.as_u16()));
    response.extensions_mut().insert(statuses.collect::<ItemCounts>());
    Ok(response)
}
