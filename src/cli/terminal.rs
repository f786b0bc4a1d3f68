//! What a person at a terminal is shown, in place of the bytes that a pipe or a file gets.

use std::{
    env, fmt,
    io::{self, IsTerminal},
};

use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};

/// Whether standard output is a terminal that wants colour, by `TERM` and `NO_COLOR`.
pub fn has_colour() -> bool {
    io::stdout().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Compact `json` with each member of an object on a line of its own. A list of plain values stays on one
/// line, so that a grid keeps its shape. No number or string is rewritten.
pub fn indent(json: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(2 * json.len());
    // For each open object or list, whether its items have lines of their own.
    let mut open = Vec::new();
    let break_line =
        |text: &mut Vec<u8>, depth: usize| text.extend([b"\n".as_slice(), &b"  ".repeat(depth)].concat());
    let (mut in_string, mut is_escaped) = (false, false);
    for (index, &byte) in json.iter().enumerate() {
        if in_string || byte == b'"' {
            in_string ^= byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            text.push(byte);
            continue;
        }
        if matches!(byte, b'}' | b']') && open.pop() == Some(true) {
            break_line(&mut text, open.len());
        }
        text.push(byte);
        if matches!(byte, b'{' | b'[') {
            open.push(matches!(json[index..], [b'{', b'"', ..] | [b'[', b'{' | b'[', ..]));
        }
        match (byte, open.last()) {
            (b'{' | b'[' | b',', Some(true)) => break_line(&mut text, open.len()),
            (b',' | b':', _) => text.push(b' '),
            _ => {}
        }
    }
    text
}

/// `text` with an escape such as `\u{1b}` for each character that a terminal would obey, or would not show.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\'' | '"' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

/// A bar of `steps` steps, with the time that is left. It draws on standard error, and only if that is a
/// terminal. Dropping it clears it.
pub fn progress_bar(steps: u64) -> ProgressBar {
    ProgressBar::new(steps).with_style(progress_style())
}

/// How a [`progress_bar`] looks.
pub fn progress_style() -> ProgressStyle {
    let time_left = |state: &ProgressState, line: &mut dyn fmt::Write| {
        // Until the first step there is no rate to go by.
        if state.pos() > 0 {
            write!(line, ", about {:#} left", HumanDuration(state.eta())).ok();
        }
    };
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% in {elapsed}{time_left}");
    style.expect("the template is valid").with_key("time_left", time_left)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indenting_changes_only_the_space_between_tokens() {
        let json = r#"{"a":[[1e-7,null],[]],"b":[{"c":"\\","d":"\",:[{"}],"e":{}}"#;
        let expected = r#"{
  "a": [
    [1e-7, null],
    []
  ],
  "b": [
    {
      "c": "\\",
      "d": "\",:[{"
    }
  ],
  "e": {}
}"#;
        assert_eq!(String::from_utf8(indent(json.as_bytes())).unwrap(), expected);
    }
}
