//! The handlers that describe the service itself. None of them waits for a worker.

use axum::{Json, extract::State, http::header::CONTENT_TYPE, response::IntoResponse};
use prometheus_client::encoding::prometheus_text;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    api::{Endpoint, params::ParamType},
    domain::{Code, Refusal},
    engine::{self, Limits, batch::MOST_QUESTIONS},
    http::{
        budget::bodies::MAX_BODY_BYTES, catalog::SERVICE_ROUTES, middleware::url_limit::MAX_URL_BYTES,
        problem::Problem, state::AppState,
    },
    solver::simd,
};

/// The largest integer that every reader of JSON keeps exactly.
pub const SAFE_INTEGER: u64 = 1 << 53;

/// The service is well.
#[derive(Serialize, ToSchema)]
pub struct Health {
    /// Always `ok`.
    status: &'static str,
}

pub async fn health() -> Json<Health> {
    Json(Health { status: "ok" })
}

pub async fn readiness(State(state): State<&'static AppState>) -> Result<Json<Health>, Problem> {
    if state.is_draining() {
        return Err(Refusal::new(Code::Draining, "This replica is shutting down. Ask another.").into());
    }
    Ok(health().await)
}

/// This build, and how it is configured.
#[derive(Serialize, ToSchema)]
pub struct Info {
    /// The version of knightwalk.
    version: &'static str,
    /// The instruction set that the solvers use on this machine.
    simd: &'static str,
    /// Heavy solves that run at once.
    workers: usize,
    limits: InfoLimits,
}

/// What a request may ask.
#[derive(Serialize, ToSchema)]
struct InfoLimits {
    /// The time for one request, waiting included.
    deadline_seconds: f64,
    /// The memory for all running solves together.
    solve_memory_bytes: usize,
    /// The size of the cache.
    cache_bytes: usize,
    /// The size of an answer, or of a batch's answers together.
    answer_bytes: usize,
    /// The size of a request's body.
    body_bytes: usize,
    /// The size of a URL.
    url_bytes: usize,
    /// The questions in a batch.
    batch_requests: usize,
    /// The range of each integer parameter.
    parameters: Vec<ParameterRange>,
}

/// The values that an integer parameter may take on one route.
#[derive(Serialize, ToSchema)]
struct ParameterRange {
    path: &'static str,
    name: &'static str,
    min: u64,
    max: Bound,
}

/// A number, or a decimal string past 2^53.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum Bound {
    Number(u64),
    Digits(String),
}

pub async fn info(State(state): State<&'static AppState>) -> Json<Info> {
    let settings = state.config.engine();
    let limits = InfoLimits {
        deadline_seconds: settings.limits.deadline.as_secs_f64(),
        solve_memory_bytes: settings.limits.solve_bytes,
        cache_bytes: settings.cache_bytes,
        answer_bytes: Limits::ANSWER_BYTES,
        body_bytes: MAX_BODY_BYTES,
        url_bytes: MAX_URL_BYTES,
        batch_requests: MOST_QUESTIONS,
        parameters: state.endpoints.iter().flat_map(ranges).collect(),
    };
    Json(Info { version: env!("CARGO_PKG_VERSION"), simd: simd::name(), workers: settings.workers, limits })
}

fn ranges(endpoint: &Endpoint) -> impl Iterator<Item = ParameterRange> {
    endpoint.route.params.iter().filter_map(|param| {
        let ParamType::Integer { min, max } = param.kind else { return None };
        let max = if max <= SAFE_INTEGER { Bound::Number(max) } else { Bound::Digits(max.to_string()) };
        Some(ParameterRange { path: endpoint.route.path, name: param.name, min, max })
    })
}

/// What the service offers.
#[derive(Serialize, ToSchema)]
pub struct Index {
    /// Always `knightwalk`.
    name: &'static str,
    routes: Vec<IndexEntry>,
}

/// One route.
#[derive(Serialize, ToSchema)]
struct IndexEntry {
    path: &'static str,
    summary: &'static str,
    /// A URL to try, for a question.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    example: Option<String>,
}

pub fn index(endpoints: &[Endpoint]) -> Json<Index> {
    let questions = endpoints.iter().map(|Endpoint { route, .. }| IndexEntry {
        path: route.path,
        summary: route.summary,
        example: Some(format!("{}?{}", route.path, route.example)),
    });
    let others = SERVICE_ROUTES.map(|(path, summary)| IndexEntry { path, summary, example: None });
    Json(Index { name: env!("CARGO_PKG_NAME"), routes: questions.chain(others).collect() })
}

pub async fn metrics(State(state): State<&'static AppState>) -> Result<impl IntoResponse, Problem> {
    let mut text = String::new();
    prometheus_text::encode(&mut text, &state.registry).map_err(|_| engine::bug())?;
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text))
}
