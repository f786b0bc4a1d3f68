//! The rules by which `KNIGHTWALK_` variables stand for flags, beyond those that clap has.

use std::{env, ffi::OsStr};

use clap::{Arg, Args, Command};

use super::Config;

const PREFIX: &str = "KNIGHTWALK_";
/// How alike an unknown name and a known one must be, from 0 to 1, for the known one to be suggested.
const LEAST_SIMILARITY: f64 = 0.6;

/// Makes every flag of `command` ignore a variable that is no setting, and the port fall back on `PORT`.
pub fn apply(command: Command) -> Command {
    let adjust = |arg: Arg| match arg.get_env() {
        Some(name) if is_setting(name) => arg,
        Some(_) if arg.get_id() == "port" && is_setting("PORT".as_ref()) => arg.env("PORT"),
        Some(name) if env::var_os(name).is_some() => arg.env(None),
        _ => arg,
    };
    command.mut_args(adjust).mut_subcommands(apply)
}

/// The variable whose value caused `error`, if one did. clap's message names only its flag.
pub fn variable_at_fault(error: &clap::Error) -> Option<String> {
    let headline = |error: &clap::Error| error.to_string().lines().next().map(str::to_owned);
    let fails_alike = |arg: &&Arg| {
        let alone = Command::new("").no_binary_name(true).arg(*arg).try_get_matches_from([""; 0]);
        alone.is_err_and(|its_error| headline(&its_error) == headline(error))
    };
    let flags = apply(server_flags());
    Some(flags.get_arguments().find(fails_alike)?.get_env()?.to_string_lossy().into_owned())
}

/// A warning for each `KNIGHTWALK_` variable that no flag reads. None of them shows a value.
pub fn unknown_variable_warnings() -> Vec<String> {
    let flags = server_flags();
    let known: Vec<_> = flags.get_arguments().filter_map(|arg| arg.get_env()?.to_str()).collect();
    let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let unknown = names
        .filter(|name| name.starts_with(PREFIX) && !known.contains(&&**name) && is_setting(name.as_ref()));
    let warn = |name: String| {
        let similarity = |other: &str| {
            strsim::normalized_damerau_levenshtein(&name[PREFIX.len()..], &other[PREFIX.len()..])
        };
        let nearest = known.iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b)));
        match nearest.filter(|nearest| similarity(nearest) >= LEAST_SIMILARITY) {
            Some(nearest) => format!("{name} is no setting, and is ignored. Did you mean {nearest}?"),
            None => format!("{name} is no setting, and is ignored. `knightwalk --help` lists the settings."),
        }
    };
    unknown.map(warn).collect()
}

/// The server's flags, which between them read every variable that any command reads.
fn server_flags() -> Command {
    Config::augment_args(Command::new(""))
}

/// Whether someone has set this variable on purpose. Compose files leave unset ones empty.
fn is_setting(name: &OsStr) -> bool {
    env::var_os(name).is_some_and(|value| {
        !value.is_empty() && !is_service_link(&name.to_string_lossy(), &value.to_string_lossy())
    })
}

/// Whether Kubernetes set this variable, as it does for a Service named `knightwalk` or `knightwalk-…`:
/// `NAME_PORT=tcp://…`, `NAME_PORT_80_TCP…`, `NAME_SERVICE_HOST` and `NAME_SERVICE_PORT…`.
fn is_service_link(name: &str, value: &str) -> bool {
    let is_address = ["tcp://", "udp://", "sctp://"].iter().any(|scheme| value.starts_with(scheme));
    let names_a_port =
        name.split("_PORT_").skip(1).any(|rest| rest.starts_with(|first: char| first.is_ascii_digit()));
    name.ends_with("PORT") && is_address
        || names_a_port
        || name.ends_with("_SERVICE_HOST")
        || name.contains("_SERVICE_PORT")
}
