//! `POST /batch`: many questions in one request, as a list of requests or as a table.

pub mod list;
mod response;
mod table;

use axum::{extract::State, response::Response};

use crate::http::{extract::BatchInput, problem::Problem, state::AppState};

/// A query names the route of a table. With no query, the body is a list of requests.
pub async fn answer(
    State(state): State<&'static AppState>,
    request: BatchInput,
) -> Result<Response, Problem> {
    let is_table = request.uri.query().is_some_and(|query| !query.is_empty());
    Ok(if is_table { table::answer(state, request).await? } else { list::answer(state, request).await? })
}
