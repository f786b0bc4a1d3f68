//! A far term of a linear recurrence, modulo any number (Bostan and Mori, 2020).
//!
//! The terms are the coefficients of a fraction P(x)/Q(x). Multiplying above and below by Q(−x)
//! leaves a denominator in x², so the even and the odd terms part, and the index halves.
//!
//! Cost: O(d² log k) multiplications for order `d`. Exact. It never divides, so the modulus need
//! not be prime.

use std::mem::swap;

use super::{Jump, Recurrence, Route};
use crate::{
    domain::Modulus,
    solver::{Halt, Job},
};

impl Recurrence {
    /// Term `k`, modulo `modulus`.
    ///
    /// # Errors
    /// [`Halt::Cancelled`], once the job is cancelled.
    ///
    /// # Panics
    /// If the order is not below [`Modulus::longest_sum`].
    pub fn term_modulo(&self, k: u64, modulus: Modulus, job: &Job) -> Result<u64, Halt> {
        match self.route(k) {
            Route::Initial(term) => Ok(modulus.signed_residue(term)),
            Route::Zero => Ok(0),
            // Given arrays, the compiler unrolls the loops and keeps the polynomials in registers.
            Route::Jump(jump) => match jump.order {
                ..=2 => bostan_mori([0; 3], jump, modulus, job),
                3..=4 => bostan_mori([0; 5], jump, modulus, job),
                order => {
                    assert!((order as u64) < modulus.longest_sum(), "the order is too high");
                    bostan_mori(vec![0; order + 1], jump, modulus, job)
                }
            },
        }
    }
}

/// `zero` is a polynomial with room for more coefficients than the order.
fn bostan_mori<P>(zero: P, jump: Jump, modulus: Modulus, job: &Job) -> Result<u64, Halt>
where
    P: AsRef<[u64]> + AsMut<[u64]> + Clone,
{
    let degree = zero.as_ref().len() - 1;
    let (mut terms, mut above, mut below) = (zero.clone(), zero.clone(), zero.clone());
    below.as_mut()[0] = 1;
    for i in (0..degree).filter(|&i| i < jump.order) {
        terms.as_mut()[i] = modulus.signed_residue(jump.initial(i));
        below.as_mut()[i + 1] = modulus.negate(modulus.signed_residue(jump.coefficient(i + 1)));
        above.as_mut()[i] = coefficient(terms.as_ref(), below.as_ref(), i, modulus);
    }

    let (mut mirrored, mut next_above, mut next_below) = (below.clone(), zero, below.clone());
    let mut index = jump.index;
    while index > 0 {
        job.checkpoint()?;
        for (i, (mirrored, &weight)) in mirrored.as_mut().iter_mut().zip(below.as_ref()).enumerate() {
            *mirrored = if i % 2 == 0 { weight } else { modulus.get() - weight };
        }
        let (p, q, mirrored) = (&above.as_ref()[..degree], below.as_ref(), mirrored.as_ref());
        for i in 0..degree {
            next_above.as_mut()[i] = if index.is_multiple_of(2) {
                coefficient(p, mirrored, 2 * i, modulus)
            } else {
                coefficient(p, mirrored, 2 * i + 1, modulus)
            };
            next_below.as_mut()[i + 1] = coefficient(q, mirrored, 2 * i + 2, modulus);
        }
        swap(&mut above, &mut next_above);
        swap(&mut below, &mut next_below);
        index /= 2;
    }
    Ok(above.as_ref()[0])
}

/// The coefficient of x^`power` in the product of two polynomials.
#[inline]
fn coefficient(a: &[u64], b: &[u64], power: usize, modulus: Modulus) -> u64 {
    let (first, last) = (power.saturating_sub(b.len() - 1), power.min(a.len() - 1));
    modulus.dot(a[first..=last].iter().zip(b[power - last..=power - first].iter().rev()))
}
