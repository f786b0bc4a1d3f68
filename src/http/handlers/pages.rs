//! The handlers of the playground, the spec's viewer, and the files that they load.

use axum::{
    Router,
    extract::State,
    http::{
        HeaderMap, HeaderValue,
        header::{ACCEPT, VARY},
    },
    response::{IntoResponse, Response},
    routing::get,
};

use super::service;
use crate::http::{
    headers::list_items,
    pages::{ASSETS, DOCS, PLAYGROUND},
    problem::Problem,
    state::AppState,
};

/// Gives a browser the playground, and any other caller the index of routes.
pub async fn home(State(state): State<&'static AppState>, request: HeaderMap) -> Response {
    let mut response = if prefers_html(&request) {
        PLAYGROUND.respond(&state.response_budget, &request).into_response()
    } else {
        service::index(state.endpoints).into_response()
    };
    response.headers_mut().append(VARY, HeaderValue::from_static("accept"));
    response
}

pub async fn docs(State(state): State<&'static AppState>, request: HeaderMap) -> Result<Response, Problem> {
    DOCS.respond(&state.response_budget, &request)
}

/// A route for each script, style sheet and image that the two pages load.
pub fn assets() -> Router<&'static AppState> {
    ASSETS.iter().fold(Router::new(), |router, asset| {
        let handler = async move |State(state): State<&'static AppState>, request: HeaderMap| {
            asset.respond(&state.response_budget, &request)
        };
        asset.paths.iter().fold(router, |router, path| router.route(path, get(handler)))
    })
}

/// Whether `Accept` weighs HTML above JSON, as a browser's does. Wildcards count for neither.
fn prefers_html(request: &HeaderMap) -> bool {
    let weight = |media_type: &str| {
        let weigh = |range: &str| {
            let mut parts = range.split(';').map(str::trim);
            let named = parts.next()?.eq_ignore_ascii_case(media_type);
            named.then(|| parts.find_map(|part| part.strip_prefix("q=")?.parse().ok()).unwrap_or(1.0))
        };
        list_items(request, ACCEPT).find_map(weigh).unwrap_or(0.0_f32)
    };
    weight("text/html") > weight("application/json")
}
