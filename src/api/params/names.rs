//! Matching the names and keywords that callers send against the known ones.

use std::borrow::Cow;

use crate::domain::{Code, Refusal, quote};

/// A name or keyword in its canonical spelling: trimmed, in lower case, and with `_` for `-`.
#[must_use]
pub fn fold(word: &str) -> Cow<'_, str> {
    let word = word.trim();
    if word.bytes().any(|byte| byte == b'-' || byte.is_ascii_uppercase()) {
        word.to_ascii_lowercase().replace('-', "_").into()
    } else {
        word.into()
    }
}

/// Refuses `name`, which is none of the `known` ones, and suggests the one that was `likely` meant.
pub fn unknown<'a>(name: &str, likely: Option<&str>, known: impl Iterator<Item = &'a str>) -> Refusal {
    let suggestion = likely.map(|name| format!(" Did you mean `{name}`?"));
    let detail = format!(
        "{} is not a parameter here.{} The names are: {}.",
        quote(name),
        suggestion.unwrap_or_default(),
        known.collect::<Vec<_>>().join(", "),
    );
    Refusal::new(Code::UnknownParameter, detail)
}

/// The first of the `known` words that is most like `word`, by Damerau–Levenshtein distance.
pub fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    // The comparison takes quadratic time, so the word is cut. No known word is this long.
    let word: String = word.chars().take(32).collect();
    let distance = |known: &str| 1.0 - strsim::normalized_damerau_levenshtein(&word, known);
    known.map(|known| (distance(known), known)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, known)| known)
}
