//! JSON, read one level at a time.
//!
//! `serde_json::Value` would round numbers through a double and keep only the last of two equal
//! names. Here a number stays text, and every member is seen.

use std::fmt;

use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::domain::{Code, Refusal};

/// The most values that one question may carry, in JSON or otherwise, so that reading it stays cheap.
pub(super) const MOST_VALUES: usize = 1000;

/// The type of a JSON value. Only a string is decoded; the others are read from their raw text.
pub enum JsonValue {
    /// `null`.
    Null,
    /// `true` or `false`.
    Boolean,
    /// A number, whose raw text has all its digits.
    Number,
    /// A string.
    Text(String),
    /// A list, which [`items`] reads.
    List,
    /// An object, which [`members`] reads.
    Object,
}

impl JsonValue {
    /// Finds the type of `raw`.
    ///
    /// Refuses a string that is not Unicode.
    pub fn of(raw: &RawValue) -> Result<Self, Refusal> {
        let text = raw.get();
        Ok(match text.bytes().next() {
            Some(b'n') => Self::Null,
            Some(b't' | b'f') => Self::Boolean,
            Some(b'[') => Self::List,
            Some(b'{') => Self::Object,
            Some(b'"') => Self::Text(serde_json::from_str(text).map_err(|e| unreadable(&e))?),
            _ => Self::Number,
        })
    }
}

/// The members of an object, in order.
///
/// Refuses text that is not one JSON object.
pub fn members(text: &str) -> Result<Vec<(String, &RawValue)>, Refusal> {
    // serde's own message for a wrong type would quote all of the input.
    if !text.trim_start().starts_with('{') {
        let detail = r#"This JSON is not an object. Send names with their values, such as {"n": 8}."#;
        return Err(Refusal::new(Code::InvalidBody, detail));
    }
    let mut json = serde_json::Deserializer::from_str(text);
    json.deserialize_map(ObjectVisitor)
        .and_then(|members| json.end().map(|()| members))
        .map_err(|e| unreadable(&e))
}

/// The items of a [`JsonValue::List`], unless there are more than `most`.
///
/// Refuses text that is not one JSON list.
pub fn items(text: &str, most: usize) -> Result<Option<Vec<&RawValue>>, Refusal> {
    let mut json = serde_json::Deserializer::from_str(text);
    json.deserialize_seq(ListVisitor { most })
        .and_then(|items| json.end().map(|()| items))
        .map_err(|e| unreadable(&e))
}

fn unreadable(error: &serde_json::Error) -> Refusal {
    let detail = format!(
        "The JSON cannot be read: {error}. Send one object, with straight double quotes, and no comments \
         or trailing commas."
    );
    Refusal::new(Code::InvalidBody, detail)
}

struct ObjectVisitor;

impl<'de> Visitor<'de> for ObjectVisitor {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some(member) = map.next_entry()? {
            if members.len() == MOST_VALUES {
                return Err(de::Error::custom(format_args!("an object has over {MOST_VALUES} members")));
            }
            members.push(member);
        }
        Ok(members)
    }
}

struct ListVisitor {
    most: usize,
}

impl<'de> Visitor<'de> for ListVisitor {
    type Value = Option<Vec<&'de RawValue>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            if items.len() == self.most {
                return IgnoredAny.visit_seq(list).map(|_| None);
            }
            items.push(item);
        }
        Ok(Some(items))
    }
}
