//! A walk that ends sooner or later, as the matrix of one move over the classes of its component.

use crate::solver::{
    Halt, Job, StepLimit,
    graph::Digraph,
    probability::space::{ClassGraph, Fold, Walk},
};

/// An absorbing Markov chain. Each class draws evenly from its choices, and those that are not among its
/// moves end the walk. So does a move to a class that has no choices.
///
/// A move can be taken back, so the chain is reversible: its matrix is symmetric once each class's value
/// is multiplied by its `scale`. The iterations work on such scaled values.
pub struct AbsorbingChain<'a> {
    pub moves: &'a Digraph,
    pub choices: Vec<u32>,
    /// The square root of the choices of all the squares in each class.
    pub scales: Vec<f64>,
    /// For each class: what undoes its scale, and what turns a sum over its moves into a scaled mean.
    factors: Vec<[f64; 2]>,
    unscaled: Vec<f64>,
    limit: StepLimit,
    iterations: u64,
    job: &'a Job,
}

impl<'a> AbsorbingChain<'a> {
    pub fn new(
        walk: &Walk,
        graph: &'a ClassGraph,
        choices: Vec<u32>,
        limit: StepLimit,
        job: &'a Job,
    ) -> Self {
        let fold = Fold::of(walk);
        let scale = |(&square, &choices)| (f64::from(fold.orbit_size(square)) * f64::from(choices)).sqrt();
        let scales: Vec<f64> = graph.squares.iter().zip(&choices).map(scale).collect();
        let factors = |(&scale, &choices): (&f64, _)| match choices {
            0 => [0.0; 2],
            _ => [scale.recip(), scale / f64::from(choices)],
        };
        let factors = scales.iter().zip(&choices).map(factors).collect();
        let unscaled = vec![0.0; scales.len()];
        Self { moves: &graph.graph, choices, scales, factors, unscaled, limit, iterations: 0, job }
    }

    /// Writes to `means` each class's mean of the scaled `values` after one move, and tells whether it could:
    /// the iterations end when the job can afford no more.
    pub fn step(&mut self, values: &[f64], means: &mut [f64]) -> Result<bool, Halt> {
        self.job.advance(self.iterations, self.limit.paid)?;
        if !self.limit.allows_more(self.iterations, self.job)? {
            return Ok(false);
        }
        self.iterations += 1;
        for ((unscaled, value), [factor, _]) in self.unscaled.iter_mut().zip(values).zip(&self.factors) {
            *unscaled = value * factor;
        }
        for ((mean, moves), [_, factor]) in means.iter_mut().zip(self.moves.rows()).zip(&self.factors) {
            *mean = factor * moves.map(|next| self.unscaled[next]).sum::<f64>();
        }
        Ok(true)
    }
}
