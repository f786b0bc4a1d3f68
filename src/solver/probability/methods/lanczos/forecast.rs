//! How long the Lanczos process will run, from the way in which heat would spread on the board.
//!
//! Theory gives each formula its form. A constant that is said to be fitted comes from the steps that runs
//! took, and `cargo bench --bench solvers` checks the estimates that follow. A poor forecast costs time,
//! and never accuracy: the process tests its own convergence.

use std::f64::consts::PI;

use crate::solver::{
    Cost, Halt, Job, StepLimit,
    calibration::board::lanczos as fitted,
    probability::{
        grid::Shape,
        space::{Fold, Walk},
    },
    scaled::rounded_up,
};

/// The memory that each step adds: its row of the small matrix, its samples, and room to work on them.
const STEP_BYTES: f64 = 200.0;

/// How the top of the spectrum lies on a board that is W wide, for a move whose variance is σ².
struct GapModel {
    /// The relative gap below the top eigenvalue of A², in units of σ²·(π/W)².
    gap_factor: f64,
    /// The steps that isolate the top eigenvector, in units of 1/√gap (the Kaniel–Paige bound). Fitted.
    isolating_steps: f64,
}

/// By the heat equation, the sine mode (p, q) decays at the rate p² + q². After (1, 1) comes (1, 2).
const NOT_FOLDED: GapModel = GapModel { gap_factor: 3.0, isolating_steps: 8.2 };
/// Only the symmetric modes are left, and the next of those is (1, 3). The factor is fitted below its 8.
const FOLDED_BOTH_WAYS: GapModel = GapModel { gap_factor: 6.0, isolating_steps: 6.3 };
/// Keeps the gap above 0 for a piece that hardly moves along the rows.
const LEAST_VARIANCE: f64 = 0.1;
/// The second eigenvector is gone once it has decayed by e to this power: 36 for a double's 16 digits,
/// and the rest for a source that holds little of the top eigenvector.
const DECAY_EXPONENT: f64 = 55.0;
/// The Chebyshev series of xʲ is right to 16 digits at the degree √(36j), for x from 0 to 1.
const MATCHING_STEPS: f64 = 6.0;
/// What that leaves out for a small power. Fitted.
const SPARE_STEPS: f64 = 4.0;
/// What the Kaniel–Paige bound leaves out on a small board. Fitted.
const SPARE_ISOLATING_STEPS: f64 = 6.0;
/// The run is so much longer where some power still holds the lower eigenvectors. Fitted.
const UNSETTLED_SLACK: f64 = 1.15;
/// A maze has many eigenvalues close together, and takes so many steps for each √squares. Fitted.
const MAZE_STEPS: f64 = 1.5;
/// It also takes this share of the steps of an open board. Fitted.
const MAZE_SHARE: f64 = 0.8;
/// Convergence is first tested at this share of the likely steps, since each test takes time.
const EARLIEST_SHARE: f64 = 0.85;
/// Work may run to so many times its forecast before it must ask the job for more.
const OVERRUN: f64 = 3.0;
/// The further steps that any run may take without asking, since a short one is hard to forecast.
const SPARE_PAID_STEPS: f64 = 30.0;
/// The steps that a run in a maze may add by asking, before it gives up.
const MOST_MAZE_STEPS: u64 = 20_000;
/// Past so many times the plan, another algorithm is likely to be quicker than raising a power.
const MOST_OVERRUN: f64 = 1000.0;
/// A sum over every number of moves takes half as many steps again, beyond these first ones. Fitted.
const SHORT_RUN_STEPS: u64 = 20;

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
    may_be_maze: bool,
    /// The products with the small matrix that the planner charges for.
    products: f64,
    shape: Shape,
}

impl Forecast {
    /// The time of a step, with its arithmetic, in plain sweeps.
    pub const SWEEPS_PER_STEP: f64 = 3.0;

    /// The forecast for questions about these numbers of moves, which ascend.
    pub fn new(walk: &Walk, moves: &[u64]) -> Self {
        let (fold, is_well_connected) = (Fold::of(walk), walk.is_well_connected());
        let model = if fold.horizontal && fold.vertical { FOLDED_BOTH_WAYS } else { NOT_FOLDED };
        let width = f64::from(walk.board.width()) + 2.0 * f64::from(walk.longest_steps().1);
        let gap = model.gap_factor * walk.variance().max(LEAST_VARIANCE) * (PI / width).powi(2);

        // A step applies A², so k moves are its power k/2.
        let powers = moves.iter().map(|moves| (moves / 2) as f64);
        let power = powers.clone().next_back().unwrap_or(0.0);
        let products = powers.filter(|&power| power < DECAY_EXPONENT / gap).fold(0.0, f64::max);

        // After d steps the basis holds every polynomial of degree d in A². The process may stop once one
        // of them approximates the power itself, or once one of them isolates the top eigenvector.
        let to_match_power = (MATCHING_STEPS * power.sqrt() + SPARE_STEPS).min(power + 1.0);
        let slack = if products > 0.0 { UNSETTLED_SLACK } else { 1.0 };
        let mut to_isolate = model.isolating_steps * slack / gap.sqrt() + SPARE_ISOLATING_STEPS;
        if !is_well_connected {
            to_isolate = MAZE_STEPS * (fold.size() as f64).sqrt() + MAZE_SHARE * to_isolate;
        }
        // In exact arithmetic, the basis is complete once it has a vector for each square.
        let likely = to_match_power.min(to_isolate).min(fold.size() as f64 + 2.0);
        Self {
            earliest: if is_well_connected { rounded_up(EARLIEST_SHARE * likely) } else { 1 },
            likely: rounded_up(likely),
            paid: rounded_up(OVERRUN * likely + SPARE_PAID_STEPS),
            may_be_maze: !is_well_connected || !walk.has_known_gap(),
            products,
            shape: Shape::of(walk),
        }
    }

    /// When the process must ask for more steps, and when it gives up.
    pub fn limit(&self) -> StepLimit {
        let step =
            Cost::new(Self::SWEEPS_PER_STEP * self.shape.sweep_nanos() + fitted::LATE_STEP_NANOS, STEP_BYTES);
        StepLimit {
            paid: self.paid,
            most: self.paid + if self.may_be_maze { MOST_MAZE_STEPS } else { 0 },
            step,
        }
    }

    /// The forecast for a sum over every number of moves, in which the lower eigenvectors count too.
    pub fn for_all_moves(walk: &Walk) -> Self {
        let top = Self::new(walk, &[u64::MAX]);
        let longer = |steps: u64| steps.saturating_add(steps.saturating_sub(SHORT_RUN_STEPS) / 2);
        Self { earliest: longer(top.earliest), likely: longer(top.likely), paid: longer(top.paid), ..top }
    }

    /// What one run of the process takes, with its tests for convergence.
    pub fn process_cost(&self) -> Cost {
        let steps = self.likely as f64;
        // The tests for convergence come at growing intervals, so their number levels off.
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
    /// did not foresee are charged.
    pub fn allows_products(&self, products: f64, size: usize, job: &Job) -> Result<bool, Halt> {
        let planned = (self.process_cost() + self.power_cost()).nanos;
        let nanos = products * (fitted::PRODUCT_NANOS + fitted::PRODUCT_ROW_NANOS * size as f64);
        Ok(nanos <= OVERRUN * planned
            || nanos <= MOST_OVERRUN * planned && job.afford(Cost::new(nanos, 0.0))?)
    }
}
