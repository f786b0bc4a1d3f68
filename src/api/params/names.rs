//! Matching the names that callers send against the known ones, and guessing what an unknown one meant.
//!
//! A wrong hint is worse than none, and in a table a hint gets the column refused. So a name is
//! suggested only for a close misspelling, or for a word that people are known to use for it.

use std::{borrow::Cow, iter};

use super::param::Param;
use crate::domain::{Code, Refusal, quote};

/// Words that people use for a parameter, each with that parameter. They are suggested and not accepted,
/// because the guess may be wrong: `x` is a row in some puzzles, and a column in others, so it gets both.
const SYNONYMS: [(&str, &[&str]); 10] = [
    ("row", &["x", "y", "start_row", "start_x", "start_y"]),
    ("column", &["x", "y", "start_column", "start_col", "start_x", "start_y"]),
    ("height", &["m", "rows", "nrow"]),
    ("width", &["columns", "cols", "ncol"]),
    ("k", &["max_move"]),
    ("piece", &["piece_name", "piece_type"]),
    ("start", &["starting", "first_key", "first_digit"]),
    ("target", &["end", "ending", "target_x", "target_y", "end_x", "end_y"]),
    ("end", &["target", "ending", "last_key", "last_digit"]),
    ("hops", &["moves", "steps"]),
];

/// Words that leave a name's meaning as it is, as in `Chess piece` and `start_key`. Most words do not:
/// `start_time` and `expected_moves` set nothing.
const PREFIXES: [&str; 2] = ["chess", "board"];
const SUFFIXES: [&str; 10] =
    ["key", "keys", "digit", "square", "cell", "position", "layout", "row", "column", "col"];

/// Usual names for a table's own columns, which are a letter or two from a parameter and yet no typo.
const ORDINARY_WORDS: [&str; 6] = ["block_id", "clocked", "locked", "mode", "path", "weight"];

/// A name or keyword in its canonical spelling: trimmed, in lower case, and with `_` for `-`.
pub fn normalize_name(word: &str) -> Cow<'_, str> {
    let word = word.trim();
    if word.bytes().any(|byte| byte == b'-' || byte.is_ascii_uppercase()) {
        word.to_ascii_lowercase().replace('-', "_").into()
    } else {
        word.into()
    }
}

/// Refuses `name`, which is none of the `known` ones. It says which ones were `likely` meant, if any, and
/// which `other_routes` take the name.
pub fn unknown<'a>(
    name: &str,
    likely: &[&str],
    other_routes: &[&str],
    known: impl Iterator<Item = &'a str>,
) -> Refusal {
    let suggestion = (!likely.is_empty()).then(|| format!(" Did you mean `{}`?", likely.join("` or `")));
    let owners = (!other_routes.is_empty()).then(|| format!(" It belongs to {}.", other_routes.join(", ")));
    let detail = format!(
        "{} is not a parameter here.{}{} The names are: {}.",
        quote(name.trim()),
        owners.unwrap_or_default(),
        suggestion.unwrap_or_default(),
        known.collect::<Vec<_>>().join(", "),
    );
    Refusal::new(Code::UnknownParameter, detail)
}

/// The `declared` parameters for which people use the normalized `phrase`, however its words are joined.
pub(super) fn synonyms_of(phrase: &str, declared: &[Param]) -> Vec<&'static str> {
    let whole: String = letters(phrase).collect();
    let unprefixed = PREFIXES.iter().filter_map(|prefix| whole.strip_prefix(prefix));
    let unsuffixed = SUFFIXES.iter().filter_map(|suffix| whole.strip_suffix(suffix));
    let meaning = |word: &str| {
        let is_word = |known: &str| letters(known).eq(word.chars());
        let meant = declared.iter().filter(|param| param.names().chain(synonyms(param.name)).any(is_word));
        meant.map(|param| param.name).collect::<Vec<_>>()
    };
    let words = iter::once(whole.as_str()).chain(unprefixed).chain(unsuffixed);
    words.map(meaning).find(|meant| !meant.is_empty()).unwrap_or_default()
}

/// Whether the normalized `name` is a word in its own right, and so no misspelling of a parameter.
pub(super) fn is_ordinary(name: &str) -> bool {
    ORDINARY_WORDS.iter().any(|word| letters(word).eq(letters(name)))
}

fn synonyms(name: &'static str) -> impl Iterator<Item = &'static str> {
    SYNONYMS.into_iter().filter(move |&(known, _)| known == name).flat_map(|(_, words)| words).copied()
}

fn letters(phrase: &str) -> impl Iterator<Item = char> {
    phrase.chars().filter(|c| c.is_alphanumeric())
}

/// The one of the `known` words that the normalized `word` misspells, if any. The nearest is chosen.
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
