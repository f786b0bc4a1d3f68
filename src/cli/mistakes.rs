//! Explains a command line that clap cannot read, in one line.
//!
//! clap suggests any flag or subcommand that is at all alike, and knows nothing of the other questions.

use std::{ffi::OsString, path::Path};

use clap::error::{ContextKind, ErrorKind};

use super::{arguments, command_line};
use crate::{
    api::{
        ENDPOINTS,
        params::{Params, misspelling_of, normalize_name},
    },
    config::environment,
    domain::{integer, quote},
};

/// The flags that every question has besides its parameters.
const OTHER_FLAGS: [&str; 9] = [
    arguments::PASTED,
    "from",
    "check",
    "tolerance",
    "format",
    "deadline",
    "workers",
    "solve_memory_mb",
    "help",
];

pub fn explain(error: &clap::Error, typed: &[OsString]) -> String {
    let stray = match error.kind() {
        ErrorKind::UnknownArgument => error.get(ContextKind::InvalidArg),
        ErrorKind::InvalidSubcommand | ErrorKind::ArgumentConflict => {
            error.get(ContextKind::InvalidSubcommand)
        }
        _ => None,
    };
    let explained = stray
        .map(ToString::to_string)
        .and_then(|stray| misplaced_question(&stray, typed).or_else(|| stray_argument(&stray, typed)));
    explained.unwrap_or_else(|| {
        let origin = environment::variable_at_fault(error).map(|name| format!(" (set by {name})"));
        one_line(error) + &origin.unwrap_or_default()
    })
}

/// Points to the questions that `word` names, if it stands where a subcommand would, under the wrong one.
fn misplaced_question(word: &str, typed: &[OsString]) -> Option<String> {
    if typed.iter().take_while(|&typed| typed != word).any(|typed| typed.as_encoded_bytes().starts_with(b"-"))
        || word.starts_with('-')
    {
        return None;
    }
    let name = |endpoint| arguments::words(endpoint).next_back();
    let last_segment = normalize_name(word.rsplit('/').next()?);
    let meant = misspelling_of(&last_segment, ENDPOINTS.iter().filter_map(name))?;
    let named = ENDPOINTS.iter().filter(|&endpoint| name(endpoint) == Some(meant));
    let commands: Vec<_> =
        named.map(|endpoint| format!("`{}`", command_line::asking(endpoint, ""))).collect();
    Some(format!("error: {} is not a command here. Did you mean {}?", quote(word), commands.join(" or ")))
}

/// Explains an unknown flag or a stray word after a question's subcommand.
fn stray_argument(stray: &str, typed: &[OsString]) -> Option<String> {
    let params = arguments::endpoint(typed)?.params();
    let hint = if integer::parse(stray.strip_prefix('-').unwrap_or(stray)).is_ok() {
        match flag_for_number(&params, typed) {
            Some(name) => format!("Did you mean `--{name} {}`?", command_line::shell_word(stray)),
            None => "Each value follows a flag of its own. `--help` lists them.".to_owned(),
        }
    } else if stray.starts_with('-') {
        let name = stray.trim_start_matches('-');
        let Some(flag) = misspelling_of(&normalize_name(name), OTHER_FLAGS.into_iter()) else {
            return Some(format!("error: {}", params.unknown(name)));
        };
        format!("Did you mean `--{}`?", flag.replace('_', "-"))
    } else if Path::new(stray).is_file() {
        format!("Did you mean `--from {}`?", command_line::shell_word(stray))
    } else {
        return None;
    };
    Some(format!("error: {} is not expected here. {hint}", quote(stray)))
}

/// The flag that a stray number was probably meant for. That is the question's first, if it is a size or is
/// required, and was not `typed`.
fn flag_for_number(params: &Params, typed: &[OsString]) -> Option<&'static str> {
    let first = params.declared().first().filter(|param| param.drives_cost || param.required)?;
    let mut given = typed.iter().filter_map(|argument| arguments::param_of(params, argument));
    given.all(|param| param.name != first.name).then_some(first.name)
}

/// clap's message and its tip, without the usage that follows them.
fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let paragraphs =
        text.split("\n\n").take_while(|text| !text.starts_with("Usage:") && !text.starts_with("For more"));
    paragraphs
        .map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join("; ")
}
