//! The connected component of a square: where a piece can go from it, and in how many moves.
//!
//! It is found by breadth-first search, in O(squares × leaps). An event is called impossible on the
//! word of this search, and never because its probability is small.

use super::{fold::Fold, walk::Walk};
use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job,
        calibration::board::search::{BLOCKED_TEST_NANOS, LEAP_NANOS, SQUARE_NANOS},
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
        let move_nanos = LEAP_NANOS + if walk.blocked.is_empty() { 0.0 } else { BLOCKED_TEST_NANOS };
        // The queue of a piece that slides may hold most of the board.
        let square_bytes = if walk.slides.is_empty() { 32.0 } else { 80.0 };
        let index = Cost::new(BLOCKED_TEST_NANOS, 32.0) * walk.blocked.len() as f64;
        Cost::new(SQUARE_NANOS + move_nanos * f64::from(walk.most_moves()), square_bytes) * squares + index
    }

    /// The same, with a pass over the squares that it finds.
    pub fn estimate_with_pass(walk: &Walk) -> Cost {
        Self::estimate(walk) * 1.5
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
