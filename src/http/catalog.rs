//! The routes as a list, which an axum router cannot give.
//!
//! The index, the spec, the labels in the log and the metrics, and the suggestion in a 404 are all
//! made from this list. A test fails if it differs from the router.

use super::pages;
use crate::{
    api::{Endpoint, params},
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
pub fn paths(endpoints: &[Endpoint]) -> impl Iterator<Item = &'static str> {
    endpoints.iter().map(|endpoint| endpoint.route.path).chain(SERVICE_ROUTES.iter().map(|&(path, _)| path))
}

/// The route that will serve `path`, as the log and the metrics name it. Every unknown path is
/// [`UNMATCHED`], so that a caller's text never becomes a label.
pub fn route_label(endpoints: &[Endpoint], path: &str) -> &'static str {
    let path = path.trim_matches('/');
    paths(endpoints).chain(pages::asset_paths()).find(|known| known[1..] == *path).unwrap_or(UNMATCHED)
}

/// Refuses `path`, and suggests the nearest of the `known` paths.
pub fn no_route<'a>(path: &str, known: impl Iterator<Item = &'a str>) -> Refusal {
    let nearest = params::nearest(&path.to_ascii_lowercase(), known).unwrap_or("/");
    let detail =
        format!("{} is no route here. Did you mean `{nearest}`? `GET /` lists the routes.", quote(path));
    Refusal::new(Code::NotFound, detail)
}
