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

use crate::solver::{
    Cost, Halt, Job, StepLimit,
    calibration::maze::iteration as time,
    planner::{Algorithm, Estimate},
    probability::{
        space::{ClassGraph, Walk},
        task::{ArrivalTask, HittingTime, Lifetime, LifetimeTask},
    },
    scaled::rounded_up,
};

/// The iterations of one solve on the smallest board, and those for each move of the board's width.
const FEWEST_ITERATIONS: f64 = 40.0;
const ITERATIONS_PER_MOVE_ACROSS: f64 = 9.0;
/// A lifetime's two solves and its eigenvalue take about as long as this many solves for an arrival.
const LIFETIME_SOLVES: f64 = 1.5;
/// The vectors that are held at once, for each class.
const CLASS_BYTES: f64 = 128.0;

/// Takes the boards and the pieces that the faster methods decline.
pub struct Maze;

impl Algorithm<LifetimeTask> for Maze {
    fn estimate(&self, LifetimeTask { walk }: &LifetimeTask) -> Option<Estimate> {
        (!walk.is_plain() && walk.can_move_from(walk.start)).then(|| cost(walk, LIFETIME_SOLVES).into())
    }

    fn run(&self, LifetimeTask { walk }: &LifetimeTask, job: &Job) -> Result<Option<Lifetime>, Halt> {
        let graph = ClassGraph::of(walk, job)?;
        let choices = vec![walk.choices; graph.squares.len()];
        let mut chain = AbsorbingChain::new(walk, &graph, choices, limit(walk, LIFETIME_SOLVES), job);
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
        (!walk.is_plain() && !exact && *target != walk.start).then(|| cost(walk, 1.0).into())
    }

    fn run(
        &self,
        ArrivalTask { walk, target, .. }: &ArrivalTask,
        job: &Job,
    ) -> Result<Option<HittingTime>, Halt> {
        let graph = ClassGraph::of(walk, job)?;
        let Some(choices) = graph.choices_until(*target) else { return Ok(Some(HittingTime::Never)) };
        let times = AbsorbingChain::new(walk, &graph, choices, limit(walk, 1.0), job)
            .expected_total(|_| Fixed::ONE)?;
        Ok(times.map(|times| HittingTime::Rounded(times[graph.start].to_f64())))
    }
}

/// The likely number of iterations in so many `solves`, and the time of each.
fn forecast(walk: &Walk, solves: f64) -> (f64, f64) {
    let (height, width) = (f64::from(walk.board.height()), f64::from(walk.board.width()));
    let classes = ClassGraph::most_classes(walk) as f64;
    // A slide ends at the next blocked square, and a diagonal one at the nearest edge.
    let slide =
        |down| (height * width / walk.blocked.len() as f64).min(if down == 0 { width } else { height });
    let pace = walk.slides.iter().map(|step| slide(step.down) / 2.0).fold(walk.variance().sqrt(), f64::max);
    // The condition number grows as the square of the board's width in moves. Without rounding, one
    // iteration for each class would do.
    let iterations = FEWEST_ITERATIONS + ITERATIONS_PER_MOVE_ACROSS * width / pace.max(0.5);
    let class = time::CLASS_NANOS + time::MOVE_NANOS * f64::from(walk.most_moves());
    (solves * iterations.min(2.0 * classes), time::ITERATION_NANOS + class * classes)
}

fn cost(walk: &Walk, solves: f64) -> Cost {
    let ((iterations, each), classes) = (forecast(walk, solves), ClassGraph::most_classes(walk) as f64);
    ClassGraph::estimate(walk)
        + Cost::new(iterations * each, 4096.0 + CLASS_BYTES * classes + 96.0 * iterations)
}

/// An iteration takes less than its estimate, so the plan pays for twice the forecast.
fn limit(walk: &Walk, solves: f64) -> StepLimit {
    let (iterations, each) = forecast(walk, solves);
    let most = ClassGraph::most_classes(walk).saturating_mul(100) + 1000;
    StepLimit { paid: rounded_up(2.0 * iterations), most, step: Cost::new(each, 48.0) }
}
