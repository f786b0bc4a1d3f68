//! A parameter's JSON value, as the text that a query string would hold for it.

use serde_json::value::RawValue;

use super::{
    json::{self, JsonValue, MOST_VALUES},
    param::{Param, ParamType},
};
use crate::domain::{Blocked, Refusal, quote};

impl Param {
    /// The text that a query would hold for this `json`. Refuses a value of the wrong type.
    pub fn text_of_json(&self, json: &str) -> Result<String, Refusal> {
        text(self, serde_json::from_str(json).map_err(|_| self.invalid(&quote(json), "is not JSON"))?)
    }
}

/// The text of `raw`, as a value of `param`.
pub(super) fn text(param: &Param, raw: &RawValue) -> Result<String, Refusal> {
    match (raw.get().as_bytes().first(), param.kind) {
        (Some(b'['), ParamType::List | ParamType::Mapping) => join(param, raw, ",", scalar),
        (Some(b'['), ParamType::Rows) => join(param, raw, "/", row),
        (Some(b'['), ParamType::Square) => square(param, raw),
        (Some(b'['), ParamType::Squares) => squares(param, raw),
        (Some(b'{'), ParamType::Mapping) => mapping(param, raw),
        _ => scalar(param, raw),
    }
}

/// The items of `list`, each as `read` writes it, and with `end` after it.
fn join(
    param: &Param,
    list: &RawValue,
    end: &str,
    read: fn(&Param, &RawValue) -> Result<String, Refusal>,
) -> Result<String, Refusal> {
    let items = json::items(list.get(), MOST_VALUES)?.ok_or_else(|| param.too_many())?;
    items.into_iter().map(|item| Ok(read(param, item)? + end)).collect()
}

/// `[4, 3]` as `4:3`. An empty list is an absent value.
fn square(param: &Param, list: &RawValue) -> Result<String, Refusal> {
    match json::items(list.get(), 2)?.as_deref() {
        Some([]) => Ok(String::new()),
        Some([row, column]) => Ok(format!("{}:{}", scalar(param, row)?, scalar(param, column)?)),
        _ => Err(param.invalid(&quote(list.get()), "is not a row and a column")),
    }
}

/// `[[4, 3], "b2"]` as `4:3;b2`. A list of numbers keeps its commas, so `[4, 3]` is one square.
fn squares(param: &Param, list: &RawValue) -> Result<String, Refusal> {
    let items = json::items(list.get(), Blocked::MOST_LISTED)?.ok_or_else(Blocked::too_many)?;
    let are_numbers = items.iter().all(|item| matches!(JsonValue::of(item), Ok(JsonValue::Number)));
    let read =
        |item: &RawValue| if item.get().starts_with('[') { square(param, item) } else { scalar(param, item) };
    let texts: Vec<String> = items.into_iter().map(read).collect::<Result<_, _>>()?;
    Ok(texts.join(if are_numbers { "," } else { ";" }))
}

/// A row of a layout, which is text or a list of its keys and holes.
fn row(param: &Param, raw: &RawValue) -> Result<String, Refusal> {
    let key_or_hole = |param: &Param, raw: &RawValue| {
        let is_negative_one = raw.get().strip_prefix('-').and_then(plain_digits) == Some("1");
        if is_negative_one || matches!(&*scalar(param, raw)?, "" | " " | "-1") {
            return Ok(".".to_owned());
        }
        key(param, raw)
    };
    if raw.get().starts_with('[') { join(param, raw, "", key_or_hole) } else { scalar(param, raw) }
}

/// `{"a": ["b", "c"], "b": "a"}` as `a:bc,b:a`.
fn mapping(param: &Param, object: &RawValue) -> Result<String, Refusal> {
    let entry = |(from, to): (String, &RawValue)| {
        let to = match JsonValue::of(to)? {
            JsonValue::List => join(param, to, "", key)?,
            JsonValue::Number => key(param, to)?,
            _ => scalar(param, to)?,
        };
        let to: String = to.split(',').map(str::trim).collect();
        Ok(format!("{}:{to},", one_character(param, from.trim())?))
    };
    json::members(object.get())?.into_iter().map(entry).collect()
}

fn key(param: &Param, raw: &RawValue) -> Result<String, Refusal> {
    one_character(param, scalar(param, raw)?.trim())
}

/// Keys are joined into text, where `10` would be read as two keys, and a `/` or a comma as a separator.
fn one_character(param: &Param, text: &str) -> Result<String, Refusal> {
    if text.chars().count() == 1 && !text.contains(['/', ',', ':']) {
        return Ok(text.to_owned());
    }
    let detail =
        format!("`{}` has the key {}. Send each key as one digit or letter.", param.name, quote(text));
    Err(Refusal::invalid(param.name, detail))
}

fn scalar(param: &Param, raw: &RawValue) -> Result<String, Refusal> {
    let text = raw.get();
    match (JsonValue::of(raw)?, param.kind) {
        (JsonValue::Null, _) => Ok(String::new()),
        (JsonValue::Text(text), _) => Ok(text),
        (JsonValue::Boolean, ParamType::Boolean)
        | (
            JsonValue::Number,
            ParamType::Integer { .. } | ParamType::Natural | ParamType::Square | ParamType::Squares,
        ) => Ok(text.to_owned()),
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
