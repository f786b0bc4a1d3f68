//! The three tables, and the timing behind them.

use std::{
    cell::Cell,
    fmt,
    hint::black_box,
    ops::RangeInclusive,
    process::ExitCode,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::{Duration, Instant},
};

use knightwalk::internals::{
    engine::{Limits, MIB},
    parse_url,
    solver::{Cost, Job, calibration::CostModel},
};

use crate::ALLOCATOR;

/// A batch repeats the work until it is long enough for the clock.
const BATCH: Duration = Duration::from_millis(2);
/// Batches go on for this long, and the best one counts: noise only ever adds time.
const TIME_PER_ROW: Duration = Duration::from_millis(400);
/// A row that misses goes on for up to this long, in case it met a busy spell on the machine.
const TIME_FOR_A_MISS: Duration = Duration::from_secs(15);
/// A fit makes a planned time this many times the measured one, on the machine that it is made on.
const FITTED_RATIOS: RangeInclusive<f64> = 1.0..=3.0;
/// On any machine, a plan must cover the measured time, and be of its order of magnitude.
const PLANNED_RATIOS: RangeInclusive<f64> = 1.0..=15.0;
/// The limits of a server with no flags.
const DEFAULT_LIMITS: Limits = Limits { deadline: Duration::from_secs(10), solve_bytes: 512 * MIB };

/// How many rows have failed their checks.
static MISSES: AtomicUsize = AtomicUsize::new(0);

/// Says how many rows failed their checks, and fails if any did.
pub fn verdict() -> ExitCode {
    match MISSES.load(Relaxed) {
        0 => ExitCode::SUCCESS,
        misses => {
            eprintln!("\nRows that failed their checks: {misses}");
            ExitCode::FAILURE
        }
    }
}

/// What a row has to reach: about 70% of the speed that was measured for it.
#[derive(Clone, Copy)]
pub enum Floor {
    /// At least this many times as fast as the baseline.
    Speedup(f64),
    /// At most this many times the baseline's time.
    Within(f64),
}

impl Floor {
    fn is_met(self, baseline_nanos: f64, our_nanos: f64) -> bool {
        match self {
            Self::Speedup(least) => baseline_nanos >= least * our_nanos,
            Self::Within(most) => our_nanos <= most * baseline_nanos,
        }
    }
}

/// The table of our times against a baseline's.
pub struct Speeds(Table);

impl Speeds {
    pub fn new(filter: &str) -> Self {
        let header = format!("{:>10} {:>10} {:>10}  floor", "baseline", "ours", "ratio");
        Self(Table::new("speed", header, filter))
    }

    /// Times both in alternate batches, so that they meet the same noise.
    pub fn compare<A, B>(
        &self,
        work: &str,
        floor: Floor,
        baseline: impl FnMut() -> A,
        ours: impl FnMut() -> B,
    ) {
        self.compare_scaled(work, floor, 1.0, baseline, ours);
    }

    /// The same, for a baseline that does only one part in `scale` of the work.
    pub fn compare_scaled<A, B>(
        &self,
        work: &str,
        floor: Floor,
        scale: f64,
        baseline: impl FnMut() -> A,
        ours: impl FnMut() -> B,
    ) {
        if !self.0.wants(work) {
            return;
        }
        let (mut baseline, mut ours) = (Timer::new(baseline), Timer::new(ours));
        let (began, mut met) = (Instant::now(), false);
        while began.elapsed() < if met { TIME_PER_ROW } else { TIME_FOR_A_MISS } {
            baseline.batch();
            ours.batch();
            met = floor.is_met(baseline.best_nanos * scale, ours.best_nanos);
        }
        let (baseline, ours) = (baseline.best_nanos * scale, ours.best_nanos);
        let (ratio, goal) = match floor {
            Floor::Speedup(least) => (baseline / ours, format!("≥ {least}× as fast")),
            Floor::Within(most) => (ours / baseline, format!("≤ {most}× the time")),
        };
        let note = if scale > 1.0 { format!(" (baseline scaled by {scale})") } else { String::new() };
        let (baseline, ours) = (Nanos(baseline), Nanos(ours));
        self.0.print(work, &format!("{baseline:>10} {ours:>10} {ratio:>9.2}×  {goal}{note}"), met);
    }
}

/// The table of planned costs against measured ones.
pub struct Estimates(Table);

impl Estimates {
    pub fn new(filter: &str) -> Self {
        let header = format!(
            "{:>10} {:>10} {:>7} {:>10} {:>10}  1× to 15× the time, no less memory",
            "planned", "took", "ratio", "planned", "held"
        );
        Self(Table::new("estimate", header, filter))
    }

    /// Measures the time and the peak memory of `solve`, which was planned to take `cost`.
    pub fn check<T>(&self, work: &str, cost: Cost, solve: impl FnMut() -> T) {
        self.measure(work, cost, solve, |ratio| PLANNED_RATIOS.contains(&ratio));
    }

    /// The same for work that must be admitted under the default limits, however loose its plan.
    pub fn check_deadline<T>(&self, work: &str, cost: Cost, solve: impl FnMut() -> T) {
        let is_admitted = DEFAULT_LIMITS.check(cost).is_ok();
        self.measure(&format!("deadline {work}"), cost, solve, |ratio| is_admitted && ratio >= 1.0);
    }

