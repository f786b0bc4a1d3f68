//! Gzip for large bodies, with a bound on the compressors that slow readers can hold.

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::Request,
    http::{
        Extensions, HeaderMap,
        header::{ACCEPT_ENCODING, CONTENT_ENCODING},
    },
    response::Response,
};
use http_body_util::BodyExt;
use tokio::sync::Semaphore;
use tower_http::{
    CompressionLevel,
    compression::{CompressionLayer, Predicate, predicate::SizeAbove},
};

use super::reply;

/// Each takes about 300 KiB until its body is sent. With none left, bodies go out plain.
static COMPRESSORS: Semaphore = Semaphore::const_new(64);

/// Digits hardly compress better for more effort, and this runs on the runtime's threads.
pub fn layer() -> CompressionLayer<impl Predicate> {
    let large = SizeAbove::new(reply::COMPRESSED_FROM as u64);
    let affordable = |_, _, _: &HeaderMap, _: &Extensions| COMPRESSORS.available_permits() > 0;
    CompressionLayer::new().quality(CompressionLevel::Fastest).compress_when(large.and(affordable))
}

/// Goes around the [`layer`], and counts each compressor that it makes until its body is dropped.
pub fn count<B>(response: Response<B>) -> Response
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

/// The [`layer`] gives a caller that rules out plain bytes a 406 that is no problem. Plain bytes
/// serve it better, so only what it says of gzip is kept.
pub fn allow_identity(mut request: Request) -> Request {
    let headers = request.headers_mut();
    if reply::tokens(headers, ACCEPT_ENCODING).any(|coding| coding.contains(';')) {
        let gzip = reply::tokens(headers, ACCEPT_ENCODING)
            .find(|coding| coding.to_ascii_lowercase().starts_with("gzip"));
        match gzip.and_then(|coding| coding.parse().ok()) {
            Some(gzip) => headers.insert(ACCEPT_ENCODING, gzip),
            None => headers.remove(ACCEPT_ENCODING),
        };
    }
    request
}
