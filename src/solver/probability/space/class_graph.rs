//! Builds the stored graph of a board: the start's component, with a vertex for each class of mirror images.

use super::{component::Component, fold::Fold, walk::Walk};
use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job,
        calibration::board::search::{CLASS_NANOS, MOVE_NANOS},
        graph::Digraph,
    },
};

/// The graph, with the squares that its vertices stand for.
///
/// The classes are numbered column by column, the short way across the board, so that a move changes the
/// number little and the matrix of moves is a narrow band.
pub struct ClassGraph {
    /// For each class, the classes that its moves lead to, once for each move.
    pub graph: Digraph,
    /// The square kept for each class.
    pub squares: Vec<Square>,
    /// The start's class.
    pub start: usize,
}

impl ClassGraph {
    /// At most how many classes [`of`](Self::of) finds.
    pub fn most_classes(walk: &Walk) -> u64 {
        walk.known_classes.unwrap_or_else(|| Fold::of(walk).size().min(walk.open_squares()))
    }

    /// What [`of`](Self::of) takes.
    pub fn estimate(walk: &Walk) -> Cost {
        let (classes, moves) = (Fold::of(walk).size() as f64, f64::from(walk.most_moves()));
        Component::estimate(walk) + Cost::new(CLASS_NANOS + MOVE_NANOS * moves, 40.0 + 4.0 * moves) * classes
    }

    /// Finds the classes of the start's component.
    pub fn of(walk: &Walk, job: &Job) -> Result<Self, Halt> {
        let (component, fold) = (Component::around(walk.start, walk, job)?, Fold::of(walk));
        let squares: Vec<Square> = (0..fold.columns())
            .flat_map(|column| (0..fold.rows()).map(move |row| Square { row, column }))
            .filter(|&square| fold.representative(square) == square && component.contains(square))
            .collect();
        let mut numbers = vec![0; fold.squares().count()];
        for (number, &square) in squares.iter().enumerate() {
            numbers[fold.index(square)] = number;
        }
        let mut graph = Digraph::with_capacity(squares.len(), squares.len() * walk.most_moves() as usize);
        for &square in &squares {
            job.checkpoint()?;
            graph.push(walk.moves_from(square).map(|next| numbers[fold.index(next)]));
        }
        Ok(Self { graph, squares, start: numbers[fold.index(walk.start)] })
    }

    /// For each class, how many moves a legal walk draws from there: none on `target`, where it ends. It is
    /// `None` if the walk never gets there.
    pub fn choices_until(&self, target: Square) -> Option<Vec<u32>> {
        let end = self.squares.iter().position(|&square| square == target)?;
        let mut choices: Vec<u32> = self.graph.rows().map(|moves| moves.map(|_| 1).sum()).collect();
        choices[end] = 0;
        Some(choices)
    }
}
