//! How fast the counts grow: the largest eigenvalue of the hops among the [core](Moves::core) keys.
//!
//! Counts are sums of walks, so nothing cancels, and every core key lies on some number. That
//! eigenvalue is therefore the largest root of the shortest recurrence. A quota repeats that root
//! up to eleven times, which would cost a root finder nearly all its digits, whereas the
//! eigenvalues of a symmetric matrix are as well conditioned as can be.

use super::moves::Moves;
use crate::domain::keypad::{Key, Keys};

type Vector = [f64; Key::COUNT];

/// Squaring this often leaves the growth with a relative error below 10⁻¹².
pub const SQUARINGS: usize = 45;

/// An upper bound, found in microseconds, that is exact if the growth is 0 or 1 and within a few
/// hundredths otherwise: no positive vector is stretched everywhere by less (Collatz and Wielandt).
pub fn bound(moves: &Moves) -> f64 {
    let core = moves.core();
    let mut vector = [1.0; Key::COUNT];
    for _ in 0..12 {
        let stepped = step(moves, core, &vector);
        // Adding the vector itself keeps a two-sided graph from swinging between its sides.
        vector.iter_mut().zip(stepped).for_each(|(weight, stepped)| *weight += stepped);
    }
    let stepped = step(moves, core, &vector);
    core.iter().map(|key| stepped[key.index()] / vector[key.index()]).fold(0.0, f64::max)
}

/// The growth, as the Rayleigh quotient of a vector that (A + I)^(2^[`SQUARINGS`]) has lined up.
pub fn rate(moves: &Moves) -> f64 {
    let core = moves.core();
    if core.is_empty() {
        return 0.0;
    }
    let entry = |a: Key, b: Key| f64::from(moves.neighbours(a).contains(b)) + f64::from(a == b);
    let mut power: Vec<Vec<f64>> = core.iter().map(|a| core.iter().map(|b| entry(a, b)).collect()).collect();
    for _ in 0..SQUARINGS {
        power = scaled_square(&power);
    }

    let mut vector = [0.0; Key::COUNT];
    core.iter().zip(&power).for_each(|(key, row)| vector[key.index()] = row.iter().sum());
    dot(&vector, &step(moves, core, &vector)) / dot(&vector, &vector)
}

/// The square of a symmetric matrix, over the square of its largest entry.
fn scaled_square(matrix: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let scale = matrix.iter().flatten().copied().fold(0.0, f64::max).powi(-2);
    matrix.iter().map(|a| matrix.iter().map(|b| dot(a, b) * scale).collect()).collect()
}

fn step(moves: &Moves, core: Keys, vector: &Vector) -> Vector {
    let mut stepped = [0.0; Key::COUNT];
    for key in core.iter() {
        stepped[key.index()] = (moves.neighbours(key) & core).iter().map(|next| vector[next.index()]).sum();
    }
    stepped
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
