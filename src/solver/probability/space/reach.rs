//! Which squares a piece can stand on after so many moves, by breadth-first search.
//!
//! "Impossible" comes from here, never from a number being small. Cost: O(squares × leaps).

use std::collections::VecDeque;

use super::{Fold, Walk};
use crate::{
    domain::Square,
    solver::{Cost, Halt, Job},
};

const NEVER: u32 = u32::MAX;

/// The fewest moves from an origin, or from a mirror image of it, to each square.
pub struct Reach {
    fold: Fold,
    /// For each kept square: the shortest walk of even length, and the shortest of odd length.
    shortest: Vec<[u32; 2]>,
}

impl Reach {
    /// Whether a search can tell a method anything: that the target is out of reach, or that the
    /// board has another part, which may decay more slowly than the start's and would swamp it.
    #[must_use]
    pub fn matters(walk: &Walk) -> bool {
        walk.target.is_some() || !walk.is_one_part()
    }

    /// What a search takes.
    #[must_use]
    pub fn cost(walk: &Walk) -> Cost {
        let squares = Fold::of(walk).size() as f64;
        Cost::new(squares * (20.0 + 12.0 * walk.leaps.len() as f64), squares * 32.0)
    }

    /// Searches the walk's board from `origin`.
    ///
    /// # Errors
    /// If the job is cancelled.
    pub fn from(origin: Square, walk: &Walk, job: &Job) -> Result<Self, Halt> {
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
                    frontier.push_back((fold.keep(next), moves + 1));
                }
            }
        }
        Ok(Self { fold, shortest })
    }

    /// Whether `square` is in the origin's part of the board.
    #[must_use]
    pub fn ever(&self, square: Square) -> bool {
        self.shortest[self.fold.index(square)] != [NEVER; 2]
    }

    /// Whether a walk of exactly `moves` moves ends on `square`, if the origin has any move:
    /// a shorter one is padded by going there and back.
    #[must_use]
    pub fn after(&self, moves: u64, square: Square) -> bool {
        let shortest = self.shortest[self.fold.index(square)][usize::from(moves % 2 == 1)];
        shortest != NEVER && u64::from(shortest) <= moves
    }
}
