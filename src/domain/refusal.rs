//! Why a request gets no answer.

use serde::Serialize;

/// The kind of a refusal. Programs rely on these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, strum::IntoStaticStr, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Code {
    /// A required parameter is absent.
    MissingParameter,
    /// The question takes no parameter of that name.
    UnknownParameter,
    /// A value cannot be read, or is out of its range.
    InvalidParameter,
    /// Two parameters disagree.
    ConflictingParameters,
    /// The body is neither a JSON object nor a form.
    InvalidBody,
    /// There is no such route.
    NotFound,
    /// The route does not take this HTTP method.
    MethodNotAllowed,
    /// The body came too slowly.
    RequestTimeout,
    /// The body or the URL is too long.
    TooLarge,
    /// The body is compressed.
    UnsupportedEncoding,
    /// The question is valid, but this method or route cannot answer it.
    Unsupported,
    /// The estimated time, memory or size of the answer is over its limit.
    TooCostly,
    /// The queue is full.
    Overloaded,
    /// The work was admitted, but ran out of time.
    DeadlineExceeded,
    /// The service is shutting down.
    Draining,
    /// A bug.
    Internal,
}

/// A refusal that its reader can act on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}")]
pub struct Refusal {
    /// Its kind.
    pub code: Code,
    /// The parameter at fault, by its full name, if there is just one.
    pub field: Option<&'static str>,
    /// What was wrong, the limit, and what to send instead.
    pub detail: String,
    /// The canonical query of a like question, on the same route, that would be answered.
    pub would_fit: Option<String>,
}

impl Refusal {
    /// A refusal that blames no one parameter.
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self { code, field: None, detail: detail.into(), would_fit: None }
    }

    /// The value of `field` cannot be read, or is out of its range.
    pub fn invalid(field: &'static str, detail: impl Into<String>) -> Self {
        Self::new(Code::InvalidParameter, detail).on(field)
    }

    /// The value of `field` is valid, but cannot be served here.
    pub fn unsupported(field: &'static str, detail: impl Into<String>) -> Self {
        Self::new(Code::Unsupported, detail).on(field)
    }

    /// Blames `field`.
    pub fn on(self, field: &'static str) -> Self {
        Self { field: Some(field), ..self }
    }
}

/// A caller's text, in backticks and cut short, to be repeated in a refusal.
pub fn quote(input: &str) -> String {
    // A conflict quotes two values, and one refusal may quote 100 characters in all.
    const LONGEST: usize = 48;
    match input.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("`{}…`", &input[..cut]),
        None => format!("`{input}`"),
    }
}
