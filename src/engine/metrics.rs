//! Counts of answers and solves.

use std::time::Duration;

use prometheus_client::{
    metrics::{
        counter::Counter,
        family::Family,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

use super::{answer::Source, solvable::Solution};
use crate::solver::Halt;

/// The labels of a metric, as names and values. They are static, so none can hold a caller's text.
pub type Labels<const N: usize> = [(&'static str, &'static str); N];

pub struct EngineMetrics {
    /// The counter of hits within `answers`. It is kept here to spare the commonest case a look-up.
    hits: Counter,
    answers: Family<Labels<1>, Counter>,
    solves: Family<Labels<2>, Counter>,
    durations: Family<Labels<2>, Histogram>,
    halts: Family<Labels<1>, Counter>,
}

impl EngineMetrics {
    pub fn new(registry: &mut Registry) -> Self {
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
        metrics
    }

    pub fn count_answer(&self, source: Source) {
        match source {
            Source::Hit => self.hits.inc(),
            _ => self.answers.get_or_create(&[("result", source.into())]).inc(),
        };
    }

    pub fn count_solve(&self, label: &'static str, outcome: &Result<Solution, Halt>, took: Duration) {
        let reason = match outcome {
            Ok(solution) => {
                let labels = [("route", label), ("method", solution.method)];
                self.solves.get_or_create(&labels).inc();
                self.durations.get_or_create(&labels).observe(took.as_secs_f64());
                return;
            }
            Err(Halt::Cancelled) => "cancelled",
            Err(halt) if halt.is_bug() => "panicked",
            Err(Halt::Refused(_)) => "refused",
        };
        self.halts.get_or_create(&[("reason", reason)]).inc();
    }
}
