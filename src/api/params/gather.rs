//! Filling [`Params`] from what a caller sent.

use serde_json::value::RawValue;

use super::{
    body::Body,
    json::{self, JsonValue, MOST_VALUES},
    names::{fold, nearest, unknown},
    param::{Param, ParamType},
    values::Params,
};
use crate::domain::{Refusal, quote};

impl Params {
    /// An empty set of values, for a route that takes the `declared` parameters.
    #[must_use]
    pub fn new(declared: &'static [Param]) -> Self {
        Self { declared, values: Vec::new() }
    }

    /// Adds the pairs of a query string or a form.
    ///
    /// # Errors
    /// Refuses an unknown name.
    pub fn add_query(&mut self, query: &str) -> Result<(), Refusal> {
        for pair in query.split('&').filter(|pair| !pair.trim().is_empty()) {
            for (name, value) in form_urlencoded::parse(pair.as_bytes()) {
                let param = self.find(&name)?;
                let named_alone = param.kind == ParamType::Boolean && !pair.contains('=');
                self.add(param, if named_alone { "true" } else { &value })?;
            }
        }
        Ok(())
    }

    /// Adds the members of a JSON object, or the pairs of a form.
    ///
    /// # Errors
    /// Refuses a body that is neither, an unknown name, and a value of the wrong JSON type.
    pub fn add_body(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        match Body::decode(bytes)? {
            Body::Json(text) => self.add_json(&text),
            Body::Form(text) => self.add_query(text.trim_end_matches(['\r', '\n'])),
        }
    }

    /// Adds the members of a JSON object.
    ///
    /// # Errors
    /// Refuses any other JSON, an unknown name, and a value of the wrong type.
    pub fn add_json(&mut self, text: &str) -> Result<(), Refusal> {
        // All the names are checked first, so that an unknown name is reported before a bad value.
        let members = json::members(text)?.into_iter().map(|(name, value)| Ok((self.find(&name)?, value)));
        let members: Vec<_> = members.collect::<Result<_, Refusal>>()?;
        members.into_iter().try_for_each(|(param, value)| self.add_json_value(param, value))
    }

    /// Adds one value, unless it is empty.
    ///
    /// # Errors
    /// Refuses more values than any question needs.
    pub fn add(&mut self, param: &Param, text: &str) -> Result<(), Refusal> {
        match param.kind {
            ParamType::Rows => self.push(param, text),
            ParamType::List => text.split(',').try_for_each(|item| self.push(param, item.trim())),
            _ => self.push(param, text.trim()),
        }
    }

    /// Forgets every value of `param`.
    pub fn remove(&mut self, param: &Param) {
        self.values.retain(|(name, _)| *name != param.name);
    }

    fn push(&mut self, param: &Param, text: &str) -> Result<(), Refusal> {
        if self.values.len() == MOST_VALUES {
            return Err(too_many(param));
        }
        if !text.is_empty() {
            self.values.push((param.name, text.to_owned()));
        }
        Ok(())
    }

    fn add_json_value(&mut self, param: &Param, raw: &RawValue) -> Result<(), Refusal> {
        let end = match (raw.get().starts_with('['), param.kind) {
            (true, ParamType::List) => ",",
            (true, ParamType::Rows) => "/",
            _ => return self.add(param, &scalar(param, raw)?),
        };
        let items = json::items(raw.get(), MOST_VALUES)?.ok_or_else(|| too_many(param))?;
        let text: Result<String, Refusal> =
            items.into_iter().map(|item| Ok(scalar(param, item)? + end)).collect();
        self.add(param, &text?)
    }

    fn find(&self, name: &str) -> Result<&'static Param, Refusal> {
        let folded = fold(name);
        let named = |name: &str| self.declared.iter().find(|param| param.names().any(|known| known == name));
        named(&folded).ok_or_else(|| {
            let likely = nearest(&folded, self.declared.iter().flat_map(Param::names)).and_then(named);
            unknown(name, likely.map(|param| param.name), self.declared.iter().map(|param| param.name))
        })
    }
}

/// A JSON value as the text that a query would hold.
fn scalar(param: &Param, raw: &RawValue) -> Result<String, Refusal> {
    let text = raw.get();
    match (JsonValue::of(raw)?, param.kind) {
        (JsonValue::Null, _) => Ok(String::new()),
        (JsonValue::Text(text), _) => Ok(text),
        (JsonValue::Boolean, ParamType::Boolean)
        | (JsonValue::Number, ParamType::Integer { .. } | ParamType::Natural) => Ok(text.to_owned()),
        // Programs that hold every number as a float write the key 6 as `6.0`.
        (JsonValue::Number, _) if let Some(digits) = plain_digits(text) => Ok(digits.to_owned()),
        _ => Err(param.invalid(&quote(text), "is the wrong type of JSON value")),
    }
}

/// The digits of a whole number. One with an exponent is left out, since a few bytes such as `1e1999`
/// would become thousands of digits.
fn plain_digits(number: &str) -> Option<&str> {
    let (digits, fraction) = number.split_once('.').unwrap_or((number, ""));
    (digits.bytes().all(|byte| byte.is_ascii_digit()) && fraction.bytes().all(|byte| byte == b'0'))
        .then_some(digits)
}

fn too_many(param: &Param) -> Refusal {
    let detail = format!("`{}` takes the question past {MOST_VALUES} values. Send fewer.", param.name);
    Refusal::invalid(param.name, detail)
}
