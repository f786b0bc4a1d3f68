//! A Krylov method, whose cost stops growing with k.
//!
//! The Lanczos process projects two moves onto a small tridiagonal matrix, and the power is taken
//! there. Cost: about min(8√k, n) sweeps for a knight, in place of k. The answer is a sum of terms of both
//! signs, so it carries an estimate of its error, and is withheld where that is too large: far in
//! the tail. Whether it is 0 is settled by a search, never by its size.

mod forecast;
mod process;
mod projection;
mod tridiagonal;

use self::projection::{Demand, Projection};
pub(super) use self::{forecast::Forecast, process::Process};
use super::{
    Scaled, Walk,
    grid::{Cells, Grid, Hands, Shape},
    space::Reach,
    tolerance,
};
use crate::{
    domain::Square,
    solver::{Cost, Halt, Job, simd::Isa},
};

/// Beyond this power, rounding can shift the balance of two eigenvectors by a millionth.
pub(super) const SHARP_POWERS: f64 = 1e8;

/// What [`probabilities`] takes.
#[must_use]
pub fn cost(walk: &Walk, moves: &[u64]) -> Cost {
    let forecast = Forecast::new(walk, moves);
    let process = forecast.process_cost();
    let scouting = if needs_scout(walk) { process.nanos } else { 0.0 };
    let readings = moves.len() as f64 * (400.0 + 6.0 * forecast.likely as f64);
    let search = if Reach::matters(walk) { Reach::cost(walk) } else { Cost::default() };
    process + forecast.power_cost() + search + Cost::new(scouting + readings, 0.0)
}

/// Tells `record` the probability after each number of `moves`, which ascend, but for those that
/// it cannot vouch for. The start must have a move.
///
/// # Errors
/// If the job is cancelled.
pub fn probabilities(
    walk: &Walk,
    moves: &[u64],
    isa: Isa,
    job: &Job,
    mut record: impl FnMut(u64, Scaled),
) -> Result<(), Halt> {
    let part = part(walk, job)?;
    let possible =
        |&k: &u64| part.as_ref().zip(walk.target).is_none_or(|(part, target)| part.after(k, target));
    let (moves, impossible): (Vec<u64>, Vec<u64>) = moves.iter().copied().partition(possible);
    for k in impossible {
        record(k, Scaled::ZERO);
    }
    if moves.is_empty() {
        return Ok(());
    }
    let (grid, in_part) = (Grid::new(walk, isa), |square| part.as_ref().is_none_or(|part| part.ever(square)));
    let Some(mut projection) = project(walk, &grid, in_part, &moves, job)? else { return Ok(()) };
    for k in moves {
        let Some(weights) = projection.weights(k, job)? else { continue };
        let (value, error) = projection.read(&weights, k);
        if error < value * tolerance(k).min(0.1) {
            record(k, (projection.unit(walk, k) * value.into()).at_most_one());
        }
    }
    Ok(())
}

/// What [`field`] takes.
pub(super) fn field_cost(walk: &Walk, moves: u64) -> Cost {
    let (forecast, shape) = (Forecast::new(walk, &[moves]), Shape::of(walk));
    let second_run =
        forecast.likely as f64 * (Forecast::SWEEPS_A_STEP * shape.sweep_nanos() + shape.pass_nanos());
    cost(walk, &[moves]) + shape.cost(3) + Cost::new(second_run, 0.0)
}

/// The probability after `moves` moves from every square, as cells and their unit, each right to
/// within a small share of the largest. Only the squares that are `included` can count. If it must
/// be `sharp`, that share is a millionth however many the moves.
pub(super) fn field(
    walk: &Walk,
    grid: &Grid,
    included: impl Fn(Square) -> bool + Copy,
    moves: u64,
    sharp: bool,
    job: &Job,
) -> Result<Option<(Cells, Scaled)>, Halt> {
    let Some(mut projection) = project(walk, grid, included, &[moves], job)? else { return Ok(None) };
    if sharp && projection.top.horizon.min((moves / 2) as f64) > SHARP_POWERS {
        return Ok(None);
    }
    let Some(weights) = projection.weights(moves, job)? else { return Ok(None) };
    let unit = projection.unit(walk, moves);
    drop(projection);
    // The basis was not kept, but the process makes the same one again.
    let even = Process::new(grid, grid.endings(walk, included), walk.start).combine(&weights, job)?;
    if moves.is_multiple_of(2) {
        return Ok(Some((even, unit)));
    }
    let mut odd = grid.zeros();
    grid.sweep(&even, &mut odd, Hands::One);
    Ok(Some((odd, unit)))
}

/// The start's part of the board, unless that is known to be all of it and nothing more is needed.
pub(super) fn part(walk: &Walk, job: &Job) -> Result<Option<Reach>, Halt> {
    Reach::matters(walk).then(|| Reach::from(walk.start, walk, job)).transpose()
}

/// A target deep in a maze may barely touch the top eigenvector. A grid of ones always does.
fn needs_scout(walk: &Walk) -> bool {
    walk.target.is_some() && !walk.is_roomy()
}

fn project<'a>(
    walk: &Walk,
    grid: &'a Grid,
    included: impl Fn(Square) -> bool + Copy,
    moves: &[u64],
    job: &Job,
) -> Result<Option<Projection<'a>>, Halt> {
    let forecast = Forecast::new(walk, moves);
    let run = |source, known_top| {
        let demand = Demand { moves, known_top };
        Projection::converge(Process::new(grid, source, walk.start), forecast, demand, job)
    };
    let mut known_top = 0.0;
    if needs_scout(walk) {
        let Some(scout) = run(grid.kept(|square| included(square).into()), 0.0)? else { return Ok(None) };
        known_top = scout.top.value;
    }
    run(grid.endings(walk, included), known_top)
}
