//! The connected component of a square: where a piece can go from it, and in how many moves.
//!
//! It is found by breadth-first search, in O(squares × leaps). An event is called impossible on the
//! word of this search, and never because its probability is small.

use super::{fold::Fold, walk::Walk};
use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job,
        calibration::board::search::{CLASS_NANOS, LEAP_NANOS, MOVE_NANOS, SQUARE_NANOS},
        graph::search::{Distances, Neighbours, Numbered},
    },
};

impl Neighbours for Walk {
    type Vertex = Square;

    #[inline]
    fn neighbours(&self, square: Square) -> impl Iterator<Item = Square> {
        self.moves_from(square)
    }
}

/// A walk's board, on which the mirror images of a square count as one vertex.
struct FoldedBoard<'a>(&'a Walk, Fold);

impl Neighbours for FoldedBoard<'_> {
    type Vertex = Square;

    #[inline]
    fn neighbours(&self, square: Square) -> impl Iterator<Item = Square> {
        self.0.moves_from(square)
    }
}

impl Numbered for FoldedBoard<'_> {
    fn vertex_count(&self) -> usize {
        self.1.squares().count()
    }

    #[inline]
    fn number(&self, square: Square) -> usize {
        self.1.index(square)
    }
}

/// The fewest moves from an origin, or from a mirror image of it, to each square.
pub struct Component {
    fold: Fold,
    distances: Distances,
}

impl Component {
    /// What a search takes.
    pub fn estimate(walk: &Walk) -> Cost {
        let squares = Fold::of(walk).size() as f64;
        Cost::new(squares * (SQUARE_NANOS + LEAP_NANOS * walk.leaps.len() as f64), squares * 32.0)
    }

    /// Searches the walk's board from `origin`.
    pub fn around(origin: Square, walk: &Walk, job: &Job) -> Result<Self, Halt> {
        let fold = Fold::of(walk);
        Ok(Self { fold, distances: Distances::with_job(&FoldedBoard(walk, fold), [origin], job)? })
    }

    /// Whether `square` is in the origin's component.
    pub fn contains(&self, square: Square) -> bool {
        self.distances.contains(self.fold.index(square))
    }

    /// How many classes of mirror-image squares it has.
    pub fn classes(&self) -> u64 {
        self.distances.reached() as u64
    }

    /// The most moves that the origin needs to reach any square, by an even or an odd number of them.
    pub fn eccentricity(&self) -> u32 {
        self.distances.eccentricity()
    }

    /// Whether a walk of exactly `moves` moves ends on `square`. The origin must have a move, so
    /// that a shorter walk can be lengthened by going there and back.
    pub fn reaches(&self, square: Square, moves: u64) -> bool {
        let shortest = self.distances.by_parity(self.fold.index(square), moves % 2 == 1);
        shortest.is_some_and(|shortest| u64::from(shortest) <= moves)
    }
}

/// The start's component as a plain graph, with one node for each class of mirror-image squares.
///
/// The classes are numbered column by column, the short way across the board, so that a move changes the
/// number little and the matrix of moves is a narrow band.
pub struct ClassGraph {
    /// The square kept for each class.
    pub squares: Vec<Square>,
    /// The start's class.
    pub start: usize,
    /// Where each class's moves begin in `moves`, and where the last one's end.
    bounds: Vec<usize>,
    moves: Vec<usize>,
}

impl ClassGraph {
    /// At most how many classes [`of`](Self::of) finds.
    pub fn most_classes(walk: &Walk) -> u64 {
        walk.known_classes.unwrap_or_else(|| Fold::of(walk).size())
    }

    /// What [`of`](Self::of) takes.
    pub fn estimate(walk: &Walk) -> Cost {
        let (classes, leaps) = (Fold::of(walk).size() as f64, walk.leaps.len() as f64);
        Component::estimate(walk)
            + Cost::new(classes * (CLASS_NANOS + MOVE_NANOS * leaps), classes * (32.0 + 8.0 * leaps))
    }

    /// Finds the classes of the start's component.
    pub fn of(walk: &Walk, job: &Job) -> Result<Self, Halt> {
        let component = Component::around(walk.start, walk, job)?;
        Self::among(|square| component.contains(square), walk, job)
    }

    /// The same for all the `included` squares, which must be whole components.
    pub fn among(included: impl Fn(Square) -> bool, walk: &Walk, job: &Job) -> Result<Self, Halt> {
        let fold = Fold::of(walk);
        let squares: Vec<Square> = (0..fold.columns())
            .flat_map(|column| (0..fold.rows()).map(move |row| Square { row, column }))
            .filter(|&square| fold.representative(square) == square && included(square))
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
    pub fn moves(&self) -> impl ExactSizeIterator<Item = &[usize]> {
        self.bounds.windows(2).map(|bounds| &self.moves[bounds[0]..bounds[1]])
    }

    /// For each class, `yes` if the walk may end there, and `no` if not.
    pub fn endings<T: Clone>(&self, walk: &Walk, yes: &T, no: &T) -> Vec<T> {
        self.squares.iter().map(|&square| if walk.may_end_on(square) { yes } else { no }.clone()).collect()
    }
}
