//! `/batch`: many questions in one request, as a list of requests, a table or ranges.

pub mod list;
mod response;
pub mod table;

use axum::{extract::State, response::Response};

use crate::http::{extract::BatchInput, problem::Problem, state::AppState};

/// `POST`. A query names the route of a table. With no query, the body is a list of requests.
pub async fn answer(
    State(state): State<&'static AppState>,
    request: BatchInput,
) -> Result<Response, Problem> {
    let is_table = request.uri.query().is_some_and(|query| !query.is_empty());
    Ok(if is_table {
        table::answer_file(state, request).await?
    } else {
        list::answer(state, request).await?
    })
}

/// `GET`. The query names a route, and its ranges make the rows.
pub async fn answer_ranges(
    State(state): State<&'static AppState>,
    request: BatchInput,
) -> Result<Response, Problem> {
    Ok(table::answer_ranges(state, request).await?)
}
