//! The command line.

mod arguments;
mod healthcheck;
mod output;
mod questions;
mod table;

use std::{io, process::ExitCode};

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::output::{REFUSED, print, print_error};
use crate::{
    api::ENDPOINTS,
    config::{Address, Config, environment},
    http::Spec,
    server,
};

const EXAMPLES: &str = "\
Examples:
  knightwalk --port 8080
  knightwalk probability --n 8 --k 30 --start a1
  knightwalk probability lifetime --n 8 --start a1
  knightwalk probability map --n 8 --k 3 --format table
  knightwalk probability --from tests.csv
  knightwalk dialer --n 52 --exact";

/// Answers the knight probability and knight dialer problems, as an HTTP service or right here.
/// With no command, it serves.
#[derive(Parser)]
#[command(name = "knightwalk", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<ServiceCommand>,

    #[command(flatten)]
    config: Config,
}

#[derive(Subcommand)]
enum ServiceCommand {
    /// Serve HTTP until SIGTERM or SIGINT
    Serve(Box<Config>),
    /// Exit with 0 if the local server is healthy
    Healthcheck(Address),
    /// Print the OpenAPI spec as YAML
    Openapi,
}

/// Runs the program with this process's arguments and environment.
#[must_use]
pub fn run() -> ExitCode {
    let command = environment::apply(questions::add_commands(Cli::command()));
    let arguments = arguments::of_process();
    let outcome = command.try_get_matches_from(&arguments).and_then(|matches| dispatch(&matches));
    match outcome {
        Ok(Ok(status)) => status,
        Ok(Err(error)) => {
            print_error(&format!("error: {error}"));
            ExitCode::FAILURE
        }
        Err(error) if let Some(message) = arguments::explain(&error, &arguments) => {
            print_error(&message);
            ExitCode::from(REFUSED)
        }
        Err(error) if error.use_stderr() => {
            let origin = environment::variable_at_fault(&error).map(|name| format!(" (set by {name})"));
            print_error(&(one_line(&error) + &origin.unwrap_or_default()));
            ExitCode::from(REFUSED)
        }
        Err(help) => help.exit(),
    }
}

/// Runs the chosen command. The outer error is a fault in the arguments, and the inner one a failure.
fn dispatch(matches: &ArgMatches) -> Result<io::Result<ExitCode>, clap::Error> {
    // The server puts these warnings in its log instead.
    if matches.subcommand_name().is_some_and(|name| name != "serve") {
        for warning in environment::unknown_variable_warnings() {
            print_error(&format!("warning: {warning}"));
        }
    }
    if let Some((endpoint, matches)) = questions::chosen(matches) {
        return Ok(questions::answer(
            endpoint,
            matches,
            &questions::QuestionFlags::from_arg_matches(matches)?,
        ));
    }
    let Cli { command, config } = Cli::from_arg_matches(matches)?;
    let done = match command {
        None => server::serve(config),
        Some(ServiceCommand::Serve(config)) => server::serve(*config),
        Some(ServiceCommand::Healthcheck(address)) => healthcheck::check(&address),
        Some(ServiceCommand::Openapi) => print(Spec::of(ENDPOINTS).yaml.as_bytes()),
    };
    Ok(done.map(|()| ExitCode::SUCCESS))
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
