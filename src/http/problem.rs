//! A refusal as a response, in the format of RFC 9457.

use axum::{
    Json,
    http::{
        HeaderValue, StatusCode,
        header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_TYPE, RETRY_AFTER},
    },
    response::{IntoResponse, Response},
};
use serde::Serialize;
use utoipa::{
    ToSchema,
    openapi::{ObjectBuilder, Type},
};

use crate::domain::{Code, Refusal};

pub const MEDIA_TYPE: &str = "application/problem+json";

/// How long a caller is asked to wait before it tries again.
pub const RETRY_SECONDS: HeaderValue = HeaderValue::from_static("1");

/// Why a request got no answer.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Problem {
    /// A stable URI for the code.
    #[serde(rename = "type")]
    uri: String,
    /// The code in words.
    title: &'static str,
    /// The HTTP status.
    #[schema(minimum = 400, maximum = 599)]
    pub(super) status: u16,
    /// What was wrong, the limit, and what to send instead.
    detail: String,
    #[schema(schema_with = codes)]
    code: Code,
    /// The parameter at fault, by its full name, if there is just one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    field: Option<&'static str>,
    /// On a 422, a whole query string for the same route, which asks a like question that would be answered.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    would_fit: Option<String>,
}

/// What the trace layer logs and counts of a problem. It travels with the response as an extension.
#[derive(Clone)]
pub struct ProblemCause {
    pub code: Code,
    pub field: Option<&'static str>,
    /// The problem's detail, for a 400 that blames no known parameter, such as a misspelt name.
    pub detail: Option<String>,
}

/// The status and the title of each code.
pub fn describe(code: Code) -> (StatusCode, &'static str) {
    match code {
        Code::MissingParameter => (StatusCode::BAD_REQUEST, "A parameter is missing"),
        Code::UnknownParameter => (StatusCode::BAD_REQUEST, "A parameter is unknown"),
        Code::InvalidParameter => (StatusCode::BAD_REQUEST, "A parameter is invalid"),
        Code::ConflictingParameters => (StatusCode::BAD_REQUEST, "Parameters conflict"),
        Code::InvalidBody => (StatusCode::BAD_REQUEST, "The body cannot be read"),
        Code::NotFound => (StatusCode::NOT_FOUND, "There is no such route"),
        Code::MethodNotAllowed => {
            (StatusCode::METHOD_NOT_ALLOWED, "The route does not take this HTTP method")
        }
        Code::RequestTimeout => (StatusCode::REQUEST_TIMEOUT, "The body came too slowly"),
        Code::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "The request is too large"),
        Code::UnsupportedEncoding => (StatusCode::UNSUPPORTED_MEDIA_TYPE, "The body is compressed"),
        Code::Unsupported => (StatusCode::UNPROCESSABLE_ENTITY, "This method or route cannot answer that"),
        Code::TooCostly => (StatusCode::UNPROCESSABLE_ENTITY, "The question is too costly"),
        Code::Overloaded => (StatusCode::TOO_MANY_REQUESTS, "The service is too busy"),
        Code::DeadlineExceeded => (StatusCode::SERVICE_UNAVAILABLE, "The deadline passed"),
        Code::Draining => (StatusCode::SERVICE_UNAVAILABLE, "The service is shutting down"),
        Code::Internal => (StatusCode::INTERNAL_SERVER_ERROR, "The service has a bug"),
    }
}

/// Appends the problem for `refusal` as JSON, for a body that holds many outcomes.
pub fn write(refusal: &Refusal, out: &mut Vec<u8>) {
    // Writing strings and integers to memory cannot fail.
    serde_json::to_writer(out, &Problem::from(refusal.clone())).ok();
}

fn codes() -> ObjectBuilder {
    let names = <Code as strum::VariantArray>::VARIANTS.iter().map(<&str>::from);
    let description = "The kind of problem, for programs to match on.";
    ObjectBuilder::new().schema_type(Type::String).description(Some(description)).enum_values(Some(names))
}

impl Problem {
    /// Replaces the status that the code gives. A long URL shares its code with a large body, but
    /// not its status.
    pub(super) fn with_status(self, status: StatusCode) -> Self {
        Self { status: status.as_u16(), ..self }
    }
}

impl From<Refusal> for Problem {
    fn from(Refusal { code, field, detail, would_fit }: Refusal) -> Self {
        let (status, title) = describe(code);
        let uri = format!("urn:knightwalk:problem:{}", <&str>::from(code));
        Self { uri, title, status: status.as_u16(), detail, code, field, would_fit }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let headers = [(CONTENT_TYPE, MEDIA_TYPE), (CACHE_CONTROL, "no-store")];
        let mut response = (status, headers, Json(&self)).into_response();
        match self.code {
            Code::Overloaded => response.headers_mut().insert(RETRY_AFTER, RETRY_SECONDS),
            Code::UnsupportedEncoding => {
                response.headers_mut().insert(ACCEPT_ENCODING, HeaderValue::from_static("identity"))
            }
            _ => None,
        };
        let detail = (status == StatusCode::BAD_REQUEST && self.field.is_none()).then_some(self.detail);
        response.extensions_mut().insert(ProblemCause { code: self.code, field: self.field, detail });
        response
    }
}
