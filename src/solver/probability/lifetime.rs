//! How long a piece lasts: the mean and variance of the move on which it falls off, and the rate at
//! which its survival decays.
//!
//! With P(k) the survival after k moves, the mean is Σ P(k), and the mean square Σ (2k+1)·P(k).
//! Both sums are closed in the small matrix of one Lanczos run, whose top eigenvalue is the rate.
//! Cost: that of the probability at an endless k. The relative error is below 10^−9.

use super::{
    Walk,
    exact::{Fraction, absorption},
    grid::Grid,
    lanczos::{self, Forecast, Process},
    space::Reach,
};
use crate::{
    domain::{Code, Refusal},
    solver::{Cost, Halt, Job, simd::Isa},
};

/// The moves until a piece falls off, counting that move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lifetime {
    /// Their expected number.
    pub mean: f64,
    /// The variance of their number.
    pub variance: f64,
    /// The limit of P(k)^(1/k).
    pub decay_rate: f64,
}

impl Lifetime {
    /// What [`Self::of`] takes, with [`Self::exact_mean`] if `exact`.
    #[must_use]
    pub fn cost(walk: &Walk, exact: bool) -> Cost {
        if !walk.can_move_from(walk.start) {
            return Cost::new(500.0, 0.0);
        }
        let search = if walk.is_one_part() { Cost::default() } else { Reach::cost(walk) };
        Forecast::endless(walk).process_cost()
            + search
            + if exact { absorption::cost(walk) } else { Cost::default() }
    }

    /// The mean as a fraction.
    ///
    /// # Errors
    /// If the job is cancelled.
    pub fn exact_mean(walk: &Walk, job: &Job) -> Result<Fraction, Halt> {
        if walk.can_move_from(walk.start) {
            absorption::lifetime(walk, job)
        } else {
            Ok(Fraction::reduced(1_u32.into(), 1_u32.into()))
        }
    }

    /// The lifetime of a walk that has no target.
    ///
    /// # Errors
    /// If the job is cancelled, or the process does not converge.
    pub fn of(walk: &Walk, isa: Isa, job: &Job) -> Result<Self, Halt> {
        if !walk.can_move_from(walk.start) {
            return Ok(Self { mean: 1.0, variance: 0.0, decay_rate: 0.0 });
        }
        let (part, grid) = (lanczos::part(walk, job)?, Grid::new(walk, isa));
        let ones = grid.kept(|square| part.as_ref().is_none_or(|part| part.ever(square)).into());
        let mut process = Process::new(&grid, ones, walk.start);
        // The matrix counts walks of two moves, of which there are this many in all.
        let (choices, pairs) = (f64::from(walk.choices), f64::from(walk.choices.pow(2)));
        let top = process.run_until(Forecast::endless(walk), job, |matrix| {
            let [leftover] = matrix.leftover([pairs]);
            (leftover <= 1e-14).then(|| matrix.top(1e-11)).filter(|top| top.residual <= 1e-11)
        })?;
        let top = top.ok_or_else(|| {
            let detail = "The lifetime did not settle to a relative 1e-9 on this board. Send a smaller one.";
            Refusal::new(Code::Unsupported, detail)
        })?;

        // Each solve sums over j once more: first P(2j) and P(2j+1), then those times j+1.
        let (resolvent, mut weights) = (process.matrix.resolvent(pairs), process.matrix.first_unit_vector());
        let mut sums = || {
            resolvent.apply(&mut weights, pairs);
            let read = |readings: &[f64]| {
                readings.iter().zip(&weights).map(|(a, b)| a * b).sum::<f64>() * process.size
            };
            (read(&process.readings[0]), read(&process.readings[1]) / choices)
        };
        let ((even, odd), (even_weighted, odd_weighted)) = (sums(), sums());
        let (mean, mean_square) = (even + odd, 4.0 * (even_weighted + odd_weighted) - 3.0 * even - odd);
        Ok(Self {
            mean,
            variance: (mean_square - mean * mean).max(0.0),
            decay_rate: top.value.sqrt() / choices,
        })
    }
}
