//! A subcommand for each question, which answers it with no server.

use std::{
    io,
    path::PathBuf,
    process::ExitCode,
    sync::{Arc, mpsc},
    thread,
    time::{Duration, Instant},
};

use clap::{Arg, ArgAction, ArgMatches, Args, Command};
use indicatif::{ProgressBar, ProgressStyle};

use super::{
    output::{OutputFormat, PROGRESS_INTERVAL},
    table,
};
use crate::{
    api::{
        ENDPOINTS, Endpoint, ParsedQuestion, Route,
        params::{FORMAT, Param, ParamType, Params},
    },
    config::{self, Resources},
    domain::Refusal,
    engine::{self, Driver, Limits, Progress, Workers},
    http::write_problem,
    solver::{Cost, Job},
    table::Template,
};

/// The flags that every question has besides its parameters.
#[derive(Args)]
#[command(next_help_heading = "Input and output")]
pub struct QuestionFlags {
    /// Answer each row of a CSV, JSON Lines or JSON file, or of standard input if it is `-`
    ///
    /// A column named for a parameter gives it, and any other column is carried through. Other flags hold
    /// for every row. The table is printed in its own format, with the answers beside the rows.
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// How to print the answer [default: json]
    #[arg(long, ignore_case = true)]
    format: Option<OutputFormat>,

    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
struct LimitFlags {
    /// Refuse or stop a question that takes longer [default: none]
    #[arg(long, env = "KNIGHTWALK_DEADLINE", value_name = "TIME", value_parser = config::duration)]
    deadline: Option<Duration>,

