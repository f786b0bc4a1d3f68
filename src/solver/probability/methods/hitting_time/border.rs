//! The time to reach another square of a large empty board, by the capacitance matrix method.
//!
//! The Laplacian differs from the [mirrored board's](super::mirrored) only on the border, where a leap can
//! leave the board. So with that as the preconditioner, every residual of conjugate gradients is 0 but on the
//! border and the target, and the other squares are never stored.
//!
//! Cost: some dozens of solves with the mirrored board, whatever n is. The residual is held to 10⁻¹⁰. The
//! time is a difference of larger numbers, and is withheld if it is so small that their rounding may show.

use super::{RESIDUAL, mirrored::MirroredBoard};
use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job, StepLimit,
        calibration::legal::border::{ENTRY_NANOS, LEAP_NANOS},
        planner::{Algorithm, Estimate},
        probability::{
            methods::vector::{add_scaled, dot},
            space::{PeriodicComponent, Residues, Walk},
            task::{ArrivalTask, HittingTime},
        },
    },
};

/// The most by which the largest number in the sum may exceed the time. Its rounding, of some dozens of
/// units, then stays below 10⁻¹⁰ of the time.
const MOST_CANCELLATION: f64 = 5000.0;

/// Preconditioned conjugate gradients, on the border alone.
pub struct BorderGradients;

impl Algorithm<ArrivalTask> for BorderGradients {
    fn estimate(&self, ArrivalTask { walk, target, exact }: &ArrivalTask) -> Option<Estimate> {
        let applies = !exact && *target != walk.start && walk.is_well_connected();
        let residues = Residues::of(walk).filter(|_| applies)?;
        let (setup, limit) = forecast(walk);
        Some((residues.estimate() + setup + Cost::new(limit.paid as f64 * limit.step.nanos, 0.0)).into())
    }

    fn run(
        &self,
        &ArrivalTask { ref walk, target, .. }: &ArrivalTask,
        job: &Job,
    ) -> Result<Option<HittingTime>, Halt> {
        let component = Residues::of(walk).expect("it was estimated").component(target, job)?;
        if !component.contains(walk.start) {
            return Ok(Some(HittingTime::Never));
        }
        let (system, parabola) = (System::new(walk, target, &component, job)?, Parabola::new(walk, target));
        let squares = system.mirrored.squares().zip(&system.is_unknown);
        let source =
            squares.map(|(square, &is_unknown)| if is_unknown { parabola.residual(square) } else { 0.0 });
        let Some(rest) = system.solve(source.collect(), forecast(walk).1, job)? else { return Ok(None) };

        let time = parabola.at(walk.start) + rest[system.mirrored.entry(walk.start)];
        Ok((largest(&rest) <= MOST_CANCELLATION * time).then_some(HittingTime::Rounded(time)))
    }
}

/// What it takes to prepare, and the likely iterations with the time of each.
fn forecast(walk: &Walk) -> (Cost, StepLimit) {
    let (depth, _) = walk.longest_steps();
    let lines = f64::from(4 * depth + 2);
    let (entries, leaps) = (lines * f64::from(walk.board.width()), walk.leaps.len() as f64);
    let (setup, solving) = MirroredBoard::estimate(walk, lines);
    let listing = Cost::new(LEAP_NANOS * leaps, 72.0 + 16.0 * leaps) * entries;
    let step = Cost::new(solving + ENTRY_NANOS * entries * leaps, 0.0);
    let paid = 20 + 12 * u64::from(depth);
    (setup + listing, StepLimit { paid, most: 16 * paid, step })
}

/// A parabola along the rows, with its top on the target. It solves the times' equation off the border, so
/// what is left to find has no source there.
struct Parabola<'a> {
    walk: &'a Walk,
    top: i64,
    /// The sum of the squares of the leaps' steps along a row.
    spread: f64,
}

impl<'a> Parabola<'a> {
    fn new(walk: &'a Walk, target: Square) -> Self {
        let spread = walk.leaps.iter().map(|leap| f64::from(leap.right.pow(2))).sum();
        Self { walk, top: target.column.into(), spread }
    }

