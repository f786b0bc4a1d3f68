//! Tables on the command line: a file against the solver's own time, ranges against a file, two workers
//! against one, and memory against the length: `cargo bench --bench table`. It needs Linux and two cores.

#[path = "../tests/api/server.rs"]
mod server;

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, ExitCode, Stdio},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use knightwalk::internals::{
    api::ENDPOINTS,
    engine::Solvable,
    solver::Job,
    table::{self, Table, Template},
};
use server::{BINARY, command};

const ROWS: usize = 100_000;
const ROUNDS: usize = 7;

/// The ratio of two measurements, and the two in words.
type Ratio = (f64, String);

/// What a ratio must be for the benchmark to pass. For a speed, that is about 70% of what was measured.
enum Bound {
    AtMost(f64),
    AtLeast(f64),
}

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

fn knightwalk(line: &str) -> Command {
    let mut command = command(BINARY);
    command.args(line.split(' ')).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn from(subcommand: &str, file: &Path) -> Command {
    let mut command = knightwalk(&format!("{subcommand} --workers=1 --from"));
    command.arg(file);
    command
}

/// Ranges that make this many cheap rows.
fn cheap_range(rows: usize, workers: usize) -> Command {
    knightwalk(&format!("dialer --modulus=1..{} --n=1..1000 --format=csv --workers={workers}", rows / 1000))
}

fn succeed(mut command: Command) {
    assert!(command.status().unwrap().success());
}

fn time(work: impl FnOnce()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}

/// The ratio of the two medians. The rounds alternate, so that both see the same machine.
fn compare(mut measured: impl FnMut(), mut baseline: impl FnMut()) -> Ratio {
    let rounds: (Vec<_>, Vec<_>) = (0..ROUNDS).map(|_| (time(&mut measured), time(&mut baseline))).unzip();
    let [measured, baseline] = <[_; 2]>::from(rounds).map(|mut times| {
        times.sort();
        times[ROUNDS / 2]
    });
    (measured.div_duration_f64(baseline), format!("{measured:.1?} against {baseline:.1?}"))
}

/// The whole program against what `Server-Timing` counts: planning and solving questions that are parsed already.
fn speed(subcommand: &str, file: &Path) -> Ratio {
    let text = questions(subcommand, ROWS);
    fs::write(file, &text).unwrap();
    let endpoint = ENDPOINTS.iter().find(|endpoint| endpoint.route.path[1..] == *subcommand).unwrap();
    let Table { report, rows } =
        table::read_file(text.as_bytes(), Template::new(endpoint, |_, _| {})).unwrap();
    let parsed: Vec<Arc<dyn Solvable>> = rows.map(|row| report.question(&row.unwrap()).unwrap()).collect();
    let solve = |question: &Arc<dyn Solvable>| question.plan().unwrap().run(&Job::default()).is_ok();
    compare(|| succeed(from(subcommand, file)), || assert!(parsed.iter().all(solve)))
}

/// Every board up to 25 and every k up to 100, as ranges against the same rows in a file.
fn ranges_against_file(file: &Path) -> Ratio {
    let rows = (1..=25).flat_map(|n| (0..=100).map(move |k| format!("{n},{k}\n")));
    fs::write(file, "n,k\n".to_owned() + &rows.collect::<String>()).unwrap();
    let question = "probability --start=corner --format=csv";
    let ranges = format!("{question} --workers=1 --n=1..25 --k=0..100");
    // One run is too short for the clock.
    compare(
        || (0..10).for_each(|_| succeed(knightwalk(&ranges))),
        || (0..10).for_each(|_| succeed(from(question, file))),
    )
}

/// How many times as fast a million rows are on two workers. Both must print the same bytes.
fn second_worker() -> Ratio {
    let [alone, together] =
        [1, 2].map(|workers| cheap_range(10 * ROWS, workers).stdout(Stdio::piped()).output());
    assert!(alone.unwrap().stdout == together.unwrap().stdout, "the rows are out of order");
    compare(|| succeed(cheap_range(10 * ROWS, 1)), || succeed(cheap_range(10 * ROWS, 2)))
}

/// The peak memory in KiB of a program that has printed this many `rows`, and has not ended.
fn peak_memory(mut child: Child, rows: usize) -> f64 {
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.nth(rows).is_some());
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

/// The input stays open until the memory has been read.
fn file_memory(rows: usize) -> f64 {
    let mut command = from("probability", Path::new("-"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let _writer =
        thread::spawn(move || stdin.write_all(questions("probability", rows).as_bytes()).map(|()| stdin));
    peak_memory(child, rows)
}

/// The range has 10,000 rows more than are read, which keep the program waiting.
fn range_memory(rows: usize) -> f64 {
    peak_memory(cheap_range(rows + 10_000, 1).stdout(Stdio::piped()).spawn().unwrap(), rows)
}

fn memory_growth(peak_memory: fn(usize) -> f64) -> Ratio {
    let (long, short) = (peak_memory(10 * ROWS), peak_memory(ROWS));
    (long / short, format!("{long} KiB against {short} KiB"))
}

/// A row of 100 MiB against one that is just over the limit. The time must not grow with the row.
fn long_row(huge: &Path) -> Ratio {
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
        ("probability: 100,000 rows, against the solver", speed("probability", &file), Bound::AtMost(3.0)),
        ("dialer: 100,000 rows, against the solver", speed("dialer", &file), Bound::AtMost(9.5)),
        ("2,525 rows: ranges, against a file", ranges_against_file(&file), Bound::AtMost(1.4)),
        ("1,000,000 rows of ranges: one worker, against two", second_worker(), Bound::AtLeast(1.15)),
        (
            "memory of a file: 1,000,000 rows, against 100,000",
            memory_growth(file_memory),
            Bound::AtMost(1.05),
        ),
        (
            "memory of ranges: 1,000,000 rows, against 100,000",
            memory_growth(range_memory),
            Bound::AtMost(1.05),
        ),
        ("refusing a row: 100 MiB, against 1 MiB", long_row(&file), Bound::AtMost(1.5)),
    ];
    let mut status = ExitCode::SUCCESS;
    for (name, (ratio, detail), bound) in rows {
        let (words, limit, is_met) = match bound {
            Bound::AtMost(limit) => ("at most", limit, ratio <= limit),
            Bound::AtLeast(limit) => ("at least", limit, ratio >= limit),
        };
        println!("{name}: {ratio:.2}× ({words} {limit}×{}), {detail}", if is_met { "" } else { ", MISSED" });
        if !is_met {
            status = ExitCode::FAILURE;
        }
    }
    status
}
