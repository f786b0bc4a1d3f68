//! Canonical query strings.

use std::{
    borrow::Cow,
    fmt::{Display, Write},
};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::param::Param;

/// The characters to escape: all but those that mean nothing special to a URL, a form or a shell.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b',').remove(b':').remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// A query string under construction, which leaves out every default.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query(String);

impl Default for Query {
    fn default() -> Self {
        // Most queries fit in this many bytes, and so are allocated once.
        Self(String::with_capacity(64))
    }
}

impl Query {
    /// Adds `param`, unless `value` is its default.
    pub fn with(mut self, param: &Param, value: impl Display) -> Self {
        let name_at = self.0.len();
        self.0.extend([if name_at == 0 { "" } else { "&" }, param.name, "="]);
        let value_at = self.0.len();
        // Writing to a `String` cannot fail.
        write!(self.0, "{value}").ok();
        let value = &self.0[value_at..];
        if param.default == Some(value) {
            self.0.truncate(name_at);
        } else if let Cow::Owned(escaped) = utf8_percent_encode(value, ESCAPED).into() {
            self.0.replace_range(value_at.., &escaped);
        }
        self
    }

    /// Adds `param` if there is a value, and it is not the default.
    pub fn with_some(self, param: &Param, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.with(param, value),
            None => self,
        }
    }

    /// Adds a boolean if it is true.
    pub fn with_flag(self, param: &Param, value: bool) -> Self {
        self.with_some(param, value.then_some(true))
    }

    /// The query string, with no `?`.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}
