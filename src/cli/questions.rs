//! A subcommand for each question, which answers it with no server.

use std::{
    collections::BTreeMap,
    io,
    process::ExitCode,
    sync::{Arc, mpsc},
    thread,
    time::{Duration, Instant},
};

use clap::{Arg, ArgAction, ArgMatches, Args, Command, parser::ValueSource};

use super::{
    arguments::PASTED,
    command_line, help,
    output::{OutputFormat, PROGRESS_INTERVAL, suggest},
    table::{self, TableFlags},
    terminal,
};
use crate::{
    api::{
        ENDPOINTS, Endpoint,
        params::{FORMAT, Format, Param, ParamType, Params},
    },
    config::{self, Resources},
    domain::Refusal,
    engine::{self, Driver, Limits, Progress, Solvable, Workers},
    solver::{Cost, Job},
};

/// The steps of the progress bar. They are fine, so that a solve of hours soon has a rate to go by.
const PROGRESS_STEPS: u32 = 1_000_000;

/// The flags that every question has besides its parameters.
#[derive(Args)]
#[command(next_help_heading = "Input and output")]
pub struct QuestionFlags {
    #[command(flatten)]
    table: TableFlags,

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
    ENDPOINTS.iter().filter_map(move |endpoint| {
        let route = &endpoint.route;
        let (_, name) = route.path.rsplit_once('/').filter(|&(its_parent, _)| its_parent == parent)?;
        let command = Command::new(name).args(route.params.iter().map(flag)).arg(pasted_flag());
        let command = QuestionFlags::augment_args(command)
            .about(route.summary)
            .long_about(route.description)
            .after_help(format!("Example:\n  {}", help::example(endpoint)))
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
        .action(ArgAction::Append);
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

fn pasted_flag() -> Arg {
    let help =
        "Parameters as one argument: a query, JSON or a problem's input line. `--question` may be left out.";
    Arg::new(PASTED).long(PASTED).value_name("TEXT").action(ArgAction::Append).help(help)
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
    let LimitFlags { deadline, resources } = &flags.limits;
    let (workers, limits) = (resources.workers, resources.limits(deadline.unwrap_or(Duration::MAX)));
    let asked = gather(endpoint, matches)
        .and_then(|mut params| Ok((output_format(&mut params, flags.format)?, params)));
    let (format, params) = match asked {
        Ok(asked) => asked,
        Err(refusal) => return flags.format.unwrap_or_default().refuse(refusal),
    };
    if flags.table.ask_for_table(&params) {
        return match flags.table.open(endpoint, params, format) {
            Ok(table) => table::answer(table, format, workers, limits),
            Err(refusal) => format.refuse(refusal),
        };
    }
    match endpoint.ask(&params).and_then(|question| solve(&question, workers, limits)) {
        Ok(json) => format.print_answer(&json, endpoint.layout).map(|()| ExitCode::SUCCESS),
        Err(refusal) => {
            let command =
                refusal.would_fit.as_ref().map(|query| command_for(endpoint, query, format, matches));
            let status = format.refuse(refusal);
            if let Some(command) = command {
                suggest(&command);
            }
            status
        }
    }
}

/// The parameters in the flags and in pasted questions, in the order in which they were written.
fn gather(endpoint: &Endpoint, matches: &ArgMatches) -> Result<Params, Refusal> {
    let mut given = BTreeMap::new();
    for param in endpoint.route.params.iter().map(Some).chain([None]) {
        let id = param.map_or(PASTED, |param| param.name);
        let texts = matches.get_many::<String>(id).into_iter().flatten().map(|text| (param, text));
        given.extend(matches.indices_of(id).into_iter().flatten().zip(texts));
    }
    let mut params = endpoint.params();
    for (param, text) in given.into_values() {
        match param {
            Some(param) => params.add(param, text)?,
            None => params.add_body(text.as_bytes())?,
        }
    }
    Ok(params)
}

/// The format that the `flag` or a pasted question asks for. They must agree, but `table` overrides the
/// other, since a question cannot ask for it.
fn output_format(params: &mut Params, flag: Option<OutputFormat>) -> Result<OutputFormat, Refusal> {
    if flag == Some(OutputFormat::Table) {
        return Ok(OutputFormat::Table);
    }
    params.add(&FORMAT, flag.map_or("", Into::into))?;
    Ok(if params.format()? == Some(Format::Csv) { OutputFormat::Csv } else { OutputFormat::Json })
}

/// The command that asks `query`, with the caller's own format and limits, under which it was found to fit.
fn command_for(endpoint: &Endpoint, query: &str, format: OutputFormat, matches: &ArgMatches) -> String {
    let mut command = command_line::asking(endpoint, query);
    if format != OutputFormat::default() {
        command += &command_line::flag(FORMAT.name, Some(format.into()));
    }
    for name in ["deadline", "solve_memory_mb", "workers"] {
        if matches.value_source(name) != Some(ValueSource::DefaultValue) {
            let values = matches.get_raw(name).into_iter().flatten();
            command.extend(values.map(|value| command_line::flag(name, value.to_str())));
        }
    }
    command
}

fn solve(question: &Arc<dyn Solvable>, workers: usize, limits: Limits) -> Result<Vec<u8>, Refusal> {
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
    let bar = terminal::progress_bar(PROGRESS_STEPS.into());
    while let Some(left) = limits.deadline.checked_sub(began.elapsed()) {
        match outcome.recv_timeout(left.min(PROGRESS_INTERVAL)) {
            Ok(outcome) => return outcome.map(|solution| solution.json),
            Err(mpsc::RecvTimeoutError::Disconnected) => return Err(engine::bug()),
            #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is from 0 to 1")]
            Err(mpsc::RecvTimeoutError::Timeout) => {
                bar.set_position((job.progress() * f64::from(PROGRESS_STEPS)) as u64);
            }
        }
    }
    Err(late)
}
