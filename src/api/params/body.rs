//! A request's body, recognised by its content.
//!
//! Its `Content-Type` cannot be trusted: `curl -d` calls everything a form, and PowerShell and Notepad save
//! UTF-16 without saying so.

use std::borrow::Cow;

use crate::domain::{Code, Refusal, quote};

/// The text of a body.
pub enum Body<'a> {
    /// Text that starts with `{` or `[`.
    Json(Cow<'a, str>),
    /// Text that is empty, or that starts as `name=value` does.
    Form(Cow<'a, str>),
}

impl<'a> Body<'a> {
    /// Decodes UTF-8, UTF-16 or UTF-32, with or without a byte order mark.
    ///
    /// Refuses bytes that are not text, and text that is neither JSON nor a form.
    pub fn decode(bytes: &'a [u8]) -> Result<Self, Refusal> {
        let refuse = |fault: &str| {
            let detail =
                format!(r#"The body {fault}. Send a JSON object such as {{"n": 8}}, or a form such as n=8."#);
            Refusal::new(Code::InvalidBody, detail)
        };
        let text = match unicode(bytes).ok_or_else(|| refuse("is not UTF-8 text"))? {
            Cow::Borrowed(text) => Cow::Borrowed(strip(text)),
            Cow::Owned(text) => Cow::Owned(strip(&text).to_owned()),
        };
        match text.chars().next() {
            Some('{' | '[') => Ok(Self::Json(text)),
            _ if matches!(text.trim_end(), "null" | "true" | "false") => {
                Err(refuse("is JSON, but not an object"))
            }
            None | Some('a'..='z' | 'A'..='Z' | '%' | '+' | '&' | '_') => Ok(Self::Form(text)),
            Some('-') => Err(refuse("looks like a multipart form, which is not read here")),
            Some(_) => Err(refuse(&format!("is {}, which is neither JSON nor a form", quote(&text)))),
        }
    }
}

fn strip(text: &str) -> &str {
    text.trim_start_matches(|c: char| c == '\u{feff}' || c.is_whitespace())
}

/// Both JSON and forms start with an ASCII character. So where there is no byte order mark, the
/// positions of the zero bytes give the encoding (RFC 4627, section 3).
fn unicode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    match bytes {
        [0xff, 0xfe, 0, 0, ..] | [_, 0, 0, 0, ..] => utf32(bytes, u32::from_le_bytes).map(Cow::Owned),
        [0, 0, _, _, ..] => utf32(bytes, u32::from_be_bytes).map(Cow::Owned),
        [0xff, 0xfe, ..] | [_, 0, ..] => utf16(bytes, u16::from_le_bytes).map(Cow::Owned),
        [0xfe, 0xff, ..] | [0, _, ..] => utf16(bytes, u16::from_be_bytes).map(Cow::Owned),
        _ => str::from_utf8(bytes).ok().map(Cow::Borrowed),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (units, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok).collect()
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Option<String> {
    let (units, []) = bytes.as_chunks() else { return None };
    units.iter().copied().map(unit).map(char::from_u32).collect()
}
