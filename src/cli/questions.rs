//! A subcommand for each question, which answers it with no server.

use std::{
    io,
    process::ExitCode,
    sync::{Arc, mpsc},
    thread,
    time::{Duration, Instant},
};

use clap::{Arg, ArgAction, ArgMatches, Args, Command};
use indicatif::{ProgressBar, ProgressStyle};

use super::output::{REFUSED, print, print_error};
use crate::{
    api::{
        ENDPOINTS, Endpoint, Route,
        params::{Param, ParamType},
    },
    config::{self, Resources},
    domain::{Code, Refusal},
    engine::{self, Limits, Solvable, Work, Workers},
    http::Problem,
    solver::{Allowance, Halt, Job},
};

/// How often the progress bar moves. Work that ends sooner shows no bar.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// Refuse or stop work that takes longer [default: none]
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
        let command = LimitFlags::augment_args(command)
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
        ParamType::Text | ParamType::List | ParamType::Rows => {
            flag.value_name(param.name.to_ascii_uppercase())
        }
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
pub fn answer(endpoint: &'static Endpoint, matches: &ArgMatches, flags: &LimitFlags) -> io::Result<ExitCode> {
    match solve(endpoint, matches, flags) {
        Ok(mut json) => {
            json.push(b'\n');
            print(&json).map(|()| ExitCode::SUCCESS)
        }
        Err(refusal) => {
            let status = if refusal.code == Code::Internal { ExitCode::FAILURE } else { REFUSED.into() };
            print_error(&serde_json::to_string(&Problem::from(refusal))?);
            Ok(status)
        }
    }
}

fn solve(endpoint: &'static Endpoint, matches: &ArgMatches, flags: &LimitFlags) -> Result<Vec<u8>, Refusal> {
    let mut params = endpoint.params();
    for param in endpoint.route.params {
        for text in matches.get_many::<String>(param.name).into_iter().flatten() {
            params.add(param, text)?;
        }
    }
    let question = endpoint.ask(&params)?;
    let limits = flags.resources.limits(flags.deadline.unwrap_or(Duration::MAX));
    let plan = question.plan_within(limits).map_err(|refusal| question.advise(limits, refusal))?;
    // The solve's own thread is one of the workers.
    let job = Job::with_workers(Workers::new(flags.resources.workers - 1));
    job.allow(Allowance::outright(limits.room_beyond(plan.cost)));
    run_with_progress(plan.steps, job, limits)
}

/// Runs `work` on another thread, and shows its progress if standard error is a terminal.
fn run_with_progress(work: Work, job: Job, limits: Limits) -> Result<Vec<u8>, Refusal> {
    let (began, job, (sender, outcome)) = (Instant::now(), Arc::new(job), mpsc::channel());
    thread::spawn({
        let job = Arc::clone(&job);
        move || sender.send(work(&job))
    });
    let style =
        ProgressStyle::with_template("{wide_bar} {percent:>3}% {elapsed}").map_err(|_| engine::bug())?;
    // Dropping the bar clears it.
    let bar = ProgressBar::new(1000).with_style(style);
    while let Some(left) = limits.deadline.checked_sub(began.elapsed()) {
        match outcome.recv_timeout(left.min(PROGRESS_INTERVAL)) {
            Ok(Ok(solution)) => return Ok(solution.json),
            Ok(Err(Halt::Refused(refusal))) => return Err(refusal),
            Ok(Err(Halt::Cancelled | Halt::NeedsMore(_))) | Err(mpsc::RecvTimeoutError::Disconnected) => {
                return Err(engine::bug());
            }
            #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is from 0 to 1")]
            Err(mpsc::RecvTimeoutError::Timeout) => bar.set_position((job.progress() * 1000.0) as u64),
        }
    }
    Err(limits.out_of_time())
}
