//! Squares the matrix of two legal moves. It needs no forecast of how fast the walk mixes, so it
//! serves a maze at any k.
//!
//! Cost: O(classes³ × log k). It only adds and multiplies positive numbers. Each row is scaled back to
//! a sum of 1 after each squaring, or a rounding in that sum would be raised to the power k.

use faer::{Accum, Mat, Par, linalg::matmul::matmul};

use super::{
    chain::Chain,
    propagator::{Propagator, Visitor},
};
use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job,
        calibration::legal::squaring::{ENTRY_NANOS, LEAP_PAIR_NANOS, PRODUCT_NANOS, SETUP_NANOS},
        probability::{
            scaled::power_of_two,
            space::{ClassGraph, Fold, Walk},
        },
    },
};

/// The columns of a product that are found between two checkpoints.
const PANEL_COLUMNS: usize = 96;

/// Smaller entries are dropped, since a product of two could be a subnormal number, which is slow on some
/// processors. Over 2^60 moves, they add up to less than 2^−420.
const LEAST_ENTRY: f64 = power_of_two(-500);

/// Exponentiation by squaring.
pub struct Squaring;

impl Propagator for Squaring {
    const RANGE_BITS: i32 = 380;

    fn estimate(&self, walk: &Walk, moves: &[u64]) -> Option<Cost> {
        let (classes, points) = (Fold::of(walk).size() as f64, moves.len() as f64);
        // If the piece changes colour at each move, two moves keep it on one colour.
        let one_colour = classes / 2.0 + f64::from(walk.board.width());
        let size = if walk.alternates() { one_colour } else { classes };
        let size = size.min(ClassGraph::most_classes(walk) as f64);
        let entries = size * (size + points);
        let products = f64::from((moves[moves.len() - 1] | 1).ilog2());
        let each = SETUP_NANOS + entries * (ENTRY_NANOS + PRODUCT_NANOS * size);
        let first = size * (ENTRY_NANOS * size + LEAP_PAIR_NANOS * (walk.leaps.len() as f64).powi(2));
        // The library pads each column to a multiple of eight entries.
        let bytes = 2.0 * 8.0 * (size + 8.0) * (size + points) + 32.0 * classes;
        Some(Cost::new(first + products * each, bytes))
    }

    fn run(&self, chain: &Chain, moves: &[u64], job: &Job, visit: &mut Visitor) -> Result<(), Halt> {
        let (walk, fold) = (chain.walk, Fold::of(chain.walk));
        let squares: Vec<Square> = chain.even_squares().collect();
        // The classes are listed in the fold's order, row by row.
        let number =
            |square| squares.binary_search_by_key(&fold.index(square), |&listed| fold.index(listed)).ok();

        // At each bit of k from the second, `power` is the matrix of 2^bit moves. Each k has a column.
        let mut power = two_moves(walk, &squares, number, job)?;
        let mut columns =
            Mat::from_fn(squares.len(), moves.len(), |row, _| f64::from(squares[row] == chain.target));
        let bits = u64::BITS - moves[moves.len() - 1].leading_zeros();
        for bit in 1..bits {
            job.advance(bit.into(), bits.into())?;
            if bit > 1 {
                power = stochastic(product(&power, &power, job)?);
            }
            let advanced = product(&power, &columns, job)?;
            for (point, _) in moves.iter().enumerate().filter(|(_, k)| *k >> bit & 1 == 1) {
                columns.col_mut(point).copy_from(advanced.col(point));
            }
        }

        for (column, &k) in columns.col_iter().zip(moves) {
            let even = |square| number(square).map_or(0.0, |row| column[row]);
            let odd = |square| {
                walk.moves_from(square).map(even).sum::<f64>() / f64::from(walk.degree(square).max(1))
            };
            visit(k, &|square| if k % 2 == 0 { even(square) } else { odd(square) }.into());
        }
        Ok(())
    }
}

/// The probability that two moves lead from each of `squares` into the class of each.
fn two_moves(
    walk: &Walk,
    squares: &[Square],
    number: impl Fn(Square) -> Option<usize>,
    job: &Job,
) -> Result<Mat<f64>, Halt> {
    let mut matrix = Mat::zeros(squares.len(), squares.len());
    for (row, &square) in squares.iter().enumerate() {
        job.checkpoint()?;
        let degree = walk.degree(square);
        for middle in walk.moves_from(square) {
            let probability = f64::from(degree * walk.degree(middle)).recip();
            for column in walk.moves_from(middle).filter_map(&number) {
                matrix[(row, column)] += probability;
            }
        }
    }
    Ok(matrix)
}

fn product(left: &Mat<f64>, right: &Mat<f64>, job: &Job) -> Result<Mat<f64>, Halt> {
    let mut product = Mat::zeros(left.nrows(), right.ncols());
    for first in (0..right.ncols()).step_by(PANEL_COLUMNS) {
        job.checkpoint()?;
        let count = PANEL_COLUMNS.min(right.ncols() - first);
        matmul(
            product.subcols_mut(first, count),
            Accum::Replace,
            left,
            right.subcols(first, count),
            1.0,
            Par::Seq,
        );
    }
    Ok(product)
}

/// Divides each row by its sum, and drops the entries that are too small to matter.
fn stochastic(mut matrix: Mat<f64>) -> Mat<f64> {
    let mut sums = vec![0.0; matrix.nrows()];
    for column in 0..matrix.ncols() {
        sums.iter_mut().zip(matrix.col_as_slice(column)).for_each(|(sum, entry)| *sum += entry);
    }
    for column in 0..matrix.ncols() {
        for (entry, sum) in matrix.col_as_slice_mut(column).iter_mut().zip(&sums) {
            *entry = if *entry < LEAST_ENTRY { 0.0 } else { *entry / sum };
        }
    }
    matrix
}
