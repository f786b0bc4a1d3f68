//! The command line.

mod arguments;
mod command_line;
mod healthcheck;
mod help;
mod mistakes;
mod output;
mod questions;
mod table;
mod terminal;

use std::{io, process::ExitCode};

use clap::{ArgMatches, Command, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use self::output::{REFUSED, print, print_error};
use crate::{
    api::ENDPOINTS,
    config::{Address, Config, environment},
    http::Spec,
    server,
};

/// Answers the knight probability and knight dialer problems, right here or as an HTTP service.
/// With no command, it serves.
#[derive(Parser)]
#[command(name = "knightwalk", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<ServiceCommand>,

    #[command(flatten, next_help_heading = "Server options")]
    config: Config,
}

// The commands that are not questions.
#[derive(Subcommand)]
enum ServiceCommand {
    /// Serve HTTP until SIGTERM or SIGINT
    Serve(Box<Config>),
    /// Exit with 0 if the local server is healthy
    Healthcheck(Address),
    /// Print the OpenAPI spec as YAML
    Openapi,
    /// Print a script that completes commands and flags in a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

/// Runs the program with this process's arguments and environment.
#[must_use]
pub fn run() -> ExitCode {
    let arguments = arguments::of_process();
    let outcome = command().try_get_matches_from(&arguments).and_then(|matches| dispatch(&matches));
    match outcome {
        Ok(Ok(status)) => status,
        Ok(Err(error)) => {
            print_error(&format!("error: {error}"));
            ExitCode::FAILURE
        }
        Err(error) if error.use_stderr() => {
            print_error(&mistakes::explain(&error, &arguments));
            ExitCode::from(REFUSED)
        }
        Err(help) => help.exit(),
    }
}

/// Every command and flag, with its help.
fn command() -> Command {
    environment::apply(help::lead_with_questions(questions::add_commands(Cli::command())))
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
        Some(ServiceCommand::Completions { shell }) => print(&completions(shell)),
    };
    Ok(done.map(|()| ExitCode::SUCCESS))
}

fn completions(shell: Shell) -> Vec<u8> {
    // It is gathered first, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), env!("CARGO_PKG_NAME"), &mut script);
    script
}
