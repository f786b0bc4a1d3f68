//! Probabilities by the spectral method. One run serves the numbers of moves within a factor of ten.
//!
//! The eigenvalues near +1 are found directly. If every move changes some colouring χ, those near −1
//! mirror them, and add (−1)ᵏ·χ(start) times the same sum for the ending times χ. Otherwise they are
//! bounded, and count as error.

use std::f64::consts::{LN_2, PI};

use super::{
    Spectral,
    axis::Symmetry::{self, Even, Odd},
    exponentials::Evaluation,
    krylov::{EndVector, ProductFunction, ShiftInvert},
    reduced::{Colouring, ReducedWalk, is_dark},
    resolution::{FINEST_PRECISION, Resolution},
    resolvent::{Discretization, Resolvent},
};
use crate::solver::{
    Cost, Halt, Job,
    calibration::board::spectral as fitted,
    planner::{Algorithm, Estimate},
    probability::{
        space::{Margin, Walk},
        task::{PerMove, SurvivalTask, tolerance},
    },
    scaled::{Scaled, rounded_up},
};

/// One run serves every k from K divided by this up to K.
const RANGE: u64 = 10;
/// The shift that needs the fewest steps, times the number of moves.
const SHIFT: f64 = 12.0;
/// The same with a target. Its terms cancel, and a smaller shift rounds them less.
const TARGET_SHIFT: f64 = 6.0;
/// The rounding of a sum against the size of its terms, for each unit of the shift times the moves.
/// It is the most that was measured, and four times the median.
const ROUNDING: f64 = 6.0 * f64::EPSILON;
/// Below this many moves, the negative eigenvalues of a piece that does not alternate may still count.
const FEWEST_SURE_MOVES: u64 = 256;
/// The basis and the process each aim this many times below the error that is allowed.
const SAFETY: f64 = 40.0;
/// How much further the terms cancel if the start and the target both lie beside an edge.
const CORNER_CANCELLATION: f64 = 10.0;
/// Past this depth in a bell curve's tail, no digit of a target's probability survives cancellation.
const HOPELESS_DEPTH: f64 = 32.0;

impl Algorithm<SurvivalTask> for Spectral {
    fn estimate(&self, task: &SurvivalTask) -> Option<Estimate> {
        let mut estimate = Estimate::from(Cost::default());
        for run in shared_runs(task) {
            let run = run?;
            let cost = run.cost()?;
            estimate.cost = Cost::new(estimate.cost.nanos + cost.nanos, estimate.cost.bytes.max(cost.bytes));
            estimate.doubtful = estimate.doubtful
                || run.is_doubtful()
                || !(task.walk.is_connected() || run.walk.is_connected());
        }
        let is_hopeless = task.walk.tail_depth(task.last()) > 2.0 * HOPELESS_DEPTH;
        (!is_hopeless).then_some(estimate)
    }

    fn run(&self, task: &SurvivalTask, job: &Job) -> Result<PerMove<Option<Scaled>>, Halt> {
        let mut probabilities = PerMove::from_elem(None, task.moves.len());
        let mut left = task.moves.len();
        for run in shared_runs(task).map_while(|run| run) {
            left -= run.moves.len();
            if let Some(found) = run.probabilities(job)? {
                probabilities[left..][..found.len()].copy_from_slice(&found);
            }
            job.advance((task.moves.len() - left) as u64, task.moves.len() as u64)?;
        }
        Ok(probabilities)
    }
}

/// The runs that cover a task, from its most moves down. One is `None` if the method does not apply.
fn shared_runs(task: &SurvivalTask) -> impl Iterator<Item = Option<SharedRun<'_>>> {
    let mut left = &task.moves[..];
    std::iter::from_fn(move || {
        let fewest = left.last()?.min(&settling_moves(&task.walk)) / RANGE;
        let moves;
        (left, moves) = left.split_at(left.partition_point(|&k| k < fewest));
        Some(SharedRun::new(&task.walk, moves))
    })
}

/// About the number of moves after which only a few modes are left, so that any shift serves.
fn settling_moves(walk: &Walk) -> u64 {
    rounded_up(4.0 * f64::from(walk.board.width()).powi(2) / walk.variance())
}

/// Some numbers of moves that share a basis and a shift.
struct SharedRun<'a> {
    /// The walk on the window that the most moves need.
    walk: ReducedWalk,
    moves: &'a [u64],
    resolution: Resolution,
    /// The shift, as a share of the strip's top eigenvalue.
    shift: f64,
    /// The step at which the process is first tested.
    earliest_step: usize,
}

