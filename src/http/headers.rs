//! Reading and writing the headers that several handlers and layers use.

use axum::http::{
    HeaderMap, HeaderName, HeaderValue, Uri,
    header::{CACHE_CONTROL, IF_NONE_MATCH},
};

pub const X_REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
pub const X_CACHE: HeaderName = HeaderName::from_static("x-cache");
pub const SERVER_TIMING: HeaderName = HeaderName::from_static("server-timing");

/// The size from which a body is compressed. From this size on, a response also has a weak entity
/// tag and `Vary: accept-encoding`.
pub const COMPRESS_FROM_BYTES: usize = 1024;

/// The request's path with its query, as the caller spelled them.
pub fn path_and_query(uri: &Uri) -> &str {
    uri.path_and_query().map_or("", |url| url.as_str())
}

/// The items of a header whose value is a comma-separated list.
pub fn list_items(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let values = headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).map(str::trim)
}

/// Whether the request has `Cache-Control: no-cache`, which asks for a new solve.
pub fn wants_fresh(request: &HeaderMap) -> bool {
    list_items(request, CACHE_CONTROL).any(|directive| directive.eq_ignore_ascii_case("no-cache"))
}

/// Whether the request's `If-None-Match` names `tag`, by the weak comparison of RFC 9110.
pub fn has_current_copy(request: &HeaderMap, tag: &HeaderValue) -> bool {
    list_items(request, IF_NONE_MATCH)
        .any(|theirs| theirs == "*" || opaque_tag(theirs.as_bytes()) == opaque_tag(tag.as_bytes()))
}

/// The `ETag` of a body with this `hash`. It must be `weak` if compression may change the bytes.
pub fn entity_tag(hash: u64, weak: bool) -> HeaderValue {
    let mut tag = *br#"W/"0123456789abcdef""#;
    tag[3..19].copy_from_slice(&hex(hash));
    ascii_value(if weak { &tag } else { opaque_tag(&tag) })
}

/// An entity tag without the `W/` that marks it as weak.
fn opaque_tag(tag: &[u8]) -> &[u8] {
    tag.strip_prefix(b"W/").unwrap_or(tag)
}

/// The digits that `{:016x}` writes. Every answer needs three of these, so this does not allocate.
pub fn hex(number: u64) -> [u8; 16] {
    std::array::from_fn(|place| b"0123456789abcdef"[(number >> (60 - 4 * place) & 15) as usize])
}

/// A header's value from text that the service wrote itself.
pub fn ascii_value(text: &[u8]) -> HeaderValue {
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
