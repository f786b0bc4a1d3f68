//! The Markov chain of a legal walk: which squares lead to the target, its limit, and how soon it mixes.

use std::f64::consts::PI;

use crate::{
    domain::{Board, Leap, Square},
    solver::{
        Cost, Halt, Job,
        calibration::legal::distribution::LEAP_NANOS,
        probability::{
            probability_grid::ProbabilityGrid,
            space::{Component, Fold, PeriodicComponent, Residues, Walk},
            task::tolerance,
        },
        scaled::{Scaled, rounded_up},
    },
};

/// An even number of moves that is longer than any shortest walk.
const MANY_EVEN_MOVES: u64 = u64::MAX - 1;
/// The relaxation times after which the slowest modes, of relative size 4, have fallen below 5·10⁻¹¹.
const RELAXATIONS: f64 = 26.0;

/// A legal walk on its target's component.
///
/// A state is a square with a parity of the moves left. The states that lead to the target form a
/// connected graph, which is the component itself if that is bipartite, or else its bipartite double cover.
pub struct Chain<'a> {
    pub walk: &'a Walk,
    pub target: Square,
    states: States<'a>,
    /// The sum of the degrees of those states.
    pub volume: f64,
    /// The limit of the probability of ending on the target, from any of them.
    pub limit: f64,
}

/// How the states were found.
enum States<'a> {
    Searched(Component),
    Periodic(PeriodicComponent<'a>),
}

impl<'a> Chain<'a> {
    /// The chain on any board, by a search from the walk's target. It also gives the most moves that any
    /// state is from the target.
    pub fn searched(walk: &'a Walk, job: &Job) -> Result<(Self, u32), Halt> {
        let fold = Fold::of(walk);
        let component = Component::around(walk.target.unwrap_or(walk.start), walk, job)?;
        let mut even_volume = 0.0;
        for square in fold.squares().filter(|&square| component.reaches(square, MANY_EVEN_MOVES)) {
            job.checkpoint()?;
            even_volume += f64::from(fold.orbit_size(square)) * f64::from(walk.degree(square));
        }
        let radius = component.eccentricity();
        Ok((Self::new(walk, States::Searched(component), even_volume), radius))
    }

    /// The chain on an empty board of any size, from its `residues`.
    pub fn periodic(walk: &'a Walk, residues: Residues<'a>, job: &Job) -> Result<Self, Halt> {
        let component = residues.component(walk.target.unwrap_or(walk.start), job)?;
        let even_volume = component.volume(|square| component.reaches_by_parity(square, 0), job)?;
        Ok(Self::new(walk, States::Periodic(component), even_volume as f64))
    }

    fn new(walk: &'a Walk, states: States<'a>, even_volume: f64) -> Self {
        let target = walk.target.unwrap_or(walk.start);
        // Every move joins an even state to an odd one, so each kind has half of the volume.
        let limit = f64::from(walk.degree(target)) / even_volume;
        Self { walk, target, states, volume: 2.0 * even_volume, limit }
    }

    /// False if no walk of `moves` moves leads from `square` to the target. Only a searched chain knows
    /// that of a square that is merely too far away.
    pub fn may_lead_from(&self, square: Square, moves: u64) -> bool {
        match &self.states {
            States::Searched(component) => component.reaches(square, moves),
            States::Periodic(component) => component.reaches_by_parity(square, moves),
        }
    }

    /// The probability of ending on the target after `moves` moves from `square`, once the walk has mixed.
    pub fn limit_from(&self, square: Square, moves: u64) -> f64 {
        if self.may_lead_from(square, moves) { self.limit } else { 0.0 }
    }

    /// The largest relative distance from its limit of the probability `from` a square, after some even
    /// number of moves.
    ///
    /// A move replaces each value by a mean of others, so their range never widens (the maximum principle).
    /// The probabilities after any more moves are therefore as close.
    pub fn distance_from_limit(&self, from: impl Fn(Square) -> f64) -> f64 {
        let even =
            Fold::of(self.walk).squares().filter(|&square| self.may_lead_from(square, MANY_EVEN_MOVES));
        even.map(|square| (from(square) / self.limit - 1.0).abs()).max_by(f64::total_cmp).unwrap_or(0.0)
    }

    /// Where a piece ends that starts on the target, given the probability of ending on the target `from`
    /// each square. The chain is reversible, so the two differ by the ratio of the degrees.
    pub fn distribution(&self, board: Board, from: impl Fn(Square) -> f64) -> ProbabilityGrid {
        let first = self.walk.move_divisor(self.target);
        let to = |square| from(square) * self.walk.move_divisor(square) / first;
        ProbabilityGrid::unfolded(board, to, Scaled::ONE)
    }

    /// What [`distribution`](Self::distribution) takes.
    pub fn distribution_cost(walk: &Walk) -> Cost {
        Cost::new(LEAP_NANOS * walk.board.area() as f64 * f64::from(walk.most_moves()), 0.0)
    }
}

/// How close to its limit a walk must be, for that to stand for the probability after `moves` moves. Half
/// of the promised error is left for rounding, and so are nine digits.
pub fn mixing_tolerance(moves: u64) -> f64 {
    (tolerance(moves) / 2.0).min(3e-10)
}

/// An even number of moves after which the walk has probably mixed, by the heat equation.
///
/// Nothing forecasts a piece whose leaps are all so long that the board is a maze to it. Blocked squares
/// may slow a walk without bound, so among them this is a guess.
pub fn mixing_forecast(walk: &Walk) -> Option<u64> {
    let longest = (walk.board.height() / 4).max(2);
    let is_short = |leap: &&Leap| leap.down.unsigned_abs().max(leap.right.unsigned_abs()) <= longest;
    let short_leaps = walk.leaps.iter().filter(is_short);
    let variance = if walk.slides.is_empty() {
        f64::from(short_leaps.clone().map(|leap| leap.right.pow(2)).sum::<i32>()) / walk.leaps.len() as f64
    } else {
        slide_variance(walk)
    };
    // Heat evens out along the board in the first time. A long leap needs the second to fill its gaps.
    let crossing = 2.0 * (f64::from(walk.board.width()) / PI).powi(2) / variance;
    let filling = short_leaps.map(|leap| leap.down.pow(2) + leap.right.pow(2)).fold(1, i32::max);
    let detours = if walk.blocked.is_empty() { 1.0 } else { 2.0 };
    let moves = RELAXATIONS * detours * (crossing + f64::from(filling));
    (variance > 0.0).then(|| rounded_up(moves / 2.0).saturating_mul(2))
}

/// About the variance of a slide along a row. Half the moves join two random squares of an open line.
fn slide_variance(walk: &Walk) -> f64 {
    let along_rows = walk.slides.iter().any(|step| step.down == 0);
    let line = f64::from(if along_rows { walk.board.width() } else { walk.board.height() });
    line.min(walk.board.area() as f64 / walk.blocked.len() as f64).powi(2) / 12.0
}
