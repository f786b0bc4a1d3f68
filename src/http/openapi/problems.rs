//! Describes the error responses in the spec.

use strum::VariantArray;
use utoipa::{
    PartialSchema,
    openapi::{Components, HeaderBuilder, Object, Ref, ResponseBuilder, Type, path::OperationBuilder},
};

use super::components::content;
use crate::{
    api::params::{Param, ParamType},
    domain::{Code, Refusal},
    engine,
    http::problem::{self, Problem},
};

/// Each status that an operation can fail with, and its name among the components. A 404 or a 405
/// belongs to no operation.
const STATUSES: [(u16, &str); 9] = [
    (400, "BadRequest"),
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
        let example = example(status).and_then(|refusal| serde_json::to_value(Problem::from(refusal)).ok());
        let mut response = ResponseBuilder::new()
            .description(codes(status))
            .content(problem::MEDIA_TYPE, content("Problem", example));
        if status == 429 {
            let header = HeaderBuilder::new().schema(Some(Object::with_type(Type::Integer)));
            response = response.header("Retry-After", header.description(Some("Seconds to wait.")).build());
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

fn example(status: u16) -> Option<Refusal> {
    match status {
        400 => Some(Param::new("n", ParamType::Integer { min: 1, max: 1000 }, "").missing()),
        500 => Some(engine::bug()),
        _ => None,
    }
}
