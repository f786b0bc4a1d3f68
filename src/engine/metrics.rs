//! The metrics of answers, of solves, and of the lanes that they run in.

use std::time::Duration;

use prometheus_client::{
    metrics::{
        counter::Counter,
        family::Family,
        gauge::{ConstGauge, Gauge},
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

use super::{answer::Source, limits::Limits, solvable::Solution};
use crate::solver::Halt;

/// The labels of a metric, as names and values. They are static, so none can hold a caller's text.
pub type Labels<const N: usize> = [(&'static str, &'static str); N];

/// Counts of answers and solves.
pub struct EngineMetrics {
    /// The counter of hits within `answers`. It is kept here to spare the commonest case a look-up.
    hits: Counter,
    answers: Family<Labels<1>, Counter>,
    solves: Family<Labels<2>, Counter>,
    durations: Family<Labels<2>, Histogram>,
    halts: Family<Labels<1>, Counter>,
}

impl EngineMetrics {
    pub(super) fn new(registry: &mut Registry) -> Self {
        let answers = Family::<Labels<1>, Counter>::default();
        let metrics = Self {
            hits: answers.get_or_create_owned(&[("result", Source::Hit.into())]),
            answers,
            solves: Family::default(),
            durations: Family::new_with_constructor(|| Histogram::new(exponential_buckets(1e-5, 10.0, 7))),
            halts: Family::default(),
        };
        registry.register("cache_lookups", "Answers, by hit, miss or shared", metrics.answers.clone());
        registry.register("solves", "Finished solves", metrics.solves.clone());
        registry.register("solve_duration_seconds", "Time in finished solves", metrics.durations.clone());
        registry.register("solves_halted", "Solves that gave no answer", metrics.halts.clone());
        // Prometheus sees no increase in a series that first appears at 1, so each starts at 0.
        for result in ["miss", "shared"] {
            drop(metrics.answers.get_or_create(&[("result", result)]));
        }
        for reason in ["cancelled", "panicked", "readmitted", "refused"] {
            drop(metrics.halts.get_or_create(&[("reason", reason)]));
        }
        metrics
    }

    /// Makes the series exist for the solves of questions with this `label`, by each of `methods`.
    pub fn start_solves_at_zero(&self, label: &'static str, methods: &[&'static str]) {
        for method in methods {
            let labels = [("route", label), ("method", method)];
            drop(self.solves.get_or_create(&labels));
            drop(self.durations.get_or_create(&labels));
        }
    }

    pub(super) fn count_answer(&self, source: Source) {
        match source {
            Source::Hit => self.hits.inc(),
            _ => self.answers.get_or_create(&[("result", source.into())]).inc(),
        };
    }

    pub(super) fn count_solve(&self, label: &'static str, outcome: &Result<Solution, Halt>, took: Duration) {
        let reason = match outcome {
            Ok(solution) => {
                let labels = [("route", label), ("method", solution.method)];
                self.solves.get_or_create(&labels).inc();
                self.durations.get_or_create(&labels).observe(took.as_secs_f64());
                return;
            }
            Err(Halt::NeedsMore(_)) => "readmitted",
            Err(Halt::Cancelled) => "cancelled",
            Err(halt) if halt.is_bug() => "panicked",
            Err(Halt::Refused(_)) => "refused",
        };
        self.halts.get_or_create(&[("reason", reason)]).inc();
    }
}

/// Shows the settings as gauges, so that a query can compare what is in use with its limit.
pub fn register_settings(workers: usize, limits: Limits, cache_bytes: usize, registry: &mut Registry) {
    let settings = [
        ("workers", "Heavy solves that may run at once", workers),
        ("solve_memory_limit_bytes", "Memory that heavy solves may use together", limits.solve_bytes),
        ("cache_limit_bytes", "Memory that the cache may hold", cache_bytes),
    ];
    for (name, help, value) in settings {
        registry.register(name, help, ConstGauge::new(value as u64));
    }
}

/// The metrics of one lane of the pool.
#[derive(Clone)]
pub struct LaneMetrics {
    pub waiting: Gauge,
    pub running: Gauge,
    pub memory_bytes: Gauge,
    pub wait_seconds: Histogram,
}

impl Default for LaneMetrics {
    fn default() -> Self {
        Self {
            waiting: Gauge::default(),
            running: Gauge::default(),
            memory_bytes: Gauge::default(),
            wait_seconds: Histogram::new([1e-4, 1e-3, 0.01, 0.1, 0.25, 1.0, 2.5, 5.0, 10.0]),
        }
    }
}

/// Registers the metrics of the lanes with these `names`.
pub fn register_lanes<const N: usize>(names: [&'static str; N], registry: &mut Registry) -> [LaneMetrics; N] {
    let [waiting, running, memory] = [(); 3].map(|()| Family::<Labels<1>, Gauge>::default());
    let waits = Family::<Labels<1>, Histogram>::new_with_constructor(|| LaneMetrics::default().wait_seconds);
    registry.register("queue_depth", "Solves that wait for a worker or for memory", waiting.clone());
    registry.register("queue_wait_seconds", "Time until a solve started, or was given up", waits.clone());
    registry.register("solves_running", "Solves that hold a worker", running.clone());
    registry.register("solve_memory_bytes", "Memory that running solves have reserved", memory.clone());
    names.map(|name| [("lane", name)]).map(|lane| LaneMetrics {
        waiting: waiting.get_or_create_owned(&lane),
        running: running.get_or_create_owned(&lane),
        memory_bytes: memory.get_or_create_owned(&lane),
        wait_seconds: waits.get_or_create_owned(&lane),
    })
}
