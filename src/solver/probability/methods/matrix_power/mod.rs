//! Raises the matrix of one move to the power k by squaring it. Mirror images have the same walks,
//! so the matrix has one row for each class of them: 10 on a chessboard, in place of 64.
//!
//! Cost: O(classes³ × log k). It only adds and multiplies positive numbers, so every cell's relative
//! error is at most a few roundings for each move, however close the eigenvalues lie.

mod matrix;

use self::matrix::CountMatrix;
use crate::solver::{
    Cost, Halt, Job,
    planner::{Algorithm, Estimate},
    probability::{
        probability_grid::ProbabilityGrid,
        scaled::Scaled,
        space::{ClassGraph, Fold, Walk},
        task::{GridTask, PerMove, SurvivalTask, tolerance},
    },
};

/// Exponentiation by squaring.
pub struct MatrixPower;

impl Algorithm<SurvivalTask> for MatrixPower {
    fn estimate(&self, task: &SurvivalTask) -> Option<Estimate> {
        Some(estimate(&task.walk, &task.moves).into())
    }

    fn run(
        &self,
        SurvivalTask { walk, moves }: &SurvivalTask,
        job: &Job,
    ) -> Result<PerMove<Option<Scaled>>, Halt> {
        let graph = ClassGraph::of(walk, job)?;
        let counts = walks_from_each_class(walk, &graph, moves, job)?;
        Ok(moves
            .iter()
            .zip(counts)
            .map(|(&k, counts)| Some(walk.probability_of(counts[graph.start], k)))
            .collect())
    }
}

impl Algorithm<GridTask> for MatrixPower {
    fn estimate(&self, task: &GridTask) -> Option<Estimate> {
        // Each cell may drift by itself, and a normalised cell is promised to a millionth.
        let keeps_shape = !task.normalized || tolerance(task.moves) <= 1e-6;
        (keeps_shape && task.moves > 0).then(|| estimate(&task.walk, &[task.moves]).into())
    }

    fn run(
        &self,
        &GridTask { board, ref walk, moves, .. }: &GridTask,
        job: &Job,
    ) -> Result<Option<ProbabilityGrid>, Halt> {
        let (graph, fold) = (ClassGraph::among(|_| true, walk, job)?, Fold::of(walk));
        let counts = walks_from_each_class(walk, &graph, &[moves], job)?.remove(0);
        let unit = counts.iter().copied().sum::<Scaled>();
        let mut shares = vec![0.0; counts.len()];
        for (&square, count) in graph.squares.iter().zip(counts).filter(|(_, count)| !count.is_zero()) {
            shares[fold.index(square)] = (count / unit).to_f64();
        }
        Ok(Some(ProbabilityGrid::unfolded(
            board,
            |square| shares[fold.index(square)],
            walk.per_sequence(unit, moves),
        )))
    }
}

/// What [`walks_from_each_class`] takes, with its graph.
fn estimate(walk: &Walk, moves: &[u64]) -> Cost {
    let (classes, points) = (ClassGraph::most_classes(walk) as f64, moves.len() as f64);
    let squarings = f64::from(moves[moves.len() - 1].ilog2());
    let products = moves.iter().map(|k| f64::from(k.count_ones())).sum::<f64>();
    // A square is symmetric, so half of it is computed.
    let nanos = CountMatrix::nanos(classes, squarings + 1.0, squarings * classes / 2.0 + products);
    ClassGraph::estimate(walk) + Cost::new(nanos, CountMatrix::bytes(classes, points))
}

/// For each of `moves`, which ascend from 1 or more, how many walks qualify from each class.
fn walks_from_each_class(
    walk: &Walk,
    graph: &ClassGraph,
    moves: &[u64],
    job: &Job,
) -> Result<Vec<Vec<Scaled>>, Halt> {
    let mut counts = vec![graph.endings(walk, &Scaled::ONE, &Scaled::ZERO); moves.len()];
    // At each bit of k, `power` is the matrix of 2^bit moves.
    let mut power = CountMatrix::of_one_move(graph, Fold::of(walk), job)?;
    let bits = moves[moves.len() - 1].ilog2() + 1;
    for bit in 0..bits {
        job.advance(bit.into(), bits.into())?;
        if bit > 0 {
            power = power.squared(job)?;
        }
        let due = counts.iter_mut().zip(moves).filter(|&(_, k)| k >> bit & 1 == 1);
        power.apply(&mut due.map(|(counts, _)| counts).collect::<Vec<_>>(), job)?;
    }
    Ok(counts)
}
