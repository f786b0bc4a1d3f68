//! Raises the matrix of two moves to the power k/2 by squaring it. It takes any walk, legal or not.
//!
//! Mirror images have the same walks, so the matrix has one row for each class of them: 10 on a
//! chessboard, in place of 64. If each move changes the colour, the classes of one colour suffice.
//!
//! Cost: O(classes³ × log k). It only adds and multiplies positive numbers, so every cell's relative
//! error is at most a few roundings for each move, however close the eigenvalues lie.

use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job,
        calibration::board::matrix_power::MOVE_PAIR_NANOS,
        planner::{Algorithm, Estimate},
        probability::{
            probability_grid::ProbabilityGrid,
            space::{ClassGraph, Component, Fold, Walk},
            task::{GridTask, PerMove, SurvivalTask, tolerance},
        },
        scaled::Scaled,
        squaring::Matrix,
    },
};

/// Exponentiation by squaring.
pub struct MatrixPower;

impl Algorithm<SurvivalTask> for MatrixPower {
    fn estimate(&self, task: &SurvivalTask) -> Option<Estimate> {
        Some(estimate(&task.walk, &task.moves, true).into())
    }

    fn run(
        &self,
        SurvivalTask { walk, moves }: &SurvivalTask,
        job: &Job,
    ) -> Result<PerMove<Option<Scaled>>, Halt> {
        let component = Component::around(walk.start, walk, job)?;
        let classes = Classes::new(walk, |square| component.reaches(square, long_walk(0)));
        let start = classes.number(walk.start).expect("no move is needed to reach the start");
        let weights = classes.weights_after(moves, job)?;
        Ok(moves
            .iter()
            .zip(weights)
            .map(|(&k, weights)| Some(walk.probability_of(weights[start], k)))
            .collect())
    }
}

impl Algorithm<GridTask> for MatrixPower {
    fn estimate(&self, GridTask { walk, moves, normalized, .. }: &GridTask) -> Option<Estimate> {
        // Each cell may drift by itself, and a normalised cell is promised to a millionth.
        let keeps_shape = !normalized || tolerance(*moves) <= 1e-6;
        keeps_shape.then(|| estimate(walk, &[*moves], walk.target.is_some()).into())
    }

    fn run(&self, task: &GridTask, job: &Job) -> Result<Option<ProbabilityGrid>, Halt> {
        let classes = Classes::of_grid(task, job)?;
        let weights = classes.weights_after(&[task.moves], job)?.remove(0);
        Ok(Some(classes.grid(task, &weights, weights.iter().copied().sum())))
    }
}

/// A number of moves that is longer than any shortest walk, and is odd if `moves` is.
fn long_walk(moves: u64) -> u64 {
    u64::MAX - 1 + moves % 2
}

/// At most how many classes the matrix has. The walks may all have `one_end` in common.
pub(super) fn size(walk: &Walk, one_end: bool) -> f64 {
    let mut classes = ClassGraph::most_classes(walk).min(walk.open_squares()) as f64;
    if one_end && (walk.is_bipartite_when_folded() || walk.target.is_some() && walk.alternates()) {
        let fold = Fold::of(walk);
        classes = classes.min(fold.size() as f64 / 2.0 + f64::from(fold.columns()));
    }
    classes
}

/// What it takes to find the classes and their weights.
pub(super) fn estimate(walk: &Walk, moves: &[u64], one_end: bool) -> Cost {
    let classes = size(walk, one_end);
    let first_matrix = classes * MOVE_PAIR_NANOS * f64::from(walk.most_moves()).powi(2);
    Component::estimate(walk)
        + Cost::new(first_matrix, 32.0 * Fold::of(walk).size() as f64)
        + Matrix::estimate(classes, true, moves.iter().map(|k| k / 2))
}

/// Some classes of squares, which no pair of moves leads out of.
pub(super) struct Classes<'a> {
    walk: &'a Walk,
    fold: Fold,
    /// One square of each.
    pub squares: Vec<Square>,
    /// For each class of the whole board, its place among `squares`.
    numbers: Vec<Option<usize>>,
}

