//! A run of the process that has converged for some numbers of moves, and the powers that follow.

use super::{
    forecast::Forecast,
    process::Bidiagonalization,
    ties::TwinSearch,
    tridiagonal::{TopEigenpair, Tridiagonal},
};
use crate::solver::{
    Cost, Halt, Job,
    calibration::board::lanczos::{SAMPLE_NANOS, SAMPLE_ROW_NANOS},
    planner::Estimate,
    probability::{
        grid::{Cells, Grid, Shape},
        space::{Component, Walk},
        task::tolerance,
    },
    scaled::Scaled,
};

/// With fewer moves, a run makes about as many sweeps as the stencil, and is less accurate.
const FEWEST_MOVES: u64 = 64;
/// A sample's rounding error, as a share of the largest value on the board.
const SAMPLE_ERROR: f64 = 1e-13;
/// The relative error that each pair of moves may add.
const DRIFT: f64 = 2e-14;

/// What is known of the gap below the board's top eigenvalue.
#[derive(Clone, Copy)]
enum Gap {
    /// The board's shape guarantees a wide one.
    Known,
    /// A search found no twin, so the gap is the one that the small matrix shows.
    Measured(f64),
    /// There may be a twin, at any distance.
    Unknown,
}

/// A basis that holds the source's image after each of the numbers of moves that it was built for.
pub struct Projection<'a> {
    process: Bidiagonalization<'a>,
    pub top: TopEigenpair,
    forecast: Forecast,
    /// The highest power that is needed before only the top eigenvector is left.
    highest_power: u64,
    /// What is known of the gap below the top eigenvalue.
    gap: Gap,
    /// The first column of (T / top)^`power`, between two zeros, and room for the next.
    column: [Vec<f64>; 2],
    power: u64,
}

impl<'a> Projection<'a> {
    /// What [`of`](Self::of) takes, with a search for the component and a sample for each of `moves`.
    pub fn estimate(walk: &Walk, moves: &[u64]) -> Estimate {
        let forecast = Forecast::new(walk, moves);
        let process = forecast.process_cost();
        let twin_search = if walk.has_known_gap() {
            Cost::default()
        } else {
            Cost::new(process.nanos, 0.0) + TwinSearch::estimate(&Shape::of(walk), forecast.likely)
        };
        let samples = moves.len() as f64 * (SAMPLE_NANOS + SAMPLE_ROW_NANOS * forecast.likely as f64);
        let search = if walk.needs_search() || !walk.has_known_gap() {
            Component::estimate(walk)
        } else {
            Cost::default()
        };
        let cost = process + forecast.power_cost() + search + twin_search + Cost::new(samples, 0.0);
        // The fewer the moves, the deeper in the tail a target lies, so the first point is the hardest.
        let is_too_deep = walk.tail_depth(moves[0]).exp() * SAMPLE_ERROR >= tolerance(moves[0]);
        Estimate { cost, doubtful: moves[0] < FEWEST_MOVES || is_too_deep }
    }

    /// Projects the walk's endings on the start's `component`, for these numbers of `moves`, which
    /// ascend. If there is a search for `twins`, a run from a random source comes first. It is `None`
    /// if a process does not converge.
    pub fn for_start(
        walk: &Walk,
        grid: &'a Grid,
        component: Option<&Component>,
        twins: Option<&'a TwinSearch>,
        moves: &[u64],
        job: &Job,
    ) -> Result<Option<Self>, Halt> {
        let endings =
            || grid.endings(walk, |square| component.is_none_or(|component| component.contains(square)));
        let Some(twins) = twins else { return Self::of(walk, grid, endings(), moves, 0.0, job) };
        let run = |source, known_top| {
            let mut process = Bidiagonalization::new(grid, source, walk.start);
            process.probes = twins.probes().map(|probe| (probe, Vec::new())).collect();
            Self::converge(process, Forecast::new(walk, moves), StoppingRule { moves, known_top }, job)
        };
        let Some(first) = run(twins.random_source(grid), 0.0)? else { return Ok(None) };
        let (top, gap, fingerprint) = (first.top.value, first.top.gap, first.fingerprint());
        drop(first);
        let Some(mut second) = run(endings(), top)? else { return Ok(None) };
        let is_alone =
            fingerprint.zip(second.fingerprint()).is_some_and(|(a, b)| TwinSearch::is_same_vector(&a, &b));
        second.gap = if is_alone { Gap::Measured(gap.min(second.top.gap)) } else { Gap::Unknown };
        Ok(Some(second))
    }

    /// Projects any `source`. [`StoppingRule`] explains `known_top`.
    pub fn of(
        walk: &Walk,
        grid: &'a Grid,
        source: Cells,
        moves: &[u64],
        known_top: f64,
        job: &Job,
    ) -> Result<Option<Self>, Halt> {
        let process = Bidiagonalization::new(grid, source, walk.start);
        Self::converge(process, Forecast::new(walk, moves), StoppingRule { moves, known_top }, job)
    }

    /// Runs `process` until it meets the `rule`, or gives up.
    fn converge(
        mut process: Bidiagonalization<'a>,
        forecast: Forecast,
        rule: StoppingRule,
        job: &Job,
    ) -> Result<Option<Self>, Halt> {
        let verdict = |matrix: &Tridiagonal| Some(matrix.top(DRIFT)).filter(|top| rule.is_met(matrix, top));
        let Some(top) = process.run_until(forecast, job, verdict)? else { return Ok(None) };
        let size = process.matrix.size();
        let column = [(0..size + 2).map(|i| f64::from(i == 1)).collect(), vec![0.0; size + 2]];
        let highest_power = rule
            .moves
            .iter()
            .map(|moves| moves / 2)
            .rfind(|&power| (power as f64) < top.convergence_power)
            .unwrap_or(0);
        Ok(Some(Self { process, top, forecast, highest_power, gap: Gap::Known, column, power: 0 }))
    }

