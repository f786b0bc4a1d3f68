//! The folded sweep with an exponent in every cell, for an answer so far in the tail that it cannot
//! share a scale with the rest of the grid. It is not vectorised, and it never gives up.

use crate::solver::{
    Cost, Halt, Job,
    probability::{
        Scaled, Walk,
        space::{Classes, Fold},
    },
};

/// What [`probabilities`] takes, for up to `moves` moves.
#[must_use]
pub fn cost(walk: &Walk, moves: u64) -> Cost {
    let classes = Fold::of(walk).size() as f64;
    let sweep = 10.0 + classes * (5.0 + 4.0 * walk.leaps.len() as f64);
    Classes::cost(walk) + Cost::new(sweep * moves as f64, 2.0 * classes * size_of::<Scaled>() as f64)
}

/// Tells `record` the probability after each number of `moves`, which ascend.
///
/// # Errors
/// If the job is cancelled.
pub fn probabilities(
    walk: &Walk,
    moves: &[u64],
    job: &Job,
    mut record: impl FnMut(u64, Scaled),
) -> Result<(), Halt> {
    let classes = Classes::of(walk, job)?;
    let mut counts = classes.endings(walk, &Scaled::ONE, &Scaled::ZERO);
    let mut longer = counts.clone();
    let (mut done, last) = (0, moves.last().copied().unwrap_or(0));
    for &k in moves {
        while done < k {
            for (count, moves) in longer.iter_mut().zip(classes.moves()) {
                job.checkpoint()?;
                *count = moves.iter().map(|&next| counts[next]).sum();
            }
            std::mem::swap(&mut counts, &mut longer);
            done += 1;
            job.advance(done, last)?;
        }
        record(k, walk.chance(counts[classes.start], k));
    }
    Ok(())
}
