//! Reads a question's arguments as people type them, and explains those that cannot be read.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};

use crate::{
    api::{
        ENDPOINTS, Endpoint,
        params::{Params, misspelling_of, normalize_name},
    },
    domain::{integer, quote},
};

/// The flags that every question has besides its parameters.
const OTHER_FLAGS: [&str; 6] = ["from", "format", "deadline", "workers", "solve_memory_mb", "help"];

/// The process's arguments. A question's flags are put in lower case, since names ignore case.
pub fn of_process() -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if endpoint(&arguments).is_some() {
        for argument in &mut arguments {
            if let Some(flag) = argument.to_str().filter(|text| text.starts_with('-')) {
                let name_length =
                    if flag.starts_with("--") { flag.find('=').unwrap_or(flag.len()) } else { 2 };
                if let Some((name, value)) = flag.split_at_checked(name_length) {
                    *argument = (name.to_ascii_lowercase() + value).into();
                }
            }
        }
    }
    arguments
}

/// A better message than clap's for a stray word or an unknown flag after a question's subcommand. clap
/// suggests any flag that is at all alike, and knows nothing of the other questions.
pub fn explain(error: &clap::Error, arguments: &[OsString]) -> Option<String> {
    let stray = match error.kind() {
        ErrorKind::UnknownArgument => error.get(ContextKind::InvalidArg),
        ErrorKind::InvalidSubcommand | ErrorKind::ArgumentConflict => {
            error.get(ContextKind::InvalidSubcommand)
        }
        _ => None,
    };
    let (stray, endpoint) = (stray?.to_string(), endpoint(arguments)?);
    let params = endpoint.params();
    let is_number =
        integer::parse(&stray).is_ok() || stray.starts_with('-') && integer::parse(&stray[1..]).is_ok();
    let hint = match stray.split_once('=') {
        _ if is_number => match flag_for_number(&params, arguments) {
            Some(name) => format!("Did you mean `--{name} {stray}`?"),
            None => "Each value follows a flag of its own. `--help` lists them.".to_owned(),
        },
        _ if stray.starts_with('-') => {
            let name = stray.trim_start_matches('-');
            let Some(flag) = misspelling_of(&normalize_name(name), OTHER_FLAGS.into_iter()) else {
                return Some(format!("error: {}", params.unknown(name)));
            };
            format!("Did you mean `--{}`?", flag.replace('_', "-"))
        }
        Some((name, value)) => {
            format!("Did you mean `--{} {value}`?", params.named(name)?.name.replace('_', "-"))
        }
        None if std::path::Path::new(&stray).is_file() => format!("Did you mean `--from {stray}`?"),
        None => return None,
    };
    Some(format!("error: {} is not expected here. {hint}", quote(&stray)))
}

/// The flag that a stray number was probably meant for. That is the question's first, if it is a size or is
/// required, and the `arguments` lack it.
fn flag_for_number(params: &Params, arguments: &[OsString]) -> Option<&'static str> {
    let first = params.declared().first().filter(|param| param.drives_cost || param.required)?;
    let mut given = arguments.iter().filter_map(|argument| {
        let flag = argument.to_str()?.strip_prefix('-')?;
        params.named(flag.strip_prefix('-').map_or(flag.get(..1), |long| long.split('=').next())?)
    });
    given.all(|param| param.name != first.name).then_some(first.name)
}

/// The question that the first arguments name, if they name one.
fn endpoint(arguments: &[OsString]) -> Option<&'static Endpoint> {
    let is_named = |endpoint: &&Endpoint| {
        let mut words = arguments.iter().skip(1);
        endpoint.route.path.split('/').skip(1).all(|segment| words.next().is_some_and(|word| word == segment))
    };
    ENDPOINTS.iter().filter(is_named).max_by_key(|endpoint| endpoint.route.path.len())
}
