//! Matching the names that callers send against the known ones, and guessing what an unknown one meant.
//!
//! A wrong hint is worse than none, and in a table a hint gets the column refused. So a name is
//! suggested only for a close misspelling, or for a word that people are known to use for it.

use std::borrow::Cow;

use super::param::Param;
use crate::domain::{Code, Refusal, quote};

/// Words that people use for a parameter, each with that parameter. They are suggested and not accepted,
/// because the guess may be wrong: `x` is a row in some puzzles, and a column in others.
const SYNONYMS: [(&str, &[&str]); 8] = [
    ("row", &["x", "startrow", "start_row"]),
    ("column", &["y", "startcolumn", "start_column"]),
    ("height", &["m", "rows"]),
    ("width", &["columns", "cols"]),
    ("k", &["maxmove", "max_move"]),
    ("target", &["end"]),
    ("end", &["target"]),
    ("hops", &["moves", "steps"]),
];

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

/// Refuses `name`, which is none of the `known` ones. It says which one was `likely` meant, if any, and
/// which `other_routes` take the name.
pub fn unknown<'a>(
    name: &str,
    likely: Option<&str>,
    other_routes: &[&str],
    known: impl Iterator<Item = &'a str>,
) -> Refusal {
    let suggestion = likely.map(|name| format!(" Did you mean `{name}`?"));
    let owners = (!other_routes.is_empty()).then(|| format!(" It belongs to {}.", other_routes.join(", ")));
    let detail = format!(
        "{} is not a parameter here.{}{} The names are: {}.",
        quote(name),
        owners.unwrap_or_default(),
        suggestion.unwrap_or_default(),
        known.collect::<Vec<_>>().join(", "),
    );
    Refusal::new(Code::UnknownParameter, detail)
}

/// The `declared` parameter for which people use the folded `word`.
pub(super) fn synonym_of(word: &str, declared: &[Param]) -> Option<&'static str> {
    let (name, _) = SYNONYMS.into_iter().find(|(_, words)| words.contains(&word))?;
    declared.iter().any(|param| param.name == name).then_some(name)
}

/// The one of the `known` words that the folded `word` misspells, if any. The nearest is chosen.
pub fn misspelling_of<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    // `start[]`, `piece (name)` and `"n"` are a name with something around it.
    let bare = word.split(['(', '[']).next().unwrap_or(word).trim_matches(|c: char| !c.is_alphanumeric());
    let distance = |known| if bare == known { Some(0) } else { typing_errors(word, known) };
    known
        .filter_map(|known| Some((distance(known)?, known)))
        .min_by_key(|&(errors, _)| errors)
        .map(|(_, known)| known)
}

/// The letters that were added, dropped, changed or swapped to turn `known` into `word`, if they are few.
///
/// Short words are near each other by chance, as `text` is to `next`. So the shorter the words, the fewer
/// errors are allowed, and the first letter may be wrong only as the one error in a longer word.
fn typing_errors(word: &str, known: &str) -> Option<usize> {
    let same_start = word.bytes().next() == known.bytes().next();
    let allowed = match (word.len().min(known.len()), same_start) {
        // Only a doubled letter, as in `nn`, can be told from another word.
        (..=2, _) => {
            usize::from(word.len() > known.len() && word.chars().all(|letter| known.contains(letter)))
        }
        (3..=4, false) => 0,
        (3..=5, _) | (_, false) => 1,
        (_, true) => 2,
    };
    // The comparison takes quadratic time, so it is not made where the lengths already rule it out.
    let may_be_near = allowed > 0 && word.len().abs_diff(known.len()) <= allowed;
    may_be_near.then(|| strsim::osa_distance(word, known)).filter(|&errors| errors <= allowed)
}
