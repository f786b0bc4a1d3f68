//! Compresses large bodies with gzip, and bounds the compressors that slow readers can hold.

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::Request,
    http::{
        Extensions, HeaderMap, StatusCode, Version,
        header::{ACCEPT_ENCODING, CONTENT_ENCODING, CONTENT_LENGTH},
    },
    response::Response,
};
use http_body_util::BodyExt;
use tokio::sync::Semaphore;
use tower::util::{MapRequestLayer, MapResponseLayer};
use tower_http::{
    CompressionLevel,
    compression::{CompressionLayer, Predicate},
};

use crate::http::headers::{COMPRESS_FROM_BYTES, list_items};

/// A compressor takes about 300 KiB until its body is sent. When none is free, bodies go out plain.
static COMPRESSORS: Semaphore = Semaphore::const_new(64);

/// tower-http's compression, with one step before it and one after it.
type Layers<B, P> = (
    MapRequestLayer<fn(Request) -> Request>,
    MapResponseLayer<fn(Response<B>) -> Response>,
    CompressionLayer<P>,
);

pub fn layer<B>() -> Layers<B, impl Predicate + use<B>>
where
    B: HttpBody<Data = Bytes, Error: Into<axum::BoxError>> + Send + 'static,
{
    // Digits hardly compress better with more effort, and the work is done on the runtime's threads.
    let gzip = CompressionLayer::new().quality(CompressionLevel::Fastest).compress_when(should_compress);
    (MapRequestLayer::new(always_accept_identity), MapResponseLayer::new(hold_permit), gzip)
}

/// The size is read from `Content-Length`, which the router always sets. The body cannot tell it,
/// because a response to `HEAD` has none, and must still get the headers that a `GET` would.
fn should_compress(_: StatusCode, _: Version, headers: &HeaderMap, _: &Extensions) -> bool {
    let length = headers.get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    length >= Some(COMPRESS_FROM_BYTES) && COMPRESSORS.available_permits() > 0
}

/// Makes a compressed body hold one of the [`COMPRESSORS`] until it is dropped.
fn hold_permit<B>(response: Response<B>) -> Response
where
    B: HttpBody<Data = Bytes, Error: Into<axum::BoxError>> + Send + 'static,
{
    if !response.headers().contains_key(CONTENT_ENCODING) {
        return response.map(Body::new);
    }
    let permit = COMPRESSORS.try_acquire();
    response.map(|body| {
        Body::new(body.inspect_frame(move |_| {
            let _held = &permit;
        }))
    })
}

/// Reduces an `Accept-Encoding` that has weights to what it says about gzip.
///
/// If a caller rules out plain bytes (`identity;q=0`), tower-http answers with a bare 406, which is
/// not `application/problem+json`. An uncompressed answer serves that caller better.
fn always_accept_identity(mut request: Request) -> Request {
    let headers = request.headers_mut();
    if list_items(headers, ACCEPT_ENCODING).any(|coding| coding.contains(';')) {
        let gzip = list_items(headers, ACCEPT_ENCODING)
            .find(|coding| coding.to_ascii_lowercase().starts_with("gzip"));
        match gzip.and_then(|coding| coding.parse().ok()) {
            Some(gzip) => headers.insert(ACCEPT_ENCODING, gzip),
            None => headers.remove(ACCEPT_ENCODING),
        };
    }
    request
}
