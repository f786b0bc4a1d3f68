//! The exact count of the paths that end on their start, from a sweep of half their moves.
//!
//! A path can be walked backward. So if c paths of k/2 moves join a square to the start, c² round trips
//! have that square half way. Cost: a third of the whole sweep's, since the counts are shorter too.

use crate::{
    domain::big::{Natural, prelude::*},
    solver::{
        Cost, Halt, Job, big,
        counting::{CountSize, Counting, CountingSweep, Goal, Layer, TableSize, Walks},
        planner::{Algorithm, Estimate},
        probability::{
            count_task::CountTask,
            space::{ClassGraph, Fold},
        },
    },
};

/// The rows widen as their counts grow, so the mean count has this share of the last row's bits.
const MEAN_BITS_SHARE: f64 = 0.75;

/// Applies to a leaper's paths of one even length.
pub struct RoundTrip;

impl Algorithm<CountTask> for RoundTrip {
    fn estimate(&self, task: &CountTask) -> Option<Estimate> {
        let CountTask { ref walk, moves, up_to, from_every_square, modulus, .. } = *task;
        let is_round_trip = walk.target == Some(walk.start) && moves.is_multiple_of(2);
        let is_one_exact_count = !up_to && !from_every_square && modulus.is_none();
        (is_round_trip && is_one_exact_count && !walk.legal && walk.slides.is_empty()).then(|| {
            let (whole, bits) = (task.table_size(task.goal()), task.goal().bits(task) / 2.0);
            let half = TableSize { entries: whole.entries / 2.0, edges: whole.edges / 2.0, ..whole };
            let sweep = half.cost(moves / 2, CountSize::Bits(MEAN_BITS_SHARE * bits));
            let square = Cost::new(big::multiply_cost(bits, bits).nanos, big::bytes(bits));
            (task.building_cost() + sweep + square * ClassGraph::most_classes(walk) as f64).into()
        })
    }

    fn run(&self, task @ CountTask { walk, .. }: &CountTask, job: &Job) -> Result<Vec<Natural>, Halt> {
        let ClassGraph { graph, squares, .. } = ClassGraph::of(walk, job)?;
        let ends = squares.iter().map(|&square| walk.may_end_on(square)).collect();
        let starts = (0..squares.len()).map(|class| [class]).collect();
        let walks = Walks { is_pruned: true, ..Walks::new(vec![Layer { edges: graph, ends, starts }]) };
        let half_way = Goal { steps: task.moves / 2, groups: squares.len(), ..task.goal() };

        let (fold, mut trips) = (Fold::of(walk), Natural::ZERO);
        for (paths, square) in CountingSweep::counts(&walks, half_way, job)?.iter().zip(squares) {
            trips += big::multiply(paths, paths, job)? * Natural::from(fold.orbit_size(square));
        }
        Ok(vec![trips])
    }
}
