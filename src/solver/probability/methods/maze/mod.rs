//! Lifetimes and times of arrival on a maze: among blocked squares, or for a piece that slides.
//!
//! A maze may join its rooms by long halls, so nothing is known of its spectrum in advance. These
//! methods iterate on the stored graph, and end only when they have proved their own error:
//!
//! - `chain`: the matrix of one move, and the account of the iterations.
//! - `absorption`: the expected moves until the walk ends, by conjugate gradients with an exact residual.
//! - `decay`: the largest eigenvalue, enclosed from both sides by the Lanczos process.
//!
//! Cost: O(squares × moves) for each iteration. Their number is only forecast, from the width of the
//! board in moves, and those beyond the forecast are charged to the job.

mod absorption;
mod chain;
mod decay;

use absorption::{Fixed, RELATIVE_ERROR};
use chain::AbsorbingChain;

use crate::{
    domain::Leap,
    solver::{
        Cost, Halt, Job, StepLimit,
        calibration::maze::iteration as time,
        planner::{Algorithm, Estimate},
        probability::{
            space::{ClassGraph, Walk},
            task::{ArrivalTask, HittingTime, Lifetime, LifetimeTask},
        },
        scaled::rounded_up,
    },
};

/// The iterations for an arrival, as counted on boards with scattered blocked squares: those on the smallest
/// board, and those for each move of the board's width.
const FEWEST_ITERATIONS: f64 = 40.0;
const ITERATIONS_PER_MOVE_ACROSS: f64 = 6.5;
/// Leaps that barely fit make winding ways. They add up to this many iterations, times √classes.
const WINDING_ITERATIONS: f64 = 20.0;
/// A lifetime's two solves and its eigenvalue take this many times the iterations of an arrival.
const LIFETIME_SOLVES: f64 = 2.0;
/// Blocked squares end walks early, which leaves at most about this many, over the root of their share.
const SHORT_LIFETIME_ITERATIONS: f64 = 180.0;
/// The vectors that are held at once, for each class.
const CLASS_BYTES: f64 = 144.0;

/// Takes the boards and the pieces that the faster methods decline.
pub struct Maze;

impl Algorithm<LifetimeTask> for Maze {
    fn estimate(&self, LifetimeTask { walk }: &LifetimeTask) -> Option<Estimate> {
        (!walk.is_plain() && walk.can_move_from(walk.start))
            .then(|| cost(walk, lifetime_iterations(walk)).into())
    }

    fn run(&self, LifetimeTask { walk }: &LifetimeTask, job: &Job) -> Result<Option<Lifetime>, Halt> {
        let graph = ClassGraph::of(walk, job)?;
        let choices = vec![walk.choices; graph.squares.len()];
        let mut chain =
            AbsorbingChain::new(walk, &graph, choices, limit(walk, lifetime_iterations(walk)), job);
        let Some(means) = chain.expected_total(|_| Fixed::ONE)? else { return Ok(None) };
        // The square of a number of moves is the sum, over those moves, of twice the moves left less one.
        let Some(squares) = chain.expected_total(|class| means[class].twice_less_one())? else {
            return Ok(None);
        };
        let (mean, mean_square) = (means[graph.start].to_f64(), squares[graph.start].to_f64());
        let variance = mean_square - mean * mean;
        // The mean square errs by three times the relative error, and the squared mean by twice.
        if 5.0 * RELATIVE_ERROR * mean_square > 1e-9 * variance {
            return Ok(None);
        }
        let lifetime =
            |decay_rate: f64| Lifetime { mean, variance, decay_rate, log_decay_rate: decay_rate.ln() };
        Ok(chain.decay_rate()?.map(lifetime))
    }
}

impl Algorithm<ArrivalTask> for Maze {
    fn estimate(&self, ArrivalTask { walk, target, exact }: &ArrivalTask) -> Option<Estimate> {
        (!walk.is_plain() && !exact && *target != walk.start)
            .then(|| cost(walk, arrival_iterations(walk)).into())
    }

    fn run(
        &self,
        ArrivalTask { walk, target, .. }: &ArrivalTask,
        job: &Job,
    ) -> Result<Option<HittingTime>, Halt> {
        let graph = ClassGraph::of(walk, job)?;
        let Some(choices) = graph.choices_until(*target) else { return Ok(Some(HittingTime::Never)) };
        let times = AbsorbingChain::new(walk, &graph, choices, limit(walk, arrival_iterations(walk)), job)
            .expected_total(|_| Fixed::ONE)?;
        Ok(times.map(|times| HittingTime::Rounded(times[graph.start].to_f64())))
    }
}

/// The condition number grows as the square of the board's width in moves, and the iterations as its root.
fn arrival_iterations(walk: &Walk) -> f64 {
    let (height, width) = (f64::from(walk.board.height()), f64::from(walk.board.width()));
    // A slide ends at the next blocked square, and a diagonal one at the nearest edge.
    let between_blocked = height * width / walk.blocked.len() as f64;
    let slide = |step: &Leap| between_blocked.min(if step.down == 0 { width } else { height }) / 2.0;
    let pace = walk.slides.iter().map(slide).fold(walk.variance().sqrt(), f64::max).max(0.5);

    let lengths = walk.leaps.iter().chain(&walk.slides).map(|leap| leap.down.abs().max(leap.right.abs()));
    let shortest = f64::from(lengths.filter(|&length| length > 0).min().unwrap_or(0));
    let classes = ClassGraph::most_classes(walk) as f64;
    let winding = WINDING_ITERATIONS * (shortest / height).min(1.0) * classes.sqrt();
    // Without rounding, one iteration for each class would do.
    (FEWEST_ITERATIONS + ITERATIONS_PER_MOVE_ACROSS * width / pace + winding).min(2.0 * classes)
}

fn lifetime_iterations(walk: &Walk) -> f64 {
    let blocked_share = walk.blocked.len() as f64 / walk.board.area() as f64;
    (LIFETIME_SOLVES * arrival_iterations(walk)).min(SHORT_LIFETIME_ITERATIONS / blocked_share.sqrt())
}

/// The time of one iteration, and the row that it may add to the Lanczos process's matrix.
fn iteration_cost(walk: &Walk) -> Cost {
    let class = time::CLASS_NANOS + time::MOVE_NANOS * f64::from(walk.most_moves());
    Cost::new(time::ITERATION_NANOS + class * ClassGraph::most_classes(walk) as f64, 48.0)
}

fn cost(walk: &Walk, iterations: f64) -> Cost {
    let (each, vectors) = (iteration_cost(walk), CLASS_BYTES * ClassGraph::most_classes(walk) as f64);
    ClassGraph::estimate(walk)
        + Cost::new(iterations * each.nanos, 4096.0 + vectors + 2.0 * iterations * each.bytes)
}

/// An iteration takes about half of its estimate, so the plan pays for twice the forecast.
fn limit(walk: &Walk, iterations: f64) -> StepLimit {
    let most = ClassGraph::most_classes(walk).saturating_mul(100) + 1000;
    StepLimit { paid: rounded_up(2.0 * iterations), most, step: iteration_cost(walk) }
}