    #[command(flatten)]
    resources: Resources,
}

/// Adds the questions below `root`, nested as their paths are.
pub fn add_commands(root: Command) -> Command {
    root.subcommands(commands_below(""))
}

fn commands_below(parent: &str) -> impl Iterator<Item = Command> {
    ENDPOINTS.iter().filter_map(move |Endpoint { route, .. }| {
        let (_, name) = route.path.rsplit_once('/').filter(|&(its_parent, _)| its_parent == parent)?;
        let command = Command::new(name).args(route.params.iter().map(flag));
        let command = QuestionFlags::augment_args(command)
            .about(route.summary)
            .long_about(route.description)
            .after_help(example(route))
            .args_conflicts_with_subcommands(true)
            .subcommands(commands_below(route.path).collect::<Vec<_>>());
        Some(command)
    })
}

/// The flag for `param`. Its values stay text, so that they are parsed just as the server parses them.
fn flag(param: &Param) -> Arg {
    let spellings = param.names().skip(usize::from(!param.name.contains('_')));
    let flag = Arg::new(param.name)
        .long(param.name.replace('_', "-"))
        .aliases(spellings)
        .short(param.names().find_map(|name| name.parse::<char>().ok().filter(|&letter| letter != 'h')))
        .help(param.help())
        .action(ArgAction::Append)
        .allow_negative_numbers(true);
    match param.kind {
        ParamType::Boolean => flag.num_args(0..=1).default_missing_value("true").value_name("BOOL"),
        ParamType::Integer { .. } | ParamType::Natural => flag.value_name("INTEGER"),
        ParamType::Keyword(_) => {
            flag.value_name("NAME").help(format!("{} [{}]", param.help(), param.words().join(", ")))
        }
        ParamType::Text
        | ParamType::Square
        | ParamType::Squares
        | ParamType::List
        | ParamType::Mapping
        | ParamType::Rows => flag.value_name(param.name.to_ascii_uppercase()),
    }
}

fn example(route: &Route) -> String {
    let flags = form_urlencoded::parse(route.example.as_bytes()).map(|(name, value)| {
        let value = if value == "true" { "" } else { &value };
        format!(" --{} {value}", name.replace('_', "-")).trim_end().to_owned()
    });
    format!("Example:\n  knightwalk{}{}", route.path.replace('/', " "), flags.collect::<String>())
}

/// The question that the command line names, if any, with its flags.
pub fn chosen(mut matches: &ArgMatches) -> Option<(&'static Endpoint, &ArgMatches)> {
    let mut path = String::new();
    while let Some((name, inner)) = matches.subcommand() {
        path.extend(["/", name]);
        matches = inner;
    }
    Some((ENDPOINTS.iter().find(|endpoint| endpoint.route.path == path)?, matches))
}

/// Prints the answer to standard output, or the problem to standard error.
pub fn answer(
    endpoint: &'static Endpoint,
    matches: &ArgMatches,
    flags: &QuestionFlags,
) -> io::Result<ExitCode> {
    let (format, LimitFlags { deadline, resources }) = (flags.format.unwrap_or_default(), &flags.limits);
    let (workers, limits) = (resources.workers, resources.limits(deadline.unwrap_or(Duration::MAX)));
    let params = gather(endpoint, matches);
    if let Some(path) = &flags.from {
        return match params.and_then(|params| template(endpoint, params, flags.format)) {
            Ok(template) => table::answer(path, template, workers, limits),
            Err(refusal) => format.refuse(refusal),
        };
    }
    match params.and_then(|params| solve(&endpoint.ask(&params)?, workers, limits)) {
        Ok(json) => format.print_answer(&json).map(|()| ExitCode::SUCCESS),
        Err(refusal) => format.refuse(refusal),
    }
}

fn gather(endpoint: &Endpoint, matches: &ArgMatches) -> Result<Params, Refusal> {
    let mut params = endpoint.params();
    for param in endpoint.route.params {
        for text in matches.get_many::<String>(param.name).into_iter().flatten() {
            params.add(param, text)?;
        }
    }
    Ok(params)
}

/// What the flags say about every row of a table.
fn template(
    endpoint: &'static Endpoint,
    mut params: Params,
    format: Option<OutputFormat>,
) -> Result<Template, Refusal> {
    if format == Some(OutputFormat::Table) {
        let detail = "A file of questions is printed as it is answered, so its columns cannot be aligned. \
                      Leave out `--format table`.";
        return Err(Refusal::unsupported(FORMAT.name, detail));
    }
    params.add(&FORMAT, format.map_or("", Into::into))?;
    Ok(Template { endpoint, params, write_problem })
}

fn solve(question: &ParsedQuestion, workers: usize, limits: Limits) -> Result<Vec<u8>, Refusal> {
    // The solve's own thread is one of the workers.
    let job = Job::with_workers(Workers::new(workers - 1));
    match Driver::new(Arc::clone(question), limits).run_while(&job, Cost::is_quick)? {
        Progress::Solved(solution, _) => Ok(solution.json),
        Progress::Unfinished(driver) => finish_with_progress(driver, job, limits),
    }
}

/// Finishes the work on another thread, and shows its progress if standard error is a terminal.
fn finish_with_progress(driver: Driver, job: Job, limits: Limits) -> Result<Vec<u8>, Refusal> {
    let (began, job, (sender, outcome)) = (Instant::now(), Arc::new(job), mpsc::channel());
    let late = driver.refusal().cloned().unwrap_or_else(|| limits.out_of_time());
    thread::spawn({
        let job = Arc::clone(&job);
        move || sender.send(driver.finish(&job))
    });
    let style =
        ProgressStyle::with_template("{wide_bar} {percent:>3}% {elapsed}").map_err(|_| engine::bug())?;
    // Dropping the bar clears it.
    let bar = ProgressBar::new(1000).with_style(style);
    while let Some(left) = limits.deadline.checked_sub(began.elapsed()) {
        match outcome.recv_timeout(left.min(PROGRESS_INTERVAL)) {
            Ok(outcome) => return outcome.map(|solution| solution.json),
            Err(mpsc::RecvTimeoutError::Disconnected) => return Err(engine::bug()),
            #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is from 0 to 1")]
            Err(mpsc::RecvTimeoutError::Timeout) => bar.set_position((job.progress() * 1000.0) as u64),
        }
    }
    Err(late)
}
