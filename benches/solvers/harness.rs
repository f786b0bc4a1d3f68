//! The two tables, and the timing behind them.

use std::{
    cell::Cell,
    fmt,
    hint::black_box,
    time::{Duration, Instant},
};

use knightwalk::internals::solver::Cost;

use crate::ALLOCATOR;

/// A batch repeats the work until it is long enough for the clock.
const BATCH: Duration = Duration::from_millis(2);
/// Batches go on for this long, and the best one counts: noise only ever adds time.
const PATIENCE: Duration = Duration::from_millis(400);

/// What a row has to reach.
#[derive(Clone, Copy)]
pub enum Target {
    /// At least this many times as fast as the baseline.
    Speedup(f64),
    /// At most this many times the baseline's time.
    Within(f64),
}

/// The table of our times against a baseline's.
pub struct Speeds(Table);

impl Speeds {
    pub fn new(filter: &str) -> Self {
        let header = format!("{:>10} {:>10} {:>10}  target", "baseline", "ours", "ratio");
        Self(Table::new("speed", header, filter))
    }

    /// Times both in alternate batches, so that they meet the same noise.
    pub fn compare<A, B>(
        &self,
        work: &str,
        target: Target,
        baseline: impl FnMut() -> A,
        ours: impl FnMut() -> B,
    ) {
        self.compare_scaled(work, target, 1.0, baseline, ours);
    }

    /// The same, for a baseline that does only one part in `scale` of the work.
    pub fn compare_scaled<A, B>(
        &self,
        work: &str,
        target: Target,
        scale: f64,
        baseline: impl FnMut() -> A,
        ours: impl FnMut() -> B,
    ) {
        if !self.0.wants(work) {
            return;
        }
        let (mut baseline, mut ours) = (Timer::new(baseline), Timer::new(ours));
        let began = Instant::now();
        while began.elapsed() < PATIENCE {
            baseline.batch();
            ours.batch();
        }
        let (baseline, ours) = (baseline.best_nanos * scale, ours.best_nanos);
        let (ratio, goal, met) = match target {
            Target::Speedup(least) => {
                (baseline / ours, format!("≥ {least}× as fast"), baseline >= least * ours)
            }
            Target::Within(most) => (ours / baseline, format!("≤ {most}× the time"), ours <= most * baseline),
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
            "{:>10} {:>10} {:>7} {:>10} {:>10}  target: 1× to 3× the time, no less memory",
            "planned", "took", "ratio", "planned", "held"
        );
        Self(Table::new("estimate", header, filter))
    }

    /// Measures the time and the peak memory of `solve`, which was planned to take `cost`.
    pub fn check<T>(&self, work: &str, cost: Cost, solve: impl FnMut() -> T) {
        if !self.0.wants(work) {
            return;
        }
        let before = ALLOCATOR.current_usage();
        ALLOCATOR.reset_peak_usage();
        let began = Instant::now();
        let mut timer = Timer::new(solve);
        let held = ALLOCATOR.peak_usage().saturating_sub(before) as f64;
        while began.elapsed() < PATIENCE / 4 {
            timer.batch();
        }
        let ratio = cost.nanos / timer.best_nanos;
        let nanos = format!("{:>10} {:>10} {ratio:>6.2}×", Nanos(cost.nanos), Nanos(timer.best_nanos));
        let memory = format!("{:>7.1} kB {:>7.1} kB", cost.bytes / 1e3, held / 1e3);
        self.0.print(work, &format!("{nanos} {memory}"), (1.0..=3.0).contains(&ratio) && cost.bytes >= held);
    }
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
