//! The routes as a list, which an axum router cannot give.
//!
//! The index, the spec, the labels in the log and the metrics, and the suggestion in a 404 are all
//! made from this list. A test fails if it differs from the router.

use super::pages;
use crate::{
    api::{
        Endpoint,
        params::{self, Params},
    },
    domain::{Code, Refusal, quote},
};

/// The path and the summary of each route that is not a question.
pub const SERVICE_ROUTES: [(&str, &str); 9] = [
    ("/batch", "Ask many questions in one request"),
    ("/", "List the routes"),
    ("/healthz", "Check that the service is alive"),
    ("/readyz", "Check that the service wants traffic"),
    ("/info", "Show the version and the limits"),
    ("/metrics", "Show the metrics, for Prometheus"),
    ("/docs", "Browse the spec, and try requests"),
    ("/openapi.json", "Show the OpenAPI spec as JSON"),
    ("/openapi.yaml", "Show the OpenAPI spec as YAML"),
];

/// The label of a path that is no route.
pub const UNMATCHED: &str = "unmatched";

/// The path of each route in the index: the questions, and then the service's own routes.
pub fn paths(endpoints: &[Endpoint]) -> impl Iterator<Item = &'static str> + Clone {
    endpoints.iter().map(|endpoint| endpoint.route.path).chain(SERVICE_ROUTES.iter().map(|&(path, _)| path))
}

/// The route that will serve `path`, as the log and the metrics name it. Every unknown path is
/// [`UNMATCHED`], so that a caller's text never becomes a label.
pub fn route_label(endpoints: &[Endpoint], path: &str) -> &'static str {
    let path = path.trim_matches('/');
    paths(endpoints).chain(pages::asset_paths()).find(|known| known[1..] == *path).unwrap_or(UNMATCHED)
}

/// The endpoint that `url` names, and the parameters in its query, if it has one.
pub fn resolve(endpoints: &'static [Endpoint], url: &str) -> Result<(&'static Endpoint, Params), Refusal> {
    let (path, query) = url.trim().split_once('?').unwrap_or((url.trim(), ""));
    let endpoint = endpoints.iter().find(|endpoint| endpoint.route.path == path.trim_end_matches('/'));
    let endpoint =
        endpoint.ok_or_else(|| no_route(path, endpoints.iter().map(|endpoint| endpoint.route.path)))?;
    let mut params = endpoint.params();
    params.add_query(query)?;
    Ok((endpoint, params))
}

/// Refuses `path`. It suggests one of the `known` paths only if that has the same last segment, or nearly.
pub fn no_route<'a>(path: &str, known: impl Iterator<Item = &'a str> + Clone) -> Refusal {
    let last_segment = |path: &'a str| path.rsplit('/').next().unwrap_or(path);
    let normalized = params::normalize_name(path);
    let word = normalized.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    let likely =
        params::misspelling_of(word, known.clone().map(last_segment).filter(|segment| !segment.is_empty()));
    let suggestion = known.into_iter().find(|&known| Some(last_segment(known)) == likely);
    let suggestion = suggestion.map(|known| format!(" Did you mean `{known}`?")).unwrap_or_default();
    Refusal::new(
        Code::NotFound,
        format!("{} is no route here.{suggestion} `GET /` lists the routes.", quote(path)),
    )
}
