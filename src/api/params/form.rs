//! A form as a problem statement writes it: `Input: n = 3, k = 2`, or one pair on each line.

use super::names::normalize_name;

/// Rewrites a form as a query string, in which only `&` parts the pairs.
///
/// A comma or a line end parts two pairs only where `name =` follows it. Any other belongs to a value,
/// as in `n = 1,000` or a keypad with one row on each line.
pub(super) fn to_query(form: &str) -> String {
    let form = match form.split_once(':') {
        Some((label, rest)) if normalize_name(label) == "input" => rest,
        _ => form,
    };
    let mut query = String::with_capacity(form.len());
    let mut is_spaced = false;
    for piece in form.trim_end_matches(['\r', '\n']).split_inclusive('=') {
        // A keypad keeps its spaces, but the one after the sign in `keypad = 12/34` is not its own.
        let piece = piece.strip_prefix(' ').filter(|_| is_spaced).unwrap_or(piece);
        is_spaced = piece.ends_with(" =");
        match split_before_name(piece) {
            Some((value, name)) => query.extend([value, "&", name]),
            None => query.push_str(piece),
        }
    }
    query
}

/// The lines that [`to_query`] took to continue a value, in a `form` whose pairs are not parted by `&` alone.
/// Their writer may have meant one of them as a pair of its own.
pub(super) fn continuation_lines<'a>(form: &str, query: &'a str) -> impl Iterator<Item = &'a str> {
    let is_parted = pairs(query).count() > pairs(form).count();
    pairs(query).filter(move |_| is_parted).flat_map(|pair| pair.trim().split(['\r', '\n']).skip(1))
}

/// The pairs of a query string.
pub(super) fn pairs(query: &str) -> impl Iterator<Item = &str> {
    query.split('&').filter(|pair| !pair.trim().is_empty())
}

/// Splits `value, name =` into the value and the rest, if a comma or a line end lies between them.
fn split_before_name(piece: &str) -> Option<(&str, &str)> {
    let through_name = piece.strip_suffix('=')?.trim_end();
    let before_name =
        through_name.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    let name = &piece[before_name.len()..];
    let gap_start = before_name.trim_end_matches(|c: char| c == ',' || c.is_whitespace()).len();
    let separator = gap_start + before_name[gap_start..].find([',', '\r', '\n'])?;
    name.starts_with(|c: char| c.is_ascii_alphabetic()).then(|| (&piece[..separator], name))
}
