//! An answer as a response.

use axum::{
    http::{
        HeaderMap, HeaderName, HeaderValue, StatusCode,
        header::{CACHE_CONTROL, ETAG, IF_NONE_MATCH, RETRY_AFTER, VARY},
    },
    response::{IntoResponse, Response},
};

use super::outbox::Outbox;
use crate::{
    domain::Refusal,
    engine::{Answer, Reply, Source},
};

pub const X_REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const X_CACHE: HeaderName = HeaderName::from_static("x-cache");
const SERVER_TIMING: HeaderName = HeaderName::from_static("server-timing");

/// The headers that a page on another origin may read.
pub const EXPOSED: [HeaderName; 5] = [X_REQUEST_ID, X_CACHE, SERVER_TIMING, ETAG, RETRY_AFTER];

/// The size from which a body is compressed.
pub const COMPRESSED_FROM: usize = 1024;

/// `cacheable` holds the request's headers, if a cache may keep the response.
pub fn respond(outbox: &Outbox, reply: Reply, cacheable: Option<&HeaderMap>) -> Result<Response, Refusal> {
    let Reply { answer, source } = reply;
    let tag = entity_tag(&answer);
    let unchanged = cacheable.and_then(|request| not_modified(request, &tag));
    let mut response = unchanged.map_or_else(|| outbox.send(answer.json), Ok)?;

    let headers = response.headers_mut();
    headers.insert(X_CACHE, HeaderValue::from_static(source.into()));
    if let Source::Miss { took, .. } = source {
        headers.insert(SERVER_TIMING, ascii(format!("solve;dur={:.3}", took.as_secs_f64() * 1e3)));
    }
    if cacheable.is_some() {
        headers.insert(ETAG, ascii(tag));
        headers.insert(CACHE_CONTROL, HeaderValue::from_static("public, max-age=86400"));
    }
    Ok(response)
}

/// A 304, if the `request` says that its sender already holds what has this `tag`.
pub fn not_modified(request: &HeaderMap, tag: &str) -> Option<Response> {
    let held = tokens(request, IF_NONE_MATCH).any(|theirs| theirs == "*" || opaque(theirs) == opaque(tag));
    held.then(|| (StatusCode::NOT_MODIFIED, [(VARY, "accept-encoding")]).into_response())
}

/// It is weak where compression may change the bytes.
fn entity_tag(answer: &Answer) -> String {
    let weak = if answer.json.len() >= COMPRESSED_FROM { "W/" } else { "" };
    format!("{weak}\"{:016x}\"", answer.hash)
}

fn opaque(tag: &str) -> &str {
    tag.strip_prefix("W/").unwrap_or(tag)
}

/// The items of a header that is a list.
pub fn tokens(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let values = headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).map(str::trim)
}

/// A header's value from text that the service wrote.
pub fn ascii(text: String) -> HeaderValue {
    HeaderValue::try_from(text).expect("the service writes its headers in visible ASCII")
}
