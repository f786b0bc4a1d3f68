//! `--from` against the solver's own time, its memory on a longer table, and its refusal of an endless
//! row: `cargo bench --bench table`. It needs Linux.

#[path = "../tests/api/server.rs"]
mod server;

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, ExitCode, Stdio},
    thread,
    time::{Duration, Instant},
};

use knightwalk::internals::{
    api::{ENDPOINTS, ParsedQuestion},
    solver::Job,
    table::{self, Template},
};
use server::{BINARY, command};

const ROWS: usize = 100_000;
const ROUNDS: usize = 7;

/// A table of questions within the two puzzles' own limits, in which the first column is carried through.
fn questions(subcommand: &str, rows: usize) -> String {
    let mut random = fastrand::Rng::with_seed(688);
    let row = |id| {
        if subcommand == "dialer" {
            return format!("{id},{}\n", random.u32(1..=5000));
        }
        let n = random.u32(1..=25);
        format!("{id},{n},{},{},{}\n", random.u32(0..=100), random.u32(0..n), random.u32(0..n))
    };
    let header = if subcommand == "dialer" { "id,n\n" } else { "id,n,k,row,column\n" };
    header.to_owned() + &(0..rows).map(row).collect::<String>()
}

fn from(subcommand: &str, file: &Path) -> Command {
    let mut command = command(BINARY);
    command.args([subcommand, "--workers=1", "--from"]).arg(file).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn time(work: impl FnOnce()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}

/// The ratio of the two medians. The rounds alternate, so that both see the same machine.
fn compare(mut measured: impl FnMut(), mut baseline: impl FnMut()) -> (f64, String) {
    let rounds: (Vec<_>, Vec<_>) = (0..ROUNDS).map(|_| (time(&mut measured), time(&mut baseline))).unzip();
    let [measured, baseline] = <[_; 2]>::from(rounds).map(|mut times| {
        times.sort();
        times[ROUNDS / 2]
    });
    (measured.div_duration_f64(baseline), format!("{measured:.1?} against {baseline:.1?}"))
}

/// The whole program against what `Server-Timing` counts: planning and solving questions that are parsed already.
fn speed(subcommand: &str, file: &Path) -> (f64, String) {
    let text = questions(subcommand, ROWS);
    fs::write(file, &text).unwrap();
    let endpoint = ENDPOINTS.iter().find(|endpoint| endpoint.route.path[1..] == *subcommand).unwrap();
    let template = Template { endpoint, params: endpoint.params(), write_problem: |_, _| {} };
    let rows = table::read(text.as_bytes(), template).unwrap().rows;
    let parsed: Vec<ParsedQuestion> = rows.map(|row| row.unwrap().question().unwrap()).collect();
    let solve = |question: &ParsedQuestion| question.plan().unwrap().run(&Job::default()).is_ok();
    compare(
        || assert!(from(subcommand, file).status().unwrap().success()),
        || assert!(parsed.iter().all(solve)),
    )
}

/// The peak memory in KiB, read when every row has been answered and the input is still open.
fn peak_memory(rows: usize) -> f64 {
    let mut child =
        from("probability", Path::new("-")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let writer =
        thread::spawn(move || stdin.write_all(questions("probability", rows).as_bytes()).map(|()| stdin));
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().nth(rows).is_some());
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    drop(writer.join());
    child.wait().unwrap();
    status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

fn memory() -> (f64, String) {
    let (long, short) = (peak_memory(10 * ROWS), peak_memory(ROWS));
    (long / short, format!("{long} KiB against {short} KiB"))
}

/// A row of 100 MiB against one that is just over the limit. The time must not grow with the row.
fn long_row(huge: &Path) -> (f64, String) {
    let just_over = huge.with_extension("small.csv");
    for (file, bytes) in [(huge, 100 << 20), (&just_over, 1 << 20)] {
        fs::write(file, format!("n,note\n2,{}\n", "a".repeat(bytes))).unwrap();
    }
    let refuse = |file| assert_eq!(from("dialer", file).status().unwrap().code(), Some(2));
    let ratio = compare(|| refuse(huge), || refuse(&just_over));
    fs::remove_file(huge).unwrap();
    ratio
}

fn main() -> ExitCode {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("table.csv");
    let rows = [
        ("probability: 100,000 rows, against the solver", speed("probability", &file), 2.0),
        ("dialer: 100,000 rows, against the solver", speed("dialer", &file), 2.0),
        // The peak of one and the same run varies by a few pages.
        ("peak memory: 1,000,000 rows, against 100,000", memory(), 1.05),
        ("refusing a row: 100 MiB, against 1 MiB", long_row(&file), 1.5),
    ];
    for (name, (ratio, detail), target) in &rows {
        println!(
            "{name}: {ratio:.2}× (at most {target}×{}), {detail}",
            if ratio <= target { "" } else { ", MISSED" }
        );
    }
    if rows.iter().all(|(_, (ratio, _), target)| ratio <= target) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
