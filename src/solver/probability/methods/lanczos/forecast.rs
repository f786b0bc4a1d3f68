//! How long the Lanczos process will run, from the way in which heat would spread on the board.

use std::f64::consts::PI;

use crate::solver::{
    Cost, Halt, Job, StepLimit,
    calibration::board::lanczos as fitted,
    probability::{
        grid::Shape,
        scaled::rounded_up,
        space::{Fold, Walk},
    },
};

/// The memory that each step adds: its row of the small matrix, its readings, and room to work on them.
const STEP_BYTES: f64 = 200.0;

/// Counts of steps, each of two sweeps.
#[derive(Clone, Copy)]
pub struct Forecast {
    /// The first step at which convergence is tested.
    pub earliest: u64,
    /// The steps that the planner charges for.
    pub likely: u64,
    /// The steps past which more must be charged.
    paid: u64,
    /// Whether the board may be a maze, whose steps are hard to foresee.
    is_cramped: bool,
    /// The products with the small matrix that the planner charges for.
    products: f64,
    shape: Shape,
}

impl Forecast {
    /// The time of a step, with its arithmetic, in plain sweeps.
    pub const SWEEPS_PER_STEP: f64 = 3.0;

    /// The forecast for questions about these numbers of moves, which ascend.
    pub fn new(walk: &Walk, moves: &[u64]) -> Self {
        let (fold, roomy) = (Fold::of(walk), walk.is_well_connected());
        let powers = moves.iter().map(|moves| (moves / 2) as f64);
        let power = powers.clone().next_back().unwrap_or(0.0);
        // The relative gap below the top eigenvalue is wider on a folded board, because the second
        // eigenvector is not symmetric.
        let (gap_factor, pace) = if fold.horizontal && fold.vertical { (6.0, 6.3) } else { (3.0, 8.2) };
        let width = f64::from(walk.board.width()) + 2.0 * f64::from(walk.longest_steps().1);
        let gap = gap_factor * walk.variance().max(0.1) * (PI / width).powi(2);
        let horizon = 55.0 / gap;
        let products = powers.filter(|&power| power < horizon).fold(0.0, f64::max);
        let slack = if products > 0.0 { 1.15 } else { 1.0 };
        // Each step raises the degree of a polynomial in A² by one. A degree of about 6√j approximates
        // the power j, and a degree proportional to 1/√gap isolates the top eigenvector. Either will do.
        let (matching, isolating) = (6.0 * power.sqrt() + 4.0, pace * slack / gap.sqrt() + 6.0);
        let bound = matching.min(power + 1.0).min(fold.size() as f64 + 2.0);
        // A maze may hold many eigenvalues close together.
        let maze = 1.5 * (fold.size() as f64).sqrt() + 0.8 * isolating;
        let likely = bound.min(if roomy { isolating } else { maze });
        Self {
            earliest: if roomy { rounded_up(0.85 * likely) } else { 1 },
            likely: rounded_up(likely),
            paid: rounded_up(3.0 * likely + 30.0),
            is_cramped: !roomy || !walk.has_known_gap(),
            products,
            shape: Shape::of(walk),
        }
    }

    /// When the process must ask for more steps, and when it gives up.
    pub fn limit(&self) -> StepLimit {
        let step =
            Cost::new(Self::SWEEPS_PER_STEP * self.shape.sweep_nanos() + fitted::LATE_STEP_NANOS, STEP_BYTES);
        StepLimit { paid: self.paid, most: self.paid + if self.is_cramped { 20_000 } else { 0 }, step }
    }

    /// The forecast for a sum over every number of moves, in which the lower eigenvectors count too.
    pub fn endless(walk: &Walk) -> Self {
        let top = Self::new(walk, &[u64::MAX]);
        let longer = |steps: u64| steps.saturating_add(steps.saturating_sub(20) / 2);
        Self { earliest: longer(top.earliest), likely: longer(top.likely), paid: longer(top.paid), ..top }
    }

    /// What one run of the process takes, with its tests for convergence.
    pub fn process_cost(&self) -> Cost {
        let steps = self.likely as f64;
        let tests =
            if self.earliest == 1 { 2.0 + steps.min(32.0) / 2.0 } else { 2.0 + (steps / 30.0).min(2.0) };
        let nanos = steps * (Self::SWEEPS_PER_STEP * self.shape.sweep_nanos() + fitted::STEP_NANOS)
            + tests * (fitted::TEST_NANOS + fitted::TEST_ROW_NANOS * steps);
        self.shape.setup_cost(2) + Cost::new(nanos, STEP_BYTES * self.paid as f64)
    }

    /// What raising the small matrix to its powers takes.
    pub fn power_cost(&self) -> Cost {
        Cost::new(
            self.products * (fitted::PRODUCT_NANOS + fitted::PRODUCT_ROW_NANOS * self.likely as f64),
            0.0,
        )
    }

    /// Whether so many `products` with a small matrix of `size` rows may be made. Those that the plan
    /// did not foresee are charged. Far past the plan, another algorithm is likely to be quicker.
    pub fn allows_products(&self, products: f64, size: usize, job: &Job) -> Result<bool, Halt> {
        let planned = (self.process_cost() + self.power_cost()).nanos;
        let nanos = products * (fitted::PRODUCT_NANOS + fitted::PRODUCT_ROW_NANOS * size as f64);
        Ok(nanos <= 3.0 * planned || nanos <= 1000.0 * planned && job.afford(Cost::new(nanos, 0.0))?)
    }
}
