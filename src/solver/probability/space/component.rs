//! The connected component of a square: where a piece can go from it, and in how many moves.
//!
//! It is found by breadth-first search, in O(squares × leaps). An event is called impossible on the
//! word of this search, and never because its probability is small.

use std::collections::VecDeque;

use super::{fold::Fold, walk::Walk};
use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job,
        calibration::board::search::{CLASS_NANOS, LEAP_NANOS, MOVE_NANOS, SQUARE_NANOS},
    },
};

const NEVER: u32 = u32::MAX;

/// The fewest moves from an origin, or from a mirror image of it, to each square.
pub struct Component {
    fold: Fold,
    /// For each kept square: the shortest walk of even length, and the shortest of odd length.
    shortest: Vec<[u32; 2]>,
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
        let mut shortest = vec![[NEVER; 2]; fold.squares().count()];
        shortest[fold.index(origin)][0] = 0;
        let mut frontier = VecDeque::from([(origin, 0)]);
        while let Some((square, moves)) = frontier.pop_front() {
            job.checkpoint()?;
            for next in walk.moves_from(square) {
                let known = &mut shortest[fold.index(next)][(moves as usize + 1) % 2];
                if *known == NEVER {
                    *known = moves + 1;
                    frontier.push_back((fold.representative(next), moves + 1));
                }
            }
        }
        Ok(Self { fold, shortest })
    }

    /// Whether `square` is in the origin's component.
    pub fn contains(&self, square: Square) -> bool {
        self.shortest[self.fold.index(square)] != [NEVER; 2]
    }

    /// How many classes of mirror-image squares it has.
    pub fn classes(&self) -> u64 {
        self.shortest.iter().filter(|&&shortest| shortest != [NEVER; 2]).count() as u64
    }

    /// The most moves that the origin needs to reach any square, by an even or an odd number of them.
    pub fn eccentricity(&self) -> u32 {
        self.shortest.as_flattened().iter().copied().filter(|&moves| moves != NEVER).max().unwrap_or(0)
    }

    /// Whether a walk of exactly `moves` moves ends on `square`. The origin must have a move, so
    /// that a shorter walk can be lengthened by going there and back.
    pub fn reaches(&self, square: Square, moves: u64) -> bool {
        let shortest = self.shortest[self.fold.index(square)][usize::from(moves % 2 == 1)];
        shortest != NEVER && u64::from(shortest) <= moves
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
