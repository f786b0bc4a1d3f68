//! How fast the counts grow: the spectral radius of the adjacency matrix A of the
//! [cyclic keys](KeyGraph::cyclic_keys).
//!
//! Counts are sums of walks, so nothing cancels, and every cyclic key lies on some number. A's largest
//! eigenvalue is therefore the largest root of the shortest recurrence. A quota repeats that root up
//! to eleven times, which would cost a polynomial root finder nearly all its digits, whereas the
//! eigenvalues of a symmetric matrix are well conditioned.

use super::keys::KeyGraph;
use crate::{
    domain::keypad::{Key, Keys},
    solver::{Cost, calibration::dialer::growth as time},
};

type KeyVector = [f64; Key::COUNT];

/// Squaring this often leaves the growth with a relative error below 10⁻¹².
const SQUARINGS: usize = 45;
/// This many steps of power iteration bring the bound within a few hundredths of the growth.
const BOUND_STEPS: usize = 12;
/// The memory for each entry of A, which is one float in a matrix and one in its square.
const ENTRY_BYTES: f64 = 16.0;

/// An upper bound on the growth, found in microseconds. It is exact if the growth is 0 or 1.
///
/// For any positive vector v, the growth is at most the largest (Av)ᵢ / vᵢ (the Collatz–Wielandt
/// formula). Power iteration supplies a v that makes this tight.
pub fn bound(graph: &KeyGraph) -> f64 {
    let cyclic = graph.cyclic_keys();
    let mut vector = [1.0; Key::COUNT];
    for _ in 0..BOUND_STEPS {
        let stepped = step(graph, cyclic, &vector);
        // Iterating A + I converges on a bipartite graph too, where iterating A would oscillate.
        vector.iter_mut().zip(stepped).for_each(|(weight, stepped)| *weight += stepped);
    }
    let stepped = step(graph, cyclic, &vector);
    cyclic.iter().map(|key| stepped[key.index()] / vector[key.index()]).fold(0.0, f64::max)
}

/// The cost of [`rate`].
pub fn rate_cost(graph: &KeyGraph) -> Cost {
    let keys = graph.cyclic_keys().len() as f64;
    let row_nanos = time::ROW_NANOS + keys * (time::ENTRY_NANOS + keys * time::PRODUCT_NANOS);
    Cost::new(SQUARINGS as f64 * keys * row_nanos, ENTRY_BYTES * keys * keys)
}

/// The growth, as the Rayleigh quotient of the vector (A + I)^(2^[`SQUARINGS`]) · (1, …, 1).
pub fn rate(graph: &KeyGraph) -> f64 {
    let cyclic = graph.cyclic_keys();
    if cyclic.is_empty() {
        return 0.0;
    }
    let entry = |a: Key, b: Key| f64::from(graph.neighbours(a).contains(b)) + f64::from(a == b);
    let mut power: Vec<Vec<f64>> =
        cyclic.iter().map(|a| cyclic.iter().map(|b| entry(a, b)).collect()).collect();
    for _ in 0..SQUARINGS {
        power = scaled_square(&power);
    }

    let mut vector = [0.0; Key::COUNT];
    cyclic.iter().zip(&power).for_each(|(key, row)| vector[key.index()] = row.iter().sum());
    dot(&vector, &step(graph, cyclic, &vector)) / dot(&vector, &vector)
}

/// The square of a symmetric matrix, divided by the square of its largest entry.
fn scaled_square(matrix: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let scale = matrix.iter().flatten().copied().fold(0.0, f64::max).powi(-2);
    matrix.iter().map(|a| matrix.iter().map(|b| dot(a, b) * scale).collect()).collect()
}

/// The product of A and `vector`.
fn step(graph: &KeyGraph, cyclic: Keys, vector: &KeyVector) -> KeyVector {
    let mut stepped = [0.0; Key::COUNT];
    for key in cyclic.iter() {
        stepped[key.index()] = (graph.neighbours(key) & cyclic).iter().map(|next| vector[next.index()]).sum();
    }
    stepped
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
