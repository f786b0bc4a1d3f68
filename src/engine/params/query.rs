//! Canonical query strings.

use std::fmt::{Display, Write};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::Param;

/// The marks that are left alone mean nothing special to a URL, a form or a shell.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b',').remove(b':').remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// A query string under construction, which leaves out every default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query(String);

impl Query {
    /// Adds `param`, unless `value` is its default.
    #[must_use]
    pub fn with(mut self, param: &Param, value: impl Display) -> Self {
        let value = value.to_string();
        if param.default != Some(&value) {
            let separator = if self.0.is_empty() { "" } else { "&" };
            // Writing to a `String` cannot fail.
            let _ = write!(self.0, "{separator}{}={}", param.name, utf8_percent_encode(&value, ESCAPED));
        }
        self
    }

    /// Adds `param` if there is a value, and it is not the default.
    #[must_use]
    pub fn with_some(self, param: &Param, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.with(param, value),
            None => self,
        }
    }

    /// Adds a boolean if it is true.
    #[must_use]
    pub fn with_flag(self, param: &Param, value: bool) -> Self {
        self.with_some(param, value.then_some(true))
    }

    /// The query string, with no `?`.
    #[must_use]
    pub fn as_str(&self) -> &str {
        &self.0
    }
}
