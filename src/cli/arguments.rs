//! Reads a question's arguments as people type them, where clap alone would not.

use std::ffi::{OsStr, OsString};

use crate::api::{
    ENDPOINTS, Endpoint,
    params::{Param, ParamType, Params},
};

/// The flag that a pasted question is given, so that clap need not tell it from a misspelt subcommand.
pub const PASTED: &str = "question";

/// The process's arguments, with those of a question written as clap expects them.
pub fn of_process() -> Vec<OsString> {
    let mut typed: Vec<_> = std::env::args_os().collect();
    let Some(endpoint) = endpoint(&typed) else { return typed };
    let flags = typed.split_off(1 + words(endpoint).count());
    typed.extend(normalize(&endpoint.params(), flags));
    typed
}

/// The question that the first arguments name, if they name one.
pub fn endpoint(arguments: &[OsString]) -> Option<&'static Endpoint> {
    let is_named = |endpoint: &&Endpoint| {
        let mut typed = arguments.iter().skip(1);
        words(endpoint).all(|word| typed.next().is_some_and(|typed| typed == word))
    };
    ENDPOINTS.iter().filter(is_named).max_by_key(|endpoint| endpoint.route.path.len())
}

/// The subcommands that lead to a question.
pub fn words(endpoint: &Endpoint) -> impl DoubleEndedIterator<Item = &'static str> + use<> {
    endpoint.route.path[1..].split('/')
}

/// The parameter that `argument` gives, if it is the flag of one.
pub fn param_of(params: &Params, argument: &OsStr) -> Option<&'static Param> {
    params.named(split_flag(argument.to_str()?)?.0.trim_start_matches('-'))
}

/// Puts flags in lower case, joins a value such as `-8:3` to its flag, and marks a pasted question.
fn normalize(params: &Params, typed: Vec<OsString>) -> Vec<OsString> {
    let mut arguments = Vec::<OsString>::new();
    for argument in typed {
        let Some(text) = argument.to_str() else {
            arguments.push(argument);
            continue;
        };
        let open_flag = arguments.last_mut().filter(|flag| lacks_value(flag));
        match (split_flag(text), open_flag) {
            (Some((name, value)), _) => arguments.push((name.to_ascii_lowercase() + value).into()),
            (None, Some(flag)) if is_negative(text) => flag.push(format!("={text}")),
            (None, flag) if is_pasted(params, flag.as_deref(), text) => {
                arguments.push(format!("--{PASTED}={text}").into());
            }
            _ => arguments.push(argument),
        }
    }
    arguments
}

/// Splits a flag into its name, with the hyphens, and what is joined to it: `--n` and `=8`, or `-n` and `8`.
fn split_flag(text: &str) -> Option<(&str, &str)> {
    match text.as_bytes() {
        [b'-', b'-', _, ..] => Some(text.split_at(text.find('=').unwrap_or(text.len()))),
        [b'-', letter, ..] if letter.is_ascii_alphabetic() => Some(text.split_at(2)),
        _ => None,
    }
}

/// Whether `argument` is a flag that the next argument may be the value of.
fn lacks_value(argument: &OsStr) -> bool {
    argument.to_str().and_then(split_flag).is_some_and(|(_, value)| value.is_empty())
}

fn is_negative(text: &str) -> bool {
    matches!(text.as_bytes(), [b'-', b'0'..=b'9', ..])
}

/// Whether `text` is a question in a form that a body may have, and not the value of `open_flag`.
fn is_pasted(params: &Params, open_flag: Option<&OsString>, text: &str) -> bool {
    let is_boolean = |param: Option<&Param>| param.is_some_and(|param| param.kind == ParamType::Boolean);
    let body = text.trim_start_matches('\u{feff}').trim();
    let has_parameters = body.contains(['=', '&']) || body.starts_with('{') || is_boolean(params.named(body));
    match open_flag {
        // A boolean's value is optional, and never looks like a question.
        Some(flag) => has_parameters && is_boolean(param_of(params, flag)),
        // The `query` of an answer is empty if every parameter has its default.
        None => has_parameters || body.is_empty(),
    }
}
