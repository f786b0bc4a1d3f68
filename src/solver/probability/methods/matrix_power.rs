//! Raises the matrix of one move to the power k by squaring it. Mirror images have the same walks,
//! so the matrix has one row for each class of them: 10 on a chessboard, in place of 64.
//!
//! Cost: O(classes³ × log k). It only adds and multiplies positive numbers, so the relative error
//! is a few roundings for each move.

use crate::solver::{
    Cost, Halt, Job,
    calibration::board::matrix_power::{PRODUCT_NANOS, ROW_NANOS},
    probability::{
        algorithm::{Algorithm, Estimate, PerMove, SurvivalTask},
        scaled::Scaled,
        space::{ClassGraph, Fold, Walk},
    },
};

type Matrix = Vec<Vec<Scaled>>;

/// Exponentiation by squaring.
pub struct MatrixPower;

impl Algorithm<SurvivalTask> for MatrixPower {
    fn estimate(&self, task: &SurvivalTask) -> Option<Estimate> {
        let classes = Fold::of(&task.walk).size() as f64;
        let squarings = f64::from(task.last().ilog2());
        let nanos = (squarings * classes + 1.0) * (ROW_NANOS + PRODUCT_NANOS * classes * (classes + 1.0));
        let bytes = 2.0 * (classes + 2.0).powi(2) * size_of::<Scaled>() as f64;
        let each = ClassGraph::estimate(&task.walk) + Cost::new(nanos, bytes);
        Some(Cost::new(each.nanos * task.moves.len() as f64, each.bytes).into())
    }

    fn run(&self, task: &SurvivalTask, job: &Job) -> Result<PerMove<Option<Scaled>>, Halt> {
        task.moves.iter().map(|&k| probability(&task.walk, k, job).map(Some)).collect()
    }
}

fn probability(walk: &Walk, moves: u64, job: &Job) -> Result<Scaled, Halt> {
    let classes = ClassGraph::of(walk, job)?;
    let mut walks = classes.endings(walk, &Scaled::ONE, &Scaled::ZERO);
    // At each bit of k, `power[a][b]` counts the walks of 2^bit moves from class a into class b.
    let mut power = one_move(&classes);
    let bits = u64::BITS - moves.leading_zeros();
    for bit in 0..bits {
        job.advance(bit.into(), bits.into())?;
        if bit > 0 {
            power = squared(&power, job)?;
        }
        if moves >> bit & 1 == 1 {
            walks = power.iter().map(|row| row.iter().zip(&walks).map(|(&a, &b)| a * b).sum()).collect();
        }
    }
    Ok(walk.probability_of(walks[classes.start], moves))
}

fn one_move(classes: &ClassGraph) -> Matrix {
    let size = classes.squares.len();
    let mut matrix = vec![vec![Scaled::ZERO; size]; size];
    for (row, moves) in matrix.iter_mut().zip(classes.moves()) {
        for &next in moves {
            row[next] += Scaled::ONE;
        }
    }
    matrix
}

fn squared(matrix: &Matrix, job: &Job) -> Result<Matrix, Halt> {
    let mut square = vec![vec![Scaled::ZERO; matrix.len()]; matrix.len()];
    for (sums, first_halves) in square.iter_mut().zip(matrix) {
        job.checkpoint()?;
        for (&first, second_halves) in first_halves.iter().zip(matrix) {
            for (sum, &second) in sums.iter_mut().zip(second_halves) {
                *sum += first * second;
            }
        }
    }
    Ok(square)
}
