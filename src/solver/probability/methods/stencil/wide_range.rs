//! The folded sweep with an exponent in every cell.
//!
//! It serves a target so far in the tail that its count cannot share a scale with the rest of the
//! grid. It is not vectorised, and it never withholds a result.

use crate::solver::{
    Cost, Halt, Job,
    calibration::board::wide_range::{CLASS_NANOS, LEAP_NANOS, SWEEP_NANOS},
    planner::{Algorithm, Estimate},
    probability::{
        scaled::Scaled,
        space::ClassGraph,
        task::{PerMove, SurvivalTask},
    },
};

/// Sweeps the classes of squares in numbers that cannot underflow.
pub struct WideRange;

impl Algorithm<SurvivalTask> for WideRange {
    fn estimate(&self, task: &SurvivalTask) -> Option<Estimate> {
        let classes = ClassGraph::most_classes(&task.walk) as f64;
        let sweep = SWEEP_NANOS + classes * (CLASS_NANOS + LEAP_NANOS * task.walk.leaps.len() as f64);
        let sweeps = Cost::new(sweep * task.last() as f64, 2.0 * classes * size_of::<Scaled>() as f64);
        Some((ClassGraph::estimate(&task.walk) + sweeps).into())
    }

    fn run(&self, task: &SurvivalTask, job: &Job) -> Result<PerMove<Option<Scaled>>, Halt> {
        let graph = ClassGraph::of(&task.walk, job)?;
        let mut counts = graph.endings(&task.walk, &Scaled::ONE, &Scaled::ZERO);
        let (mut longer, mut done) = (counts.clone(), 0);
        let after = |&k: &u64| {
            while done < k {
                for (count, moves) in longer.iter_mut().zip(graph.moves()) {
                    job.checkpoint()?;
                    *count = moves.iter().map(|&next| counts[next]).sum();
                }
                std::mem::swap(&mut counts, &mut longer);
                done += 1;
                job.advance(done, task.last())?;
            }
            Ok(Some(task.walk.probability_of(counts[graph.start], k)))
        };
        task.moves.iter().map(after).collect()
    }
}
