//! The Markov chain of a legal walk: which squares lead to the target, and its limit.

use crate::{
    domain::{Leap, Square},
    solver::{
        Cost, Halt, Job,
        probability::space::{Component, Fold, Walk},
    },
};

/// An even number of moves that is longer than any shortest walk.
const MANY_EVEN_MOVES: u64 = u64::MAX - 1;

/// A legal walk on its target's component.
///
/// A state is a square with a parity of the moves left. The states that lead to the target form a
/// connected graph, which is the component itself if that is bipartite, or else its bipartite double cover.
pub struct Chain<'a> {
    pub walk: &'a Walk,
    pub target: Square,
    pub component: Component,
    /// The sum of the degrees of those states.
    pub volume: f64,
}

impl<'a> Chain<'a> {
    /// What [`of`](Self::of) takes: a search, and a pass over the squares that it finds.
    pub fn estimate(walk: &Walk) -> Cost {
        Component::estimate(walk) * 1.5
    }

    /// Searches from the walk's target.
    pub fn of(walk: &'a Walk, job: &Job) -> Result<Self, Halt> {
        let (target, fold) = (walk.target.unwrap_or(walk.start), Fold::of(walk));
        let mut chain = Self { walk, target, component: Component::around(target, walk, job)?, volume: 0.0 };
        let mut even_volume = 0.0;
        for square in chain.even_squares() {
            job.checkpoint()?;
            even_volume += f64::from(fold.orbit_size(square) * walk.degree(square));
        }
        // Every move joins an even state to an odd one.
        chain.volume = 2.0 * even_volume;
        Ok(chain)
    }

    /// One square of each class that an even number of moves joins to the target.
    pub fn even_squares(&self) -> impl Iterator<Item = Square> {
        Fold::of(self.walk).squares().filter(|&square| self.component.reaches(square, MANY_EVEN_MOVES))
    }

    /// The limit of the probability of ending on the target, from any state that leads there.
    pub fn limit(&self) -> f64 {
        2.0 * f64::from(self.walk.degree(self.target)) / self.volume
    }

    /// The probability of ending on the target after `moves` moves from `square`, once the walk has mixed.
    pub fn limit_from(&self, square: Square, moves: u64) -> f64 {
        if self.component.reaches(square, moves) { self.limit() } else { 0.0 }
    }
}

/// The leaps that are too short for the board to be a maze, so that they spread a walk as heat spreads.
pub fn short_leaps(walk: &Walk) -> impl Iterator<Item = Leap> {
    let longest = (walk.board.height() / 4).max(2);
    walk.leaps
        .iter()
        .copied()
        .filter(move |leap| leap.down.unsigned_abs().max(leap.right.unsigned_abs()) <= longest)
}