    /// The top eigenvector's inner product with each probe, if that vector is isolated.
    fn fingerprint(&self) -> Option<Vec<f64>> {
        let product =
            |(_, products): &(_, Vec<f64>)| products.iter().zip(&self.top.vector).map(|(a, b)| a * b).sum();
        (self.top.residual <= DRIFT).then(|| self.process.probes.iter().map(product).collect())
    }

    /// Whether only the top eigenvector is left after `moves` moves.
    pub fn has_settled(&self, moves: u64) -> bool {
        (moves / 2) as f64 >= self.top.convergence_power
    }

    /// The source's image after the pairs among `moves` moves, in the basis, and in
    /// [units](Self::unit). It is `None` if that would take too long. Calls must ascend.
    pub fn weights(&mut self, moves: u64, job: &Job) -> Result<Option<Vec<f64>>, Halt> {
        if self.has_settled(moves) {
            return Ok(Some(self.top.vector.iter().map(|x| x * self.top.vector[0]).collect()));
        }
        if self.power == 0
            && moves >= 2
            && !self.forecast.allows_products(self.highest_power as f64, self.process.matrix.size(), job)?
        {
            return Ok(None);
        }
        let Tridiagonal { diagonal, off_diagonal } = &self.process.matrix;
        let (size, scale) = (diagonal.len(), |entry: &f64| entry / self.top.value);
        let diagonal: Vec<f64> = diagonal.iter().map(scale).collect();
        let off_diagonal: Vec<f64> = [0.0].iter().chain(off_diagonal).map(scale).collect();
        let [column, next] = &mut self.column;
        while self.power < moves / 2 {
            job.checkpoint()?;
            let (x, off_diagonal, product) =
                (&column[..size + 2], &off_diagonal[..=size], &mut next[1..=size]);
            for (i, (entry, diagonal)) in product.iter_mut().zip(&diagonal).enumerate() {
                *entry = off_diagonal[i] * x[i] + diagonal * x[i + 1] + off_diagonal[i + 1] * x[i + 2];
            }
            std::mem::swap(column, next);
            self.power += 1;
        }
        Ok(Some(column[1..=size].to_vec()))
    }

    /// The value on the start after `moves` moves, from their `weights`, and an estimate of its error.
    pub fn read(&self, weights: &[f64], moves: u64) -> (f64, f64) {
        let samples = &self.process.samples[usize::from(moves % 2 == 1)];
        let terms = || samples.iter().zip(weights).map(|(sample, weight)| sample * weight);
        let rounding = terms().map(f64::abs).sum::<f64>() * (4.0 * f64::EPSILON);
        // The terms that a longer run would add alternate in sign, and are like the last few.
        let rows = weights.len();
        let recent = samples[..rows].iter().rev().take(4 + rows / 8).fold(0.0, |most, x| x.abs().max(most));
        let share = self.process.matrix.off_diagonal[rows - 1] / self.top.value;
        let omitted = if moves / 2 < rows as u64 { 0.0 } else { 2.0 * share * recent * weights[rows - 1] };
        // An error along the second eigenvector builds up with each pair of moves, until that has decayed.
        let pairs = (moves / 2) as f64;
        let error = match self.gap {
            Gap::Known => rounding + omitted,
            Gap::Measured(gap) => rounding * (pairs.min(1.0 / gap) / 4.0).max(1.0) + omitted,
            Gap::Unknown => (rounding + omitted) * pairs.max(1.0),
        };
        (terms().sum(), error)
    }

    /// The probability that a value of 1 stands for, after `moves` moves.
    pub fn unit(&self, walk: &Walk, moves: u64) -> Scaled {
        let choices = f64::from(walk.choices);
        let first = self.process.source_norm / if moves % 2 == 1 { choices } else { 1.0 };
        Scaled::from(self.top.value / (choices * choices)).pow(moves / 2) * first.into()
    }
}

/// Says when the process has run for long enough.
#[derive(Clone, Copy)]
struct StoppingRule<'a> {
    /// The numbers of moves, in ascending order.
    moves: &'a [u64],
    /// A source that barely touches the top eigenvector may hide its eigenvalue for a long time.
    /// Where that can happen, this is that eigenvalue as found from another source; elsewhere, 0.
    known_top: f64,
}

impl StoppingRule<'_> {
    fn is_met(&self, matrix: &Tridiagonal, top: &TopEigenpair) -> bool {
        let mut powers = self.moves.iter().rev().map(|moves| (moves / 2) as f64).peekable();
        let highest = powers.peek().copied().unwrap_or(0.0);
        let nothing_hidden = highest * (self.known_top / top.value - 1.0 - DRIFT) <= 0.5;
        let isolated = top.residual <= DRIFT;
        let matched = powers.find(|&power| power < top.convergence_power).is_none_or(|power| {
            // The error in A²ʲ·source is at most σʲ·residual(σ), for any σ above the spectrum.
            let shifts = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 24.0, 36.0];
            let residuals = matrix.residual(shifts.map(|shift| top.value * (shift / power).exp()));
            // That is held down to what rounding adds, because a corner's value is far below the rest.
            let allowed = f64::EPSILON * (power + 5.0) * top.vector[0];
            power < matrix.size() as f64
                || shifts.iter().zip(residuals).any(|(shift, left)| shift.exp() * left <= allowed)
        });
        nothing_hidden && matched && (isolated || highest < top.convergence_power)
    }
}
