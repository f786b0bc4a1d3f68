//! A walk as a plain graph, with one node for each class of mirror images in the start's part.

use super::{Fold, Reach, Walk};
use crate::{
    domain::Square,
    solver::{Cost, Halt, Job},
};

/// The classes that the start can reach, and the moves among them.
///
/// They are numbered column by column, the short way across the board, so that a move changes the
/// number little and the matrix of moves is a narrow band.
pub struct Classes {
    /// The square kept for each class.
    pub squares: Vec<Square>,
    /// The start's class.
    pub start: usize,
    /// Where each class's moves begin in `moves`, and where the last one's end.
    bounds: Vec<usize>,
    moves: Vec<usize>,
}

impl Classes {
    /// What finding them takes.
    #[must_use]
    pub fn cost(walk: &Walk) -> Cost {
        let (classes, leaps) = (Fold::of(walk).size() as f64, walk.leaps.len() as f64);
        Reach::cost(walk) + Cost::new(classes * (40.0 + 8.0 * leaps), classes * (32.0 + 8.0 * leaps))
    }

    /// Finds the walk's classes.
    ///
    /// # Errors
    /// If the job is cancelled.
    pub fn of(walk: &Walk, job: &Job) -> Result<Self, Halt> {
        let (fold, part) = (Fold::of(walk), Reach::from(walk.start, walk, job)?);
        let squares: Vec<Square> = (0..fold.columns())
            .flat_map(|column| (0..fold.rows()).map(move |row| Square { row, column }))
            .filter(|&square| fold.keep(square) == square && part.ever(square))
            .collect();
        let mut numbers = vec![0; fold.squares().count()];
        for (number, &square) in squares.iter().enumerate() {
            numbers[fold.index(square)] = number;
        }
        let (mut bounds, mut moves) = (vec![0], Vec::with_capacity(squares.len() * walk.leaps.len()));
        for &square in &squares {
            job.checkpoint()?;
            moves.extend(walk.moves_from(square).map(|next| numbers[fold.index(next)]));
            bounds.push(moves.len());
        }
        Ok(Self { squares, start: numbers[fold.index(walk.start)], bounds, moves })
    }

    /// For each class, the classes that its moves lead to, once for each move.
    #[must_use]
    pub fn moves(&self) -> impl ExactSizeIterator<Item = &[usize]> {
        self.bounds.windows(2).map(|bounds| &self.moves[bounds[0]..bounds[1]])
    }

    /// For each class, `yes` if the walk may end there, and `no` if not.
    pub fn endings<T: Clone>(&self, walk: &Walk, yes: &T, no: &T) -> Vec<T> {
        self.squares.iter().map(|&square| if walk.may_end_on(square) { yes } else { no }.clone()).collect()
    }
}