    /// Prints a row, which passes if its memory was planned for and `accepts` takes its ratio.
    fn measure<T>(&self, work: &str, cost: Cost, solve: impl FnMut() -> T, accepts: impl Fn(f64) -> bool) {
        if !self.0.wants(work) {
            return;
        }
        let before = ALLOCATOR.current_usage();
        ALLOCATOR.reset_peak_usage();
        let (began, mut timer) = (Instant::now(), Timer::new(solve));
        let held = ALLOCATOR.peak_usage().saturating_sub(before) as f64;
        while timer.best_nanos > cost.nanos && began.elapsed() < TIME_FOR_A_MISS {
            timer.batch();
        }
        let took = timer.best();
        let ratio = cost.nanos / took;
        let nanos = format!("{:>10} {:>10} {ratio:>6.2}×", Nanos(cost.nanos), Nanos(took));
        let memory = format!("{:>7.1} kB {:>7.1} kB", cost.bytes / 1e3, held / 1e3);
        self.0.print(work, &format!("{nanos} {memory}"), accepts(ratio) && cost.bytes >= held);
    }
}

/// The table of what a new fit would make of each constant in `solver::calibration`.
///
/// A model is timed on work whose cost is mostly its own. Its constants are then scaled together, so
/// that the ratios of planned to measured time lie around the middle of [`FITTED_RATIOS`].
pub struct Fits(Table);

impl Fits {
    pub fn new(filter: &str) -> Self {
        Self(Table::new("fit", format!("{:>10} {:>10}", "now", "new fit"), filter))
    }

    /// Fits `model` to the questions that these URLs ask.
    pub fn questions(&self, model: CostModel, urls: &[&str]) {
        self.model(model, urls.iter().map(|url| planned(url)));
    }

    /// Fits `model` to pieces of work, each with its planned cost.
    pub fn model<T>(&self, model: CostModel, work: impl IntoIterator<Item = (Cost, impl FnMut() -> T)>) {
        let name = model.module.rsplit("calibration::").next().unwrap_or(model.module);
        if !self.0.wants(name) {
            return;
        }
        let ratios = work.into_iter().map(|(cost, solve)| cost.nanos / Timer::new(solve).best());
        let (least, most) =
            ratios.fold((f64::INFINITY, 0.0), |(least, most), ratio| (ratio.min(least), ratio.max(most)));
        let scale = (FITTED_RATIOS.start() * FITTED_RATIOS.end() / (least * most)).sqrt();
        self.0.print(
            name,
            &format!("planned at {least:.2}× to {most:.2}× the time: scale by {scale:.2}"),
            true,
        );
        for (constant, nanos) in model.nanos {
            println!("    {constant:<60} {nanos:>10.3} {:>10.3}", nanos * scale);
        }
    }
}

/// The planned cost of the question that `url` asks, and the work from its plan to its JSON.
pub fn planned(url: &str) -> (Cost, impl Fn() -> Vec<u8> + use<>) {
    let question = parse_url(url).expect("the question is valid");
    let plan = move || question.plan().expect("it can be planned");
    (plan().cost, move || plan().run(&Job::default()).expect("it has an answer").json)
}

struct Table {
    name: &'static str,
    /// Taken when the first row is printed.
    header: Cell<Option<String>>,
    filter: String,
}

impl Table {
    fn new(name: &'static str, header: String, filter: &str) -> Self {
        Self { name, header: Cell::new(Some(header)), filter: filter.to_owned() }
    }

    fn wants(&self, work: &str) -> bool {
        format!("{} {work}", self.name).contains(&self.filter)
    }

    fn print(&self, work: &str, cells: &str, met: bool) {
        if let Some(header) = self.header.take() {
            println!("\n{:<64} {header}", self.name);
        }
        MISSES.fetch_add(usize::from(!met), Relaxed);
        println!("{work:<64} {cells}{}", if met { "" } else { "  MISSED" });
    }
}

/// Some work, and the least time that it has taken.
struct Timer<F> {
    work: F,
    repeats: u32,
    best_nanos: f64,
}

impl<T, F: FnMut() -> T> Timer<F> {
    /// Does the work once.
    fn new(work: F) -> Self {
        let mut timer = Self { work, repeats: 1, best_nanos: f64::INFINITY };
        timer.batch();
        timer
    }

    /// The least time of the work, after some more batches if it is short.
    fn best(mut self) -> f64 {
        let (began, first) = (Instant::now(), Duration::from_secs_f64(self.best_nanos / 1e9));
        while first + began.elapsed() < TIME_PER_ROW / 4 {
            self.batch();
        }
        self.best_nanos
    }

    fn batch(&mut self) {
        let began = Instant::now();
        for _ in 0..self.repeats {
            black_box((self.work)());
        }
        let took = began.elapsed();
        self.best_nanos = self.best_nanos.min(took.as_secs_f64() * 1e9 / f64::from(self.repeats));
        if took < BATCH {
            self.repeats *= 2;
        }
    }
}

/// A time, shown in the unit that suits it.
struct Nanos(f64);

impl fmt::Display for Nanos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Duration::try_from_secs_f64(self.0 / 1e9) {
            Ok(time) => f.pad(&format!("{time:.1?}")),
            Err(_) => f.pad("for ever"),
        }
    }
}
