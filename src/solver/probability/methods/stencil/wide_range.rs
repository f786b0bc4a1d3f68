//! The folded sweep with an exponent in every cell. It takes any walk, legal or not.
//!
//! It serves a target so far in the tail that its probability cannot share a scale with the rest of the
//! grid. Cost: O(k × classes × moves), not vectorised. The relative error is a few roundings for each
//! move, 0 means impossible, and it never withholds a result.

use crate::solver::{
    Cost, Halt, Job,
    calibration::board::wide_range::{CLASS_NANOS, DIVISION_NANOS, LEAP_NANOS, SWEEP_NANOS},
    planner::{Algorithm, Estimate},
    probability::{
        space::ClassGraph,
        task::{MOST_LEGAL_SWEEPS, PerMove, SurvivalTask},
    },
    scaled::Scaled,
};

/// Sweeps the classes of squares in numbers that cannot underflow.
pub struct WideRange;

impl Algorithm<SurvivalTask> for WideRange {
    fn estimate(&self, task @ SurvivalTask { walk, .. }: &SurvivalTask) -> Option<Estimate> {
        let classes = ClassGraph::most_classes(walk) as f64;
        let dividing = if walk.legal { DIVISION_NANOS } else { 0.0 };
        let sweep =
            SWEEP_NANOS + classes * (CLASS_NANOS + dividing + LEAP_NANOS * f64::from(walk.most_moves()));
        let sweeps = Cost::new(sweep * task.last() as f64, 2.0 * classes * size_of::<Scaled>() as f64);
        (!walk.legal || task.last() <= MOST_LEGAL_SWEEPS)
            .then(|| (ClassGraph::estimate(walk) + sweeps).into())
    }

    fn run(
        &self,
        task @ SurvivalTask { walk, moves }: &SurvivalTask,
        job: &Job,
    ) -> Result<PerMove<Option<Scaled>>, Halt> {
        let graph = ClassGraph::of(walk, job)?;
        let at_rest = |&square| Scaled::from(f64::from(walk.may_end_on(square)));
        let mut weights: Vec<_> = graph.squares.iter().map(at_rest).collect();
        let (mut longer, mut done) = (weights.clone(), 0);
        let after = |&k: &u64| {
            while done < k {
                for (weight, moves) in longer.iter_mut().zip(graph.graph.rows()) {
                    job.checkpoint()?;
                    let degree = moves.len() as f64;
                    let sum: Scaled = moves.map(|next| weights[next]).sum();
                    *weight = if walk.legal { sum / degree.into() } else { sum };
                }
                std::mem::swap(&mut weights, &mut longer);
                done += 1;
                job.advance(done, task.last())?;
            }
            Ok(Some(walk.probability_of(weights[graph.start], k)))
        };
        moves.iter().map(after).collect()
    }
}
