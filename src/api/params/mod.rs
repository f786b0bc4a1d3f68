//! A question's parameters: declared as [`Param`]s, gathered into [`Params`] from a query, a form,
//! JSON or a command line, and written back as a canonical [`Query`].

pub mod body;
mod gather;
pub mod json;
mod param;
mod query;
#[cfg(test)]
mod tests;

use std::{borrow::Cow, str::FromStr};

pub use gather::{nearest, unknown};
pub use param::{Param, ParamType};
pub use query::Query;

use crate::domain::{Code, Refusal, big::Natural, integer, quote};

/// The most values that one question may carry, so that reading it stays cheap.
const MOST_VALUES: usize = 1000;

/// The values that a caller sent, under their full names. Unknown names have been refused, and
/// empty values dropped.
///
/// Each accessor refuses a value that it cannot read, and repeats that do not mean the same. A
/// parameter that the route does not take is simply absent, so routes can share their parsing.
#[derive(Clone, Debug)]
pub struct Params {
    declared: &'static [Param],
    values: Vec<(&'static str, String)>,
}

impl Params {
    /// Whether `param` was sent.
    #[must_use]
    pub fn has(&self, param: &Param) -> bool {
        self.texts(param).next().is_some()
    }

    /// What `read` makes of `param`, if it was sent. The text is trimmed, but for [`ParamType::Rows`].
    ///
    /// # Errors
    /// The refusal of `read`, or a conflict between repeats.
    pub fn one<T: PartialEq>(
        &self,
        param: &Param,
        read: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        let mut texts = self.texts(param);
        let Some(first) = texts.next() else { return Ok(None) };
        let value = read(first)?;
        for other in texts {
            if read(other)? != value {
                let (name, first, other) = (param.name, quote(first), quote(other));
                let detail = format!("`{name}` is given as both {first} and {other}. Send it once.");
                return Err(Refusal::new(Code::ConflictingParameters, detail).on(name));
            }
        }
        Ok(Some(value))
    }

    /// An integer in its range, or else its default.
    ///
    /// # Errors
    /// If it is invalid, or is missing and has no default.
    pub fn integer(&self, param: &Param) -> Result<u64, Refusal> {
        match self.optional_integer(param)? {
            Some(value) => Ok(value),
            None => param.default.and_then(integer::parse_u64).ok_or_else(|| param.missing()),
        }
    }

    /// An integer in its range, if it was sent.
    ///
    /// # Errors
    /// If it is invalid.
    pub fn optional_integer(&self, param: &Param) -> Result<Option<u64>, Refusal> {
        self.one(param, |text| {
            let value = integer::parse_small(text).and_then(|value| match param.kind {
                ParamType::Integer { min, max } if value < min || value > max => {
                    Err(integer::Fault::OutOfRange)
                }
                _ => Ok(value),
            });
            value.map_err(|fault| param.invalid(&quote(text), fault))
        })
    }

    /// An integer of any size, if it was sent.
    ///
    /// # Errors
    /// If it is invalid.
    pub fn natural(&self, param: &Param) -> Result<Option<Natural>, Refusal> {
        self.one(param, |text| integer::parse(text).map_err(|fault| param.invalid(&quote(text), fault)))
    }

    /// A boolean, which is false unless it was sent.
    ///
    /// # Errors
    /// If it is invalid.
    pub fn boolean(&self, param: &Param) -> Result<bool, Refusal> {
        let value = self.one(param, |text| match &*fold(text) {
            "true" | "1" | "yes" | "on" => Ok(true),
            "false" | "0" | "no" | "off" => Ok(false),
            _ => Err(param.invalid(&quote(text), "is not a boolean")),
        })?;
        Ok(value.unwrap_or(false))
    }

    /// A keyword, parsed from snake case. Its default, such as `auto`, need not be a `T`: that
    /// word gives `None`, as absence does.
    ///
    /// # Errors
    /// If it is none of the parameter's words.
    pub fn keyword<T: FromStr + PartialEq>(&self, param: &Param) -> Result<Option<T>, Refusal> {
        let value = self.one(param, |text| match &*fold(text) {
            word if param.default == Some(word) => Ok(None),
            word => word.parse().map(Some).map_err(|_| param.invalid(&quote(text), "is not known here")),
        })?;
        Ok(value.flatten())
    }

    /// The items of a list, trimmed and not empty, from all its repeats.
    pub fn list(&self, param: &Param) -> impl Iterator<Item = &str> {
        self.texts(param)
    }

    fn texts(&self, param: &Param) -> impl Iterator<Item = &str> {
        self.values.iter().filter(|(name, _)| *name == param.name).map(|(_, text)| text.as_str())
    }
}

/// A name or keyword in its canonical spelling.
#[must_use]
pub fn fold(word: &str) -> Cow<'_, str> {
    let word = word.trim();
    if word.bytes().any(|byte| byte == b'-' || byte.is_ascii_uppercase()) {
        word.to_ascii_lowercase().replace('-', "_").into()
    } else {
        word.into()
    }
}
