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
    engine::{Reply, Source},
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
    const FOR_A_DAY: HeaderValue = HeaderValue::from_static("public, max-age=86400");

    let Reply { answer, source } = reply;
    let tag = entity_tag(answer.hash, answer.json.len() >= COMPRESSED_FROM);
    let unchanged = cacheable.and_then(|request| not_modified(request, &tag));
    let mut response = unchanged.map_or_else(|| outbox.send(answer.json), Ok)?;

    let headers = response.headers_mut();
    headers.insert(X_CACHE, HeaderValue::from_static(source.into()));
    if let Source::Miss { took, .. } = source {
        let timing = format!("solve;dur={:.3}", took.as_secs_f64() * 1e3);
        headers.insert(SERVER_TIMING, ascii(timing.as_bytes()));
    }
    if cacheable.is_some() {
        headers.insert(ETAG, tag);
        headers.insert(CACHE_CONTROL, FOR_A_DAY);
    }
    Ok(response)
}

/// A 304, if the `request` says that its sender already holds what has this `tag`.
pub fn not_modified(request: &HeaderMap, tag: &HeaderValue) -> Option<Response> {
    let held = tokens(request, IF_NONE_MATCH)
        .any(|theirs| theirs == "*" || opaque(theirs.as_bytes()) == opaque(tag.as_bytes()));
    held.then(|| (StatusCode::NOT_MODIFIED, [(VARY, "accept-encoding")]).into_response())
}

/// The tag of a body with this `hash`. It must be `weak` where compression may change the bytes.
pub fn entity_tag(hash: u64, weak: bool) -> HeaderValue {
    let mut tag = *br#"W/"0123456789abcdef""#;
    tag[3..19].copy_from_slice(&hex(hash));
    ascii(if weak { &tag } else { opaque(&tag) })
}

fn opaque(tag: &[u8]) -> &[u8] {
    tag.strip_prefix(b"W/").unwrap_or(tag)
}

/// `{:016x}`, with no formatter and no allocation.
pub fn hex(number: u64) -> [u8; 16] {
    std::array::from_fn(|place| b"0123456789abcdef"[(number >> (60 - 4 * place) & 15) as usize])
}

/// The items of a header that is a list.
pub fn tokens(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let values = headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).map(str::trim)
}

/// A header's value from text that the service wrote.
pub fn ascii(text: &[u8]) -> HeaderValue {
    HeaderValue::from_bytes(text).expect("the service writes its headers in visible ASCII")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_is_its_hash_as_the_formatter_writes_it() {
        for hash in [0, 0xf, 0x0123_4567_89ab_cdef, u64::MAX] {
            assert_eq!(entity_tag(hash, false), format!("\"{hash:016x}\""));
            assert_eq!(entity_tag(hash, true), format!("W/\"{hash:016x}\""));
        }
    }
}