impl<'a> SharedRun<'a> {
    fn new(walk: &Walk, moves: &'a [u64]) -> Option<Self> {
        let (fewest, most) = (moves[0], moves[moves.len() - 1]);
        let window = walk.clone().windowed(most, Margin::Likely);
        let walk = ReducedWalk::of(&window)?;
        let resolution = Resolution::new(&walk, fewest, wanted_precision(&walk, fewest));
        let typical_moves = (fewest as f64 * most.min(fewest.saturating_mul(RANGE)) as f64).sqrt();
        let shift = walk.target().map_or(SHIFT, |_| TARGET_SHIFT) / typical_moves;
        // A board that holds few live modes needs about two steps for each. Otherwise each step gains
        // about a factor of e.
        let live = resolution.live_angle(walk.variance(1)) * f64::from(walk.sides[1].length) / PI;
        let earliest_step = rounded_up((4.0 + 2.0 * live).min(-resolution.precision.ln())).try_into().ok()?;
        Some(Self { walk, moves, resolution, shift, earliest_step })
    }

    fn cost(&self) -> Option<Cost> {
        let steps = 12.0 + 1.5 * self.earliest_step as f64;
        let one = self.resolution.cost(&self.walk, steps)?;
        let points = self.moves.len() as f64;
        let nanos = self.sectors().count() as f64 * (one.nanos + points * fitted::POINT_NANOS);
        Some(Cost::new(nanos, one.bytes + 128.0 * points))
    }

    fn is_doubtful(&self) -> bool {
        let (fewest, depth) = (self.moves[0], self.walk.tail_depth(self.moves[0]));
        // A bell curve's peak is about 1/k high, which tells how large ln P is at least.
        let allowed = allowed_error(fewest, depth + (fewest as f64).ln() / 2.0);
        fewest < FEWEST_SURE_MOVES
            || self.resolution.is_early(self.walk.variance(1))
            || (FINEST_PRECISION + ROUNDING * TARGET_SHIFT) * depth.exp() > allowed
    }

    /// The error that the basis and rounding leave, against the size of a probability's terms.
    fn noise(&self, moves: u64) -> f64 {
        // Far past the shift's range only the top term is left, and its rate's error is charged apart.
        self.resolution.precision + ROUNDING * (moves as f64 * self.shift).min(RANGE as f64 * SHIFT)
    }

    /// The sectors of symmetry in which both the start and an ending have a part.
    fn sectors(&self) -> impl Iterator<Item = [Symmetry; 2]> {
        let has_part = |axis: usize, symmetry| {
            let side = self.walk.sides[axis];
            let is_central = |cell| 2 * cell + 1 == side.length;
            let vanishes = is_central(side.start) || side.target.is_some_and(is_central);
            symmetry == Even || !(vanishes || axis == 0 && self.resolution.keeps_rows)
        };
        [[Even, Even], [Even, Odd], [Odd, Even], [Odd, Odd]].into_iter().filter(move |&sector| {
            let has_ending = self.walk.target().is_some() || self.colourings_in(sector).next().is_some();
            has_ending && has_part(0, sector[0]) && has_part(1, sector[1])
        })
    }

    /// Of the plain colouring and the alternating one, those that lie in `sector`.
    fn colourings_in(&self, sector: [Symmetry; 2]) -> impl Iterator<Item = Colouring> {
        let symmetry = |colouring: Colouring, axis: usize| {
            let is_split = axis == 1 || !self.resolution.keeps_rows;
            if colouring[axis] && is_split { Even.alternated(self.walk.sides[axis].length) } else { Even }
        };
        let colourings = std::iter::once([false; 2]).chain(self.walk.alternating_colouring());
        colourings.filter(move |&colouring| [symmetry(colouring, 0), symmetry(colouring, 1)] == sector)
    }

    fn endings(&self, sector: [Symmetry; 2], resolvent: &Resolvent) -> Vec<EndVector> {
        let (walk, [rows, columns]) = (&self.walk, resolvent.axes());
        let Some(target) = walk.target() else {
            let ending = |colouring: Colouring| EndVector {
                function: ProductFunction { factors: [rows.ones(colouring[0]), columns.ones(colouring[1])] },
                multiples: match walk.start_sign(colouring) {
                    _ if colouring == [false; 2] => [1.0, 1.0],
                    sign => [sign, -sign],
                },
            };
            return self.colourings_in(sector).map(ending).collect();
        };
        let mirrored = walk.alternating_colouring().map_or(0.0, |colouring| {
            walk.start_sign(colouring) * if is_dark(colouring, target) { -1.0 } else { 1.0 }
        });
        let function = ProductFunction { factors: [rows.cell(target[0]), columns.cell(target[1])] };
        vec![EndVector { function, multiples: [1.0 + mirrored, 1.0 - mirrored] }]
    }

