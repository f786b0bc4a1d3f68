//! Describes the error responses in the spec.

use std::time::Duration;

use axum::http::StatusCode;
use strum::VariantArray;
use utoipa::{
    PartialSchema,
    openapi::{
        Components, Header, HeaderBuilder, Object, Ref, ResponseBuilder, Type, path::OperationBuilder,
    },
};

use super::components::content;
use crate::{
    api::params::{Param, ParamType},
    domain::{Code, Refusal},
    engine::{self, Limits},
    http::problem::{self, Problem},
};

/// Each status that an operation can fail with, and its name among the components. A 405 belongs to no
/// operation.
const STATUSES: [(u16, &str); 10] = [
    (400, "BadRequest"),
    (404, "NoSuchRoute"),
    (408, "RequestTimeout"),
    (413, "BodyTooLarge"),
    (414, "UrlTooLong"),
    (415, "CompressedBody"),
    (422, "Unanswerable"),
    (429, "Overloaded"),
    (500, "Internal"),
    (503, "Unavailable"),
];

/// Lets `operation` fail with these `statuses`.
pub fn respond(operation: OperationBuilder, statuses: &[u16]) -> OperationBuilder {
    let possible = STATUSES.into_iter().filter(|(status, _)| statuses.contains(status));
    possible.fold(operation, |operation, (status, name)| {
        operation.response(status.to_string(), Ref::from_response_name(name))
    })
}

pub fn describe(components: &mut Components) {
    components.schemas.insert("Problem".to_owned(), Problem::schema());
    for (status, name) in STATUSES {
        let problem =
            Problem::from(example(status)).with_status(StatusCode::from_u16(status).unwrap_or_default());
        let example = serde_json::to_value(problem).ok();
        let mut response = ResponseBuilder::new()
            .description(codes(status))
            .content(problem::MEDIA_TYPE, content("Problem", example));
        if status == 429 {
            response = response.header("Retry-After", retry_after("Seconds to wait."));
        }
        components.responses.insert(name.to_owned(), response.build().into());
    }
}

/// The codes that come with `status`, as a Markdown list.
fn codes(status: u16) -> String {
    // A URL that is too long (414) has the same code as a body that is too large (413).
    let status = if status == 414 { 413 } else { status };
    let lines = Code::VARIANTS.iter().filter_map(|&code| {
        let (its_status, title) = problem::describe(code);
        (its_status == status).then(|| format!("- `{}`: {title}.", <&str>::from(code)))
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// A typical refusal for `status`. Without one, a viewer makes up an example whose status is always 400.
fn example(status: u16) -> Refusal {
    let limits = Limits { deadline: Duration::from_secs(10), solve_bytes: 0 };
    match status {
        400 => Param::new("n", ParamType::Integer { min: 1, max: 1000 }, "").missing(),
        404 => Refusal::new(Code::NotFound, "`/nope` is no route here. `GET /` lists the routes."),
        408 => Refusal::new(Code::RequestTimeout, "The body did not arrive in time."),
        413 => Refusal::new(Code::TooLarge, "The body is over 1 MiB."),
        414 => Refusal::new(Code::TooLarge, "The URL has 20000 bytes, and the limit is 16384."),
        415 => Refusal::new(Code::UnsupportedEncoding, "The body is compressed."),
        422 => Refusal::new(Code::TooCostly, "This could take 42.0 seconds, and the deadline is 10s."),
        429 => Refusal::new(Code::Overloaded, "The queue of solves is full. Try again shortly."),
        503 => limits.out_of_time(),
        _ => engine::bug(),
    }
}

pub fn retry_after(description: &str) -> Header {
    HeaderBuilder::new().schema(Some(Object::with_type(Type::Integer))).description(Some(description)).build()
}
