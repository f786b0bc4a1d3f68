//! The handlers of requests that no route takes.

use axum::{
    extract::State,
    http::{Method, Uri},
};

use crate::{
    domain::{Code, Refusal, quote},
    http::{catalog, problem::Problem, state::AppState},
};

pub async fn not_found(State(state): State<&'static AppState>, uri: Uri) -> Problem {
    catalog::no_route(uri.path(), catalog::paths(state.endpoints)).into()
}

/// The router adds the `Allow` header that this problem refers to.
pub async fn method_not_allowed(method: Method, uri: Uri) -> Problem {
    let (path, method) = (uri.path(), quote(method.as_str()));
    let detail = format!("`{path}` does not take {method}. Use a method from the Allow header.");
    Refusal::new(Code::MethodNotAllowed, detail).into()
}
