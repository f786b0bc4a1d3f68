//! The expected total of a positive reward that each move earns, until the walk ends.
//!
//! The totals x obey x − P·x = b, for the matrix P of one move and the rewards b. No entry of (I − P)⁻¹ is
//! negative, so a residual r proves a relative error of at most max |r|/b in every class, whatever found x.
//! Here x is held in fixed point, which makes its residual exact, and conjugate gradients only propose
//! corrections to it (iterative refinement).

use super::chain::AbsorbingChain;
use crate::solver::{
    Halt,
    probability::methods::vector::{add_scaled, dot},
};

/// What the residual proves of every total.
pub const RELATIVE_ERROR: f64 = 1e-12;
/// Each round gains as many digits as a double has beyond the condition number, so two or three suffice.
const MOST_ROUNDS: usize = 8;

/// A whole number of units of 2⁻⁶⁰.
#[derive(Clone, Copy)]
pub struct Fixed(i128);

impl Fixed {
    pub const ONE: Self = Self(1 << 60);
    /// A few corrections of this size, times the moves of any stored graph, stay within the type.
    const LARGEST: f64 = (1_u64 << 44) as f64;

    #[expect(clippy::cast_possible_truncation, reason = "the size is tested, and the rest is rounding")]
    fn rounded(value: f64) -> Option<Self> {
        (value.abs() <= Self::LARGEST).then_some(Self((value * Self::ONE.0 as f64) as i128))
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
    }

    pub fn twice_less_one(self) -> Self {
        Self(2 * self.0 - Self::ONE.0)
    }
}

impl AbsorbingChain<'_> {
    /// The total from each class, given the `reward` of a move from each, which is at least 1.
    pub fn expected_total(&mut self, reward: impl Fn(usize) -> Fixed) -> Result<Option<Vec<Fixed>>, Halt> {
        let mut totals = vec![Fixed(0); self.choices.len()];
        for _ in 0..MOST_ROUNDS {
            let residuals: Vec<f64> =
                (0..totals.len()).map(|class| self.residual(class, &totals, reward(class))).collect();
            if residuals
                .iter()
                .enumerate()
                .all(|(class, r)| r.abs() <= RELATIVE_ERROR * reward(class).to_f64())
            {
                return Ok(Some(totals));
            }
            let Some(corrections) = self.conjugate_gradients(residuals)? else { break };
            for (total, correction) in totals.iter_mut().zip(corrections) {
                let Some(correction) = Fixed::rounded(correction) else { return Ok(None) };
                total.0 += correction.0;
            }
        }
        Ok(None)
    }

    fn residual(&self, class: usize, totals: &[Fixed], reward: Fixed) -> f64 {
        let choices = self.choices[class];
        if choices == 0 {
            return 0.0;
        }
        let later: i128 = self.moves.next(class).map(|next| totals[next].0).sum();
        Fixed(i128::from(choices) * (reward.0 - totals[class].0) + later).to_f64() / f64::from(choices)
    }

    /// An x for which x − P·x is nearly `residual`.
    fn conjugate_gradients(&mut self, mut residual: Vec<f64>) -> Result<Option<Vec<f64>>, Halt> {
        residual.iter_mut().zip(&self.scales).for_each(|(value, scale)| *value *= scale);
        let (mut solution, mut image) = (vec![0.0; residual.len()], vec![0.0; residual.len()]);
        let (mut direction, mut squared_norm) = (residual.clone(), dot(&residual, &residual));
        // No scale that matters is below 1, so the norm bounds each class's residual.
        while squared_norm > (RELATIVE_ERROR / 2.0).powi(2) {
            if !self.step(&direction, &mut image)? {
                return Ok(None);
            }
            image.iter_mut().zip(&direction).for_each(|(image, direction)| *image = direction - *image);
            let length = squared_norm / dot(&direction, &image);
            add_scaled(&mut solution, length, &direction);
            add_scaled(&mut residual, -length, &image);
            let previous = std::mem::replace(&mut squared_norm, dot(&residual, &residual));
            let momentum = squared_norm / previous;
            direction
                .iter_mut()
                .zip(&residual)
                .for_each(|(direction, r)| *direction = r + momentum * *direction);
        }
        solution.iter_mut().zip(&self.scales).for_each(|(value, scale)| *value /= scale.max(1.0));
        Ok(Some(solution))
    }
}
