//! The engine's reply to a question, as an HTTP response.

use std::sync::Arc;

use axum::{
    http::{
        HeaderMap, HeaderValue, StatusCode,
        header::{CACHE_CONTROL, ETAG, VARY},
    },
    response::{IntoResponse, Response},
};

use super::{
    budget::responses::ResponseBudget,
    headers::{self, COMPRESS_FROM_BYTES, SERVER_TIMING, X_CACHE},
    problem::Problem,
};
use crate::{
    api::params::Format,
    domain::Refusal,
    engine::{Reply, Source},
    table::CSV_MEDIA_TYPE,
};

/// How long a cache may keep an answer.
pub const FOR_A_DAY: HeaderValue = HeaderValue::from_static("public, max-age=86400");

/// What a request says about the form of its response, as opposed to the question that it asks.
pub struct Presentation {
    pub format: Format,
    /// Whether the URL alone asks the question, so that a cache may keep the response.
    pub cacheable: bool,
    pub request_headers: HeaderMap,
}

/// What became of a question. It travels with the response as an extension, for the layers to read.
#[derive(Clone)]
pub struct QuestionOutcome {
    /// The question's canonical URL, which is its key in the cache.
    pub key: Arc<str>,
    /// Where the answer came from, or `None` if the question was refused.
    pub source: Option<Source>,
    /// Whether the cache layer may give this response to later requests for the same URL.
    pub reusable: bool,
}

/// The response to the question with this `key`: its answer, a 304, or its problem.
pub fn respond(
    budget: &ResponseBudget,
    key: Arc<str>,
    reply: Result<Reply, Refusal>,
    presentation: &Presentation,
) -> Response {
    let is_small = reply.as_ref().is_ok_and(|reply| reply.answer.json.len() < COMPRESS_FROM_BYTES);
    let source = reply.as_ref().ok().map(|reply| reply.source);
    let reusable = presentation.cacheable && presentation.format == Format::Json && is_small;
    let outcome = QuestionOutcome { key, source, reusable };

    let response = reply.and_then(|reply| success(budget, reply, presentation));
    let mut response = response.map_err(Problem::from).into_response();
    response.extensions_mut().insert(outcome);
    response
}

fn success(budget: &ResponseBudget, reply: Reply, presentation: &Presentation) -> Result<Response, Refusal> {
    const JSON: HeaderValue = HeaderValue::from_static("application/json");
    const CSV: HeaderValue = HeaderValue::from_static(CSV_MEDIA_TYPE);

    let Reply { answer, source } = reply;
    let tag = headers::entity_tag(answer.hash, answer.json.len() >= COMPRESS_FROM_BYTES);
    let unchanged = presentation.cacheable && headers::has_current_copy(&presentation.request_headers, &tag);
    let media_type = match presentation.format {
        Format::Json => JSON,
        Format::Csv => CSV,
    };
    let mut response = if unchanged { not_modified() } else { budget.send(media_type, answer.json)? };

    let response_headers = response.headers_mut();
    response_headers.insert(X_CACHE, HeaderValue::from_static(source.into()));
    if let Source::Miss { took, .. } = source {
        let timing = format!("solve;dur={}.{:03}", took.as_millis(), took.subsec_micros() % 1000);
        response_headers.insert(SERVER_TIMING, headers::ascii_value(timing.as_bytes()));
    }
    if presentation.cacheable {
        response_headers.insert(ETAG, tag);
        response_headers.insert(CACHE_CONTROL, FOR_A_DAY);
    }
    Ok(response)
}

/// A 304, for a caller whose copy is current.
pub fn not_modified() -> Response {
    (StatusCode::NOT_MODIFIED, [(VARY, "accept-encoding")]).into_response()
}