impl<'a> Classes<'a> {
    fn new(walk: &'a Walk, included: impl Fn(Square) -> bool) -> Self {
        let fold = Fold::of(walk);
        let squares: Vec<Square> = fold.squares().filter(|&square| included(square)).collect();
        let mut numbers = vec![None; fold.squares().count()];
        for (number, &square) in squares.iter().enumerate() {
            numbers[fold.index(square)] = Some(number);
        }
        Self { walk, fold, squares, numbers }
    }

    /// The classes from which a walk may qualify, in a task for the whole grid.
    pub fn of_grid(&GridTask { ref walk, moves, .. }: &'a GridTask, job: &Job) -> Result<Self, Halt> {
        let component = walk.target.map(|target| Component::around(target, walk, job)).transpose()?;
        Ok(Self::new(walk, |square| match &component {
            Some(component) => component.reaches(square, long_walk(moves)),
            None => !walk.is_blocked(square),
        }))
    }

    /// The grid whose classes' weights are in the ratio of `shape`, and add up to `total`.
    pub fn grid(&self, task: &GridTask, shape: &[Scaled], total: Scaled) -> ProbabilityGrid {
        let (walk, sum) = (self.walk, shape.iter().copied().sum::<Scaled>());
        let cell = |square| {
            let weight = self.number(square).map(|class| shape[class]).filter(|weight| !weight.is_zero());
            weight.map_or(0.0, |weight| (weight / sum).to_f64() * walk.move_divisor(square))
        };
        // Reversed, a walk to the target is one from it, but for the divisors at its two ends.
        let unit = walk.per_sequence(total, task.moves) / walk.move_divisor(walk.start).into();
        ProbabilityGrid::unfolded(task.board, cell, unit)
    }

    fn number(&self, square: Square) -> Option<usize> {
        self.numbers[self.fold.index(square)]
    }

    /// For each of `moves`, the [weight](Walk::move_divisor) of the walks that qualify from each class.
    pub fn weights_after(&self, moves: &[u64], job: &Job) -> Result<Vec<Vec<Scaled>>, Halt> {
        let walk = self.walk;
        let at_rest = |&square: &Square| Scaled::from(f64::from(walk.may_end_on(square)));
        let after_one = |&square: &Square| {
            let endings = walk.moves_from(square).filter(|&next| walk.may_end_on(next)).count();
            Scaled::from(endings as f64 / walk.move_divisor(square))
        };
        let first: [Vec<Scaled>; 2] =
            [self.squares.iter().map(at_rest).collect(), self.squares.iter().map(after_one).collect()];
        let mut vectors: Vec<_> =
            moves.iter().map(|k| (k / 2, first[usize::from(k % 2 == 1)].clone())).collect();
        self.two_moves(job)?.apply_powers(&mut vectors, job)?;
        Ok(vectors.into_iter().map(|(_, weights)| weights).collect())
    }

    /// The weight of the pairs of moves from one square of each class into each class.
    pub fn two_moves(&self, job: &Job) -> Result<Matrix, Halt> {
        let walk = self.walk;
        let divisors: Vec<f64> = self.fold.squares().map(|square| walk.move_divisor(square)).collect();
        let divisor = |square| divisors[self.fold.index(square)];
        let row = |&square: &Square| {
            job.checkpoint()?;
            let mut row = vec![0.0; self.squares.len()];
            for middle in walk.moves_from(square) {
                let weight = 1.0 / (divisor(square) * divisor(middle));
                walk.moves_from(middle).filter_map(|end| self.number(end)).for_each(|end| row[end] += weight);
            }
            Ok(row.into_iter().map(Scaled::from).collect())
        };
        let balance = |&square: &Square| f64::from(self.fold.orbit_size(square)) * divisor(square);
        Ok(Matrix {
            rows: self.squares.iter().map(row).collect::<Result<_, Halt>>()?,
            balance: Some(self.squares.iter().map(balance).collect()),
            is_stochastic: walk.legal,
        })
    }
}