    /// The probability after each number of moves, where its error is small enough.
    fn probabilities(&self, job: &Job) -> Result<Option<Vec<Option<Scaled>>>, Halt> {
        let walk = &self.walk;
        let bases = walk.is_connected().then(|| Discretization::new(walk, self.resolution));
        let Some(bases) = bases.flatten() else { return Ok(None) };
        let mut totals = vec![Evaluation::ZERO; self.moves.len()];
        for sector in self.sectors() {
            let Some(shares) = self.shares(&bases, sector, &totals, job)? else { return Ok(None) };
            totals.iter_mut().zip(shares).for_each(|(total, share)| *total = *total + share);
        }
        let log_negative =
            walk.alternating_colouring().is_none().then(|| (walk.negative_radius() / bases.top.value).ln());
        let root_area = walk.sides.iter().map(|side| f64::from(side.length).sqrt()).product::<f64>();
        let probability = |(&moves, total): (&u64, &Evaluation)| {
            let k = moves as f64;
            let negative = log_negative.map_or(0.0, |log| root_area * (k * log - total.exponent).exp());
            let error = (total.truncation + self.noise(moves) * total.magnitude + negative) / total.value;
            let log = k * bases.log_top() + total.exponent + total.value.ln();
            let is_accurate =
                (0.0..0.01).contains(&error) && error + 2.0 * total.rate_error() <= allowed_error(moves, log);
            is_accurate.then(|| exponential(log).at_most_one())
        };
        Ok(Some(self.moves.iter().zip(&totals).map(probability).collect()))
    }

    /// One sector's share of each probability. The process runs until it no longer changes the `totals`
    /// of the earlier sectors.
    fn shares(
        &self,
        bases: &Discretization,
        sector: [Symmetry; 2],
        totals: &[Evaluation],
        job: &Job,
    ) -> Result<Option<Vec<Evaluation>>, Halt> {
        let resolvent = bases.resolvent(sector, self.shift * bases.top.value, job)?;
        let factors = [0, 1].map(|axis| resolvent.axes()[axis].cell(self.walk.sides[axis].start));
        let endings = self.endings(sector, &resolvent);
        let mut process =
            ShiftInvert::new(&resolvent, bases.top.value, &ProductFunction { factors }, &endings);
        let mut earlier = None;
        while let Some(sum) = process.refine(self.earliest_step, job)? {
            let shares: Vec<_> = match &earlier {
                _ if process.is_exact() => self.moves.iter().map(|&moves| sum.at(moves)).collect(),
                Some(earlier) => self.moves.iter().map(|&moves| sum.after(moves, earlier)).collect(),
                None => Vec::new(),
            };
            let has_settled = |((&moves, &total), &share): ((&u64, &Evaluation), &Evaluation)| {
                let joint = Evaluation { truncation: 0.0, ..total } + share;
                // Up to four sectors add their truncation to the error.
                joint.truncation <= self.resolution.precision.max(self.noise(moves) / 4.0) * joint.magnitude
            };
            let mut points = self.moves.iter().zip(totals).zip(&shares);
            if !shares.is_empty() && (process.is_exhausted() || points.all(has_settled)) {
                return Ok(Some(shares));
            }
            earlier = Some(sum);
        }
        Ok(None)
    }
}

/// The error that is allowed in a probability's natural logarithm `log`.
fn allowed_error(moves: u64, log: f64) -> f64 {
    tolerance(moves).min(1e-9 * log.abs().max(1.0))
}

/// The precision, against the size of the terms, that leaves the answer accurate once they cancel.
fn wanted_precision(walk: &ReducedWalk, moves: u64) -> f64 {
    let cancellation = walk.target().map_or(1.0, |_| CORNER_CANCELLATION * walk.tail_depth(moves).exp());
    allowed_error(moves, 0.0) / SAFETY / cancellation
}

/// The number whose natural logarithm is `log`.
fn exponential(log: f64) -> Scaled {
    let halvings = rounded_up(-log / LN_2);
    let rest = (halvings as f64).mul_add(LN_2, log).clamp(-1.0, 1.0);
    Scaled::from(rest.exp()).shifted(-halvings.cast_signed())
}
