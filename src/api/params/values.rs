//! The values that a caller sent, and the accessors that read them as typed values.

use std::str::FromStr;

use super::{
    format::{FORMAT, Format},
    names::normalize_name,
    param::Param,
};
use crate::domain::{Code, Refusal, big::Natural, integer, quote};

/// The values that a caller sent, under their full names. Unknown names have been refused, and
/// empty values dropped.
///
/// Each accessor refuses a value that it cannot read, and a parameter that was sent twice with
/// different meanings. A parameter that the route does not take is simply absent, so routes can
/// share their parsing.
#[derive(Clone, Debug)]
pub struct Params {
    pub(super) declared: &'static [Param],
    /// The paths of the routes that take a normalized name.
    pub(super) routes_taking: fn(&str) -> Vec<&'static str>,
    pub(super) values: Vec<(&'static str, String)>,
}

impl Params {
    /// The parameters that the route takes.
    pub fn declared(&self) -> &'static [Param] {
        self.declared
    }

    /// Whether `param` was sent.
    pub fn has(&self, param: &Param) -> bool {
        self.texts(param).next().is_some()
    }

    /// The value that `read` parses from `param`, if it was sent. The text has been trimmed, unless
    /// its type is [`Rows`](super::ParamType::Rows).
    ///
    /// Refuses what `read` refuses, and repeats that have different values.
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
    /// Refuses a value that is invalid, or that is missing and has no default.
    pub fn integer(&self, param: &Param) -> Result<u64, Refusal> {
        match self.optional_integer(param)? {
            Some(value) => Ok(value),
            None => param.default.and_then(integer::parse_u64).ok_or_else(|| param.missing()),
        }
    }

    /// An integer in its range, if it was sent.
    pub fn optional_integer(&self, param: &Param) -> Result<Option<u64>, Refusal> {
        self.one(param, |text| param.parse_integer(text))
    }

    /// An integer of any size, if it was sent.
    pub fn natural(&self, param: &Param) -> Result<Option<Natural>, Refusal> {
        self.one(param, |text| integer::parse(text).map_err(|fault| param.invalid(&quote(text), fault)))
    }

    /// A boolean, which is false unless it was sent.
    pub fn boolean(&self, param: &Param) -> Result<bool, Refusal> {
        let value = self.one(param, |text| match &*normalize_name(text) {
            "true" | "1" | "yes" | "on" => Ok(true),
            "false" | "0" | "no" | "off" => Ok(false),
            _ => Err(param.invalid(&quote(text), "is not a boolean")),
        })?;
        Ok(value.unwrap_or(false))
    }

    /// A keyword, parsed from snake case. Its default, such as `auto`, need not be a `T`: that
    /// word gives `None`, as absence does.
    ///
    /// Refuses a value that is none of the parameter's words.
    pub fn keyword<T: FromStr + PartialEq>(&self, param: &Param) -> Result<Option<T>, Refusal> {
        let value = self.one(param, |text| match &*normalize_name(text) {
            word if param.default == Some(word) => Ok(None),
            word => word.parse().map(Some).map_err(|_| param.invalid(&quote(text), "is not known here")),
        })?;
        Ok(value.flatten())
    }

    /// The format that was asked for, if any.
    pub fn format(&self) -> Result<Option<Format>, Refusal> {
        Ok(self.keyword(&FORMAT)?.or(self.has(&FORMAT).then(Format::default)))
    }

    /// The items of a list, however many times it was sent. Each is trimmed, and none is empty.
    pub fn list(&self, param: &Param) -> impl Iterator<Item = &str> {
        self.texts(param)
    }

    fn texts(&self, param: &Param) -> impl Iterator<Item = &str> {
        self.values.iter().filter(|(name, _)| *name == param.name).map(|(_, text)| text.as_str())
    }
}
