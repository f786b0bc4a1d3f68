//! The tuned sweep: backward, on the folded board, with vector instructions.
//!
//! It counts walks without dividing, and now and then rescales by a power of two, which does not
//! round. Cost: O(k × squares × leaps) with a small constant. The relative error is a few roundings
//! for each move, and none while the counts stay below 2^53.

mod both_ends;
pub mod deep;
mod halfway;
mod sweeps;
mod tiny;

pub use sweeps::Sweeps;

use super::{Scaled, Walk, space::Reach};
use crate::solver::{Cost, Halt, Job, simd::Isa};

/// Whether [`probabilities`] is expected to skip none of `moves`, which ascend.
#[must_use]
pub fn suits(walk: &Walk, moves: &[u64]) -> bool {
    // The fewer the moves, the deeper in the tail a target lies.
    let lossless = Sweeps::lossless_moves(walk);
    let deepest = moves.get(moves.partition_point(|&k| k <= lossless));
    deepest.is_none_or(|&k| Sweeps::holds(walk, k)) || both_ends::target(walk, moves).is_some()
}

/// What [`probabilities`] takes.
#[must_use]
pub fn cost(walk: &Walk, moves: &[u64]) -> Cost {
    let last = moves.last().copied().unwrap_or(0);
    if tiny::fits(walk, last) {
        tiny::cost(walk, last)
    } else if halfway::serves(walk, moves) {
        halfway::cost(walk, last)
    } else if both_ends::target(walk, moves).is_some() {
        both_ends::cost(walk, last)
    } else {
        Sweeps::cost(walk, last) + if needs_part(walk, last) { Reach::cost(walk) } else { Cost::default() }
    }
}

/// Tells `record` the probability after each number of `moves`, which ascend from 1 or more. It
/// skips one that lies too far below the rest of the grid to share its scale.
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
    let last = moves.last().copied().unwrap_or(0);
    if tiny::fits(walk, last) {
        tiny::probabilities(walk, moves, isa, record);
        return Ok(());
    }
    if halfway::serves(walk, moves) {
        record(last, halfway::probability(walk, last, isa, job)?);
        return Ok(());
    }
    if let Some(target) = both_ends::target(walk, moves) {
        record(last, both_ends::probability(walk, target, last, isa, job)?);
        return Ok(());
    }
    let part = needs_part(walk, last).then(|| Reach::from(walk.start, walk, job)).transpose()?;
    let mut sweeps = Sweeps::new(walk, isa, |square| part.as_ref().is_none_or(|part| part.ever(square)));
    for &k in moves {
        if part.as_ref().zip(walk.target).is_some_and(|(part, target)| !part.after(k, target)) {
            record(k, Scaled::ZERO);
            continue;
        }
        sweeps.advance_to(k, last, job)?;
        if sweeps.is_sound(walk.start) {
            record(k, walk.chance(sweeps.walks_from(walk.start), k));
        }
    }
    Ok(())
}

/// Until the first rescaling no cell is lost, and 0 means impossible. After it, another part of the
/// board that decays more slowly would crowd out the start's, and a 0 proves nothing.
fn needs_part(walk: &Walk, moves: u64) -> bool {
    moves > Sweeps::lossless_moves(walk) && Reach::matters(walk)
}

/// How many moves surely multiply the counts by less than 2^`bits`.
fn moves_within(walk: &Walk, bits: i32) -> u64 {
    let each = walk.leaps.len().max(2).next_power_of_two().ilog2();
    u64::from(bits.unsigned_abs() / each)
}
