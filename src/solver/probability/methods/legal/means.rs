//! One move of a legal walk, seen backward: each square takes the mean of the values one move away.
//!
//! A leaper's sums come from the vectorised grid. A slider's are running sums along its lines, so that a
//! move costs O(squares) however far it slides.

use std::ops::{ControlFlow, Range};

use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job,
        calibration::{board::conjugate_gradients::DEGREE_NANOS, legal::sliding::STEP_NANOS},
        probability::{
            grid::{Cells, Grid, Shape},
            space::{Fold, Walk},
        },
        simd::Isa,
    },
};

/// A value on each square. The `shares` are one over the degrees.
pub enum Means<'a> {
    Leaper { grid: Box<Grid>, shares: Cells, values: Cells, sums: Cells },
    Slider { walk: &'a Walk, shares: Vec<f64>, values: Vec<f64> },
}

impl<'a> Means<'a> {
    /// What [`new`](Self::new) takes, with the memory of a move.
    pub fn setup_cost(walk: &Walk) -> Cost {
        if walk.slides.is_empty() {
            Shape::of(walk).setup_cost(3) + Cost::new(DEGREE_NANOS * Fold::of(walk).size() as f64, 0.0)
        } else {
            Cost::new(Self::move_nanos(walk), 32.0 * walk.board.area() as f64)
        }
    }

    /// The time of one move.
    pub fn move_nanos(walk: &Walk) -> f64 {
        if walk.slides.is_empty() {
            let shape = Shape::of(walk);
            shape.sweep_nanos() + shape.pass_nanos()
        } else {
            STEP_NANOS * walk.board.area() as f64 * (walk.slides.len() + walk.leaps.len() + 1) as f64
        }
    }

    /// Puts `value` on `target`, and 0 on every other square.
    pub fn new(walk: &'a Walk, target: Square, value: f64, isa: Isa) -> Self {
        let first = |square| if square == target { value } else { 0.0 };
        if walk.slides.is_empty() {
            let grid = Box::new(Grid::new(walk, isa));
            let (mut shares, mut values) =
                (grid.filled(|square| walk.move_divisor(square).recip()), grid.filled(first));
            grid.refresh_halo(&mut shares);
            grid.refresh_halo(&mut values);
            Self::Leaper { sums: grid.zeros(), grid, shares, values }
        } else {
            let degrees = sums_one_move_away(walk, &walk.board.squares().map(|_| 1.0).collect::<Vec<_>>());
            let shares = degrees.into_iter().map(|degree| degree.max(1.0).recip()).collect();
            Self::Slider { walk, shares, values: walk.board.squares().map(first).collect() }
        }
    }

    pub fn value(&self, square: Square) -> f64 {
        match self {
            Self::Leaper { grid, values, .. } => values[grid.index(square)],
            Self::Slider { walk, values, .. } => values[walk.board.index(square)],
        }
    }

    /// Makes these `moves`, out of `total` in the whole job.
    pub fn advance(&mut self, mut moves: Range<u64>, total: u64, job: &Job) -> Result<(), Halt> {
        match self {
            Self::Leaper { grid, shares, values, sums } => grid.repeat(2.0, job, |parallelism| {
                let Some(done) = moves.next() else { return ControlFlow::Break(()) };
                grid.sweep(values, sums, parallelism);
                grid.update(sums, [shares], parallelism, |sum, [share]| (sum * share, 0.0));
                std::mem::swap(values, sums);
                ControlFlow::Continue((done, total))
            }),
            Self::Slider { walk, shares, values } => moves.try_for_each(|done| {
                *values = sums_one_move_away(walk, values);
                values.iter_mut().zip(&*shares).for_each(|(sum, share)| *sum *= share);
                job.advance(done, total)
            }),
        }
    }
}

/// For each square, the sum of `values` over the squares that a slide or a leap reaches from it.
fn sums_one_move_away(walk: &Walk, values: &[f64]) -> Vec<f64> {
    let board = walk.board;
    let leaping = |square| walk.leaps_from(square).fold(0.0, |sum, next| sum + values[board.index(next)]);
    let mut sums: Vec<f64> = board.squares().map(leaping).collect();
    let mut ahead = vec![0.0; values.len()];
    for &step in &walk.slides {
        // A square's sum extends that of the next one in its line, so the squares go against the step.
        let against = |at: u32, side: u32, step: i32| if step > 0 { side - 1 - at } else { at };
        for Square { row, column } in board.squares() {
            let row = against(row, board.height(), step.down);
            let square = Square { row, column: against(column, board.width(), step.right) };
            let next =
                board.land(square, step).filter(|&next| !walk.is_blocked(square) && !walk.is_blocked(next));
            let sum = next.map_or(0.0, |next| values[board.index(next)] + ahead[board.index(next)]);
            ahead[board.index(square)] = sum;
            sums[board.index(square)] += sum;
        }
    }
    sums
}
