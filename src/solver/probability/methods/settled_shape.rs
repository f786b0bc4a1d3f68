//! A normalised grid on a board with blocked squares, after more moves than the matrix power can keep its shape.
//!
//! Each later grid is a positive combination of the columns of Aᵐ. So if those columns all have the shape
//! that the grid has after m moves, it keeps that shape for ever. If two rooms tie, they do not, and the
//! grid is withheld. Cost: about 1.4 times the matrix power's.

use super::matrix_power::{self, Classes};
use crate::solver::{
    Halt, Job,
    planner::{Algorithm, Estimate},
    probability::{probability_grid::ProbabilityGrid, space::Component, task::GridTask},
    scaled::{Scaled, rounded_up},
    squaring::Matrix,
};

/// m, which is as many moves as keep each entry's relative error below 10⁻⁷.
const SETTLING_MOVES: u64 = 1 << 23;
/// Two shapes count as the same if the ratio of their cells varies by at most this share.
const SPREAD: f64 = 1e-7;
/// A component whose cells are below this share of the largest decays faster, and stays negligible.
const NEGLIGIBLE: f64 = 1e-16;

/// Takes the shape after m moves, and the total after all of them.
pub struct SettledShape;

impl Algorithm<GridTask> for SettledShape {
    fn estimate(&self, GridTask { walk, moves, normalized, .. }: &GridTask) -> Option<Estimate> {
        (*normalized && *moves > SETTLING_MOVES && !walk.is_plain()).then(|| {
            let one_end = walk.target.is_some();
            let weights = matrix_power::estimate(walk, &[SETTLING_MOVES, *moves], one_end);
            let size = matrix_power::size(walk, one_end);
            let columns = (0..rounded_up(size)).map(|_| SETTLING_MOVES / 2);
            let check = Matrix::estimate(size, true, columns) + Component::estimate(walk);
            (weights + check).into()
        })
    }

    fn run(&self, task: &GridTask, job: &Job) -> Result<Option<ProbabilityGrid>, Halt> {
        let classes = Classes::of_grid(task, job)?;
        let weights = classes.weights_after(&[SETTLING_MOVES + task.moves % 2, task.moves], job)?;
        let (shape, total) = (&weights[0], weights[1].iter().copied().sum::<Scaled>());
        let is_final = total.is_zero() || is_final(shape, &classes, task, job)?;
        Ok(is_final.then(|| classes.grid(task, shape, total)))
    }
}

/// Whether one component holds all of `shape`, and each column of Aᵐ there is a multiple of it.
fn is_final(shape: &[Scaled], classes: &Classes, task: &GridTask, job: &Job) -> Result<bool, Halt> {
    let peak = (0..shape.len()).fold(0, |peak, class| if shape[class] > shape[peak] { class } else { peak });
    let component = Component::around(classes.squares[peak], &task.walk, job)?;
    let (inside, outside): (Vec<usize>, Vec<usize>) =
        (0..shape.len()).partition(|&class| component.contains(classes.squares[class]));
    if outside.iter().any(|&class| shape[class] > shape[peak] * NEGLIGIBLE.into()) {
        return Ok(false);
    }
    let unit_vector = |one: usize| (0..shape.len()).map(|class| f64::from(class == one).into()).collect();
    let mut columns: Vec<_> = inside.iter().map(|&class| (SETTLING_MOVES / 2, unit_vector(class))).collect();
    classes.two_moves(job)?.apply_powers(&mut columns, job)?;
    Ok(columns.iter().all(|(_, column)| is_multiple(column, shape)))
}

/// Whether `column` is a multiple of `shape`, but for its zeros, which lie on the other colour or in
/// another component.
fn is_multiple(column: &[Scaled], shape: &[Scaled]) -> bool {
    let mut ratios = column.iter().zip(shape).filter(|(entry, _)| !entry.is_zero()).map(|(&a, &b)| a / b);
    ratios
        .next()
        .is_none_or(|first| ratios.all(|ratio| ((ratio / first).to_f64() - 1.0).abs() <= SPREAD / 2.0))
}
