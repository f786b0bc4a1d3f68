//! What an algorithm for the board is, and the tasks that one can be given.

use smallvec::SmallVec;

use super::{fraction::Fraction, probability_grid::ProbabilityGrid, scaled::Scaled, space::Walk};
use crate::{
    domain::{Board, Modulus, Square, big::Natural},
    solver::{Cost, Halt, Job},
};

/// A way to carry out tasks of the kind `T`. The planner calls both functions with the same task.
pub trait Algorithm<T: BoardTask>: Sync {
    /// What [`run`](Self::run) would take, or `None` if the algorithm does not apply to the task.
    /// It counts operations and does none of them, so it takes microseconds at any size.
    fn estimate(&self, task: &T) -> Option<Estimate>;

    /// Does the work. An algorithm withholds any result whose error it cannot bound.
    fn run(&self, task: &T, job: &Job) -> Result<T::Output, Halt>;
}

/// What an algorithm expects of a task.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// The time and the memory.
    pub cost: Cost,
    /// Whether it is likely to withhold a result. The planner then takes it only as a last resort.
    pub doubtful: bool,
}

impl From<Cost> for Estimate {
    fn from(cost: Cost) -> Self {
        Self { cost, doubtful: false }
    }
}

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

/// Bounds the steps of an iteration whose plan is only a forecast. Steps past the forecast are
/// charged to the job, in instalments that grow.
#[derive(Clone, Copy)]
pub struct StepLimit {
    /// The steps that are paid for.
    pub paid: u64,
    /// The step at which to give up, whatever can be afforded.
    pub most: u64,
    /// The time of one step, and the memory that it adds.
    pub step: Cost,
}

impl StepLimit {
    /// Whether another step may follow the `done` ones.
    ///
    /// Fails if the job must first be granted more.
    pub fn allows_more(&mut self, done: u64, job: &Job) -> Result<bool, Halt> {
        // If four times the steps cannot be afforded, twice the steps may be.
        for factor in [4, 2] {
            let next = self.most.min(factor * self.paid);
            if done >= self.paid && next > done {
                let more =
                    Cost::new(self.step.nanos * (next - self.paid) as f64, self.step.bytes * next as f64);
                self.paid = if job.afford(more)? { next } else { self.paid };
            }
        }
        Ok(done < self.paid)
    }
}

/// A kind of work on a board. The planner's table has a list of algorithms for each.
pub trait BoardTask: 'static {
    /// What an algorithm returns.
    type Output;
}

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

impl BoardTask for SurvivalTask {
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
    pub walk: Walk,
    pub moves: u64,
    /// Whether the cells will be divided by their largest or their total, which magnifies errors.
    pub normalized: bool,
}

impl BoardTask for GridTask {
    type Output = Option<ProbabilityGrid>;
}

/// Count the walks exactly.
#[derive(Clone, Debug)]
pub struct CountTask {
    pub walk: Walk,
    pub moves: u64,
    /// Whether the caller will write the result in decimal, which the estimate then includes.
    pub in_decimal: bool,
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

impl BoardTask for CountTask {
    type Output = Option<ExactCount>;
}

/// Count paths, exactly or modulo a number.
#[derive(Clone, Debug)]
pub struct PathsTask {
    /// The walk, which has no target if its paths `exit`.
    pub walk: Walk,
    /// The moves in a path.
    pub moves: u64,
    /// Whether the last move must be the first to leave the board.
    pub exit: bool,
    /// Whether shorter paths count too.
    pub up_to: bool,
    /// The number by which the count is reduced, unless it is to be exact.
    pub modulus: Option<Modulus>,
}

impl BoardTask for PathsTask {
    type Output = Option<Natural>;
}

/// Find the probability of a legal walk as a fraction.
#[derive(Clone, Debug)]
pub struct FractionTask {
    pub walk: Walk,
    pub moves: u64,
    /// Whether the caller will write the result in decimal, which the estimate then includes.
    pub in_decimal: bool,
}

impl BoardTask for FractionTask {
    type Output = Option<Fraction>;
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

impl BoardTask for LifetimeTask {
    type Output = Option<Lifetime>;
}

/// Find the mean lifetime of a walk that has no target, as a fraction.
#[derive(Clone, Debug)]
pub struct ExactLifetimeTask {
    pub walk: Walk,
}

impl BoardTask for ExactLifetimeTask {
    type Output = Fraction;
}

/// Find how long a piece that makes only legal moves takes to reach a square.
#[derive(Clone, Debug)]
pub struct ArrivalTask {
    /// The walk, whose target is `target`.
    pub walk: Walk,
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

impl BoardTask for ArrivalTask {
    type Output = Option<HittingTime>;
}