    /// Its value times `spread`, which is a whole number.
    fn numerator(&self, square: Square) -> i64 {
        -i64::from(self.walk.choices) * (i64::from(square.column) - self.top).pow(2)
    }

    fn at(&self, square: Square) -> f64 {
        self.numerator(square) as f64 / self.spread
    }

    /// The degree of `square`, less the parabola's Laplacian there.
    fn residual(&self, square: Square) -> f64 {
        let laplacian: i64 =
            self.walk.moves_from(square).map(|next| self.numerator(square) - self.numerator(next)).sum();
        f64::from(self.walk.degree(square)) - laplacian as f64 / self.spread
    }
}

/// The Laplacian on the lines of the border, the start's row and the target's.
struct System {
    mirrored: MirroredBoard,
    /// Whether an entry is that of a square which leads to the target, and is not the target.
    is_unknown: Vec<bool>,
    target: usize,
    /// The entries at both ends of each move that only the mirrored board has.
    reflections: Vec<(usize, usize)>,
}

impl System {
    fn new(walk: &Walk, target: Square, component: &PeriodicComponent, job: &Job) -> Result<Self, Halt> {
        let ((depth, _), height, width) = (walk.longest_steps(), walk.board.height(), walk.board.width());
        let is_border = |at: u32, side: u32| at < depth || at >= side - depth;
        let rows =
            (0..height).filter(|&row| is_border(row, height) || row == walk.start.row || row == target.row);
        let columns = (0..width).filter(|&column| is_border(column, width));
        let mirrored = MirroredBoard::new(walk, rows.collect(), columns.collect(), job)?;

        let (mut is_unknown, mut reflections) = (Vec::new(), Vec::new());
        for (entry, square) in mirrored.squares().enumerate() {
            is_unknown
                .push(mirrored.entry(square) == entry && square != target && component.contains(square));
            let exits = walk
                .leaps
                .iter()
                .filter(|&&leap| is_unknown[entry] && walk.board.land(square, leap).is_none());
            reflections.extend(exits.map(|&leap| (entry, mirrored.entry(mirrored.land(square, leap)))));
        }
        Ok(Self { target: mirrored.entry(target), mirrored, is_unknown, reflections })
    }

    /// The function that is 0 on the target, and whose Laplacian elsewhere is the first `residual`.
    fn solve(
        &self,
        mut residual: Vec<f64>,
        mut limit: StepLimit,
        job: &Job,
    ) -> Result<Option<Vec<f64>>, Halt> {
        // `image` is the Laplacian of `direction`.
        let [mut solution, mut direction, mut image] = [(); 3].map(|()| vec![0.0; residual.len()]);
        let (mut iterations, mut previous) = (0, f64::INFINITY);
        while largest(&residual) > RESIDUAL {
            job.advance(iterations, limit.paid)?;
            if !limit.allows_more(iterations, job)? {
                return Ok(None);
            }
            let (mut guess, mut guess_image) = self.precondition(&residual, job)?;
            let energy = dot(&residual, &guess);
            add_scaled(&mut guess, energy / previous, &direction);
            add_scaled(&mut guess_image, energy / previous, &image);
            (direction, image) = (guess, guess_image);
            let step = energy / dot(&direction, &image);
            add_scaled(&mut solution, step, &direction);
            add_scaled(&mut residual, -step, &image);
            (iterations, previous) = (iterations + 1, energy);
        }
        Ok(Some(solution))
    }

    /// What would remove `residual` on the mirrored board, and its Laplacian on the real one.
    fn precondition(&self, residual: &[f64], job: &Job) -> Result<(Vec<f64>, Vec<f64>), Halt> {
        let mut source = residual.to_vec();
        source[self.target] = -residual.iter().sum::<f64>();
        let mut guess = self.mirrored.solve(&source, job)?;
        source[self.target] = 0.0;
        for &(from, to) in &self.reflections {
            source[from] -= guess[from] - guess[to];
        }
        let on_target = guess[self.target];
        for (value, &is_unknown) in guess.iter_mut().zip(&self.is_unknown) {
            *value = if is_unknown { *value - on_target } else { 0.0 };
        }
        Ok((guess, source))
    }
}

fn largest(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |largest, value| value.abs().max(largest))
}
