//! The tasks that an algorithm for the board can be given, and their results.

use smallvec::SmallVec;

use super::{fraction::Fraction, probability_grid::ProbabilityGrid, space::Walk};
use crate::{
    domain::{Board, Square, big::Natural},
    solver::{planner::Task, scaled::Scaled},
};

/// The keyword by which a caller forces a family of algorithms, and by which an answer names it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Method {
    /// Pushes the walks out from the start.
    Forward,
    /// Pulls them back from where they may end.
    Backward,
    /// The same, with the last sweep done for the start alone.
    BackwardLast,
    /// Squares the matrix of one move.
    MatrixPower,
    /// The tuned sweep.
    Stencil,
    /// A Krylov method.
    Lanczos,
    /// Sine modes, with a correction on the edges.
    Spectral,
    /// Exact integers.
    Recurrence,
}

/// The error that is promised for the natural logarithm of a probability after `moves` moves.
pub fn tolerance(moves: u64) -> f64 {
    1e-10 + 1e-14 * moves as f64
}

/// The most sweeps of a legal walk whose roundings are sure to leave nine digits. Its probabilities do not
/// decay, so their logarithms allow no larger error as k grows.
pub const MOST_LEGAL_SWEEPS: u64 = 1_000_000;

/// One value for each number of moves. Most questions have just one, which needs no allocation.
pub type PerMove<T> = SmallVec<[T; 1]>;

/// Find the probability of a walk after some numbers of moves.
#[derive(Clone, Debug)]
pub struct SurvivalTask {
    /// The walk, whose start has a move.
    pub walk: Walk,
    /// The numbers of moves, which ascend from 1 or more. There is at least one.
    pub moves: PerMove<u64>,
}

impl SurvivalTask {
    /// The largest number of moves.
    pub fn last(&self) -> u64 {
        self.moves[self.moves.len() - 1]
    }
}

impl Task for SurvivalTask {
    type Method = Method;
    /// The probability for each of the task's `moves`, or `None` where it is withheld.
    type Output = PerMove<Option<Scaled>>;
}

/// Find the probability of a walk from every square.
///
/// A move is as likely as its reverse. So with a target, this is also the distribution of where a
/// piece that starts on the target ends.
#[derive(Clone, Debug)]
pub struct GridTask {
    /// The board as the caller sees it, which the walk may have transposed.
    pub board: Board,
    /// The walk, whose start does not matter.
    pub walk: Walk,
    /// How many moves it makes.
    pub moves: u64,
    /// Whether the cells will be divided by their largest or their total, which magnifies errors.
    pub normalized: bool,
}

impl Task for GridTask {
    type Method = Method;
    type Output = Option<ProbabilityGrid>;
}

/// An exact count of walks.
#[derive(Clone, Debug)]
pub struct ExactCount {
    /// The sequences of moves that qualify.
    pub walks: Natural,
    /// Their share of all the sequences.
    pub fraction: Fraction,
    /// The same, rounded.
    pub probability: Scaled,
}

/// Find how long a walk that has no target lasts.
#[derive(Clone, Debug)]
pub struct LifetimeTask {
    /// The walk.
    pub walk: Walk,
}

/// The moves until a piece falls off, counting that move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lifetime {
    /// Their expected number.
    pub mean: f64,
    /// The variance of their number.
    pub variance: f64,
    /// The limit of P(k)^(1/k), where P(k) is the probability of surviving k moves.
    pub decay_rate: f64,
    /// Its natural logarithm, which keeps its digits where the rate rounds to 1. For 0, it is −∞.
    pub log_decay_rate: f64,
}

impl Task for LifetimeTask {
    type Method = Method;
    type Output = Option<Lifetime>;
}

/// Find the mean lifetime of a walk that has no target, as a fraction.
#[derive(Clone, Debug)]
pub struct ExactLifetimeTask {
    pub walk: Walk,
}

impl Task for ExactLifetimeTask {
    type Method = Method;
    type Output = Fraction;
}

/// Find how long a piece that makes only legal moves takes to reach a square.
#[derive(Clone, Debug)]
pub struct ArrivalTask {
    /// The walk, whose target is `target`.
    pub walk: Walk,
    /// The square to reach.
    pub target: Square,
    /// Whether the result must be a fraction.
    pub exact: bool,
}

/// The expected moves, at least one, until a piece first stands on its target.
#[derive(Clone, Debug, PartialEq)]
pub enum HittingTime {
    /// It cannot get there.
    Never,
    /// Right to a relative 10⁻⁹.
    Rounded(f64),
    /// A fraction.
    Exact(Fraction),
}

impl HittingTime {
    /// The time as a double, unless the piece never arrives.
    pub fn to_f64(&self) -> Option<f64> {
        match self {
            Self::Never => None,
            Self::Rounded(time) => Some(*time),
            Self::Exact(fraction) => Some(fraction.to_f64()),
        }
    }
}

impl Task for ArrivalTask {
    type Method = Method;
    type Output = Option<HittingTime>;
}

/// Find the fewest moves from the start to a square.
#[derive(Clone, Debug)]
pub struct DistanceTask {
    /// The board as the caller sees it, which the walk may have transposed.
    pub board: Board,
    /// The walk, whose target is `target`.
    pub walk: Walk,
    pub target: Square,
    /// Whether the shortest paths are wanted too.
    pub paths: bool,
}

/// The shortest way from one square to another.
#[derive(Clone, Debug, PartialEq)]
pub struct ShortestWay {
    /// Its length.
    pub moves: u64,
    /// The paths of that length, if they were wanted.
    pub paths: Option<ShortestPaths>,
}

/// All the shortest paths from one square to another.
#[derive(Clone, Debug, PartialEq)]
pub struct ShortestPaths {
    /// How many there are.
    pub count: Natural,
    /// The squares of the one that is first in the order of rows and then columns, on the caller's board.
    pub first: Vec<Square>,
}

impl Task for DistanceTask {
    type Method = Method;
    /// `None` if there is no way.
    type Output = Option<ShortestWay>;
}
