//! Refuses a URL that is too long, with a 414.

use axum::{
    extract::Request,
    http::StatusCode,
    middleware::Next,
    response::{IntoResponse, Response},
};

use crate::{
    domain::{Code, Refusal},
    http::{headers::path_and_query, problem::Problem},
};

/// The greatest length of a path with its query.
pub const MAX_URL_BYTES: usize = 16 * 1024;

pub async fn enforce(request: Request, next: Next) -> Response {
    let length = path_and_query(request.uri()).len();
    if length <= MAX_URL_BYTES {
        return next.run(request).await;
    }
    let detail =
        format!("The URL has {length} bytes, and the limit is {MAX_URL_BYTES}. Send a POST instead.");
    Problem::from(Refusal::new(Code::TooLarge, detail)).with_status(StatusCode::URI_TOO_LONG).into_response()
}
