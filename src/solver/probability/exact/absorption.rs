//! The expected moves until a walk ends, as a fraction: by falling off, or by reaching its target.
//!
//! For each class, choices·t − Σ neighbours' t = choices. That is solved once modulo a prime p, and
//! lifted to one more digit in base p at a time (Dixon, 1982), until only one fraction of the size
//! that the determinant allows has those digits. Cost: O(classes² × band).

use super::{Fraction, band::Factored};
use crate::{
    domain::{
        Modulus,
        big::{Natural, prelude::*},
    },
    solver::{
        Cost, Halt, Job, big,
        probability::{
            Walk,
            scaled::rounded_up,
            space::{Classes, Fold},
        },
    },
};

/// No expected time on a board that can be solved has more bits before its point.
const WHOLE_BITS: f64 = 64.0;

/// What either question takes, with its fraction written in decimal.
#[must_use]
pub fn cost(walk: &Walk) -> Cost {
    let fold = Fold::of(walk);
    let (size, bits) = (fold.size() as f64, fold.size() as f64 * f64::from(walk.choices).log2() + WHOLE_BITS);
    let columns = if fold.diagonal { walk.span() } else { walk.stride().1 };
    let width = (f64::from(columns + 1) * f64::from(fold.rows())).min(size);
    let (leaps, digits) = (walk.leaps.len() as f64, 2.0 * bits / f64::from(Modulus::PRIME_BITS - 1));
    let factoring = size * (500.0 + width * (50.0 + 3.0 * leaps + 1.2 * width));
    let lifting = digits * size * (70.0 + 2.0 * leaps + 2.4 * width);
    let rebuilding = bits * (150.0 + 4.0 * big::words(bits));
    let held = size * (24.0 * width + 64.0) + 16.0 * big::bytes(2.0 * bits);
    Classes::cost(walk)
        + Cost::new(20_000.0 + factoring + lifting + rebuilding, held)
        + big::decimal_cost(bits) * 2.0
}

/// The expected moves until a walk with no target falls off, counting that move.
///
/// # Errors
/// If the job is cancelled.
pub fn lifetime(walk: &Walk, job: &Job) -> Result<Fraction, Halt> {
    let classes = Classes::of(walk, job)?;
    let equations = classes.moves().map(|moves| Equation { choices: walk.choices.into(), moves });
    solve(&equations.collect::<Vec<_>>(), classes.start, job)
}

/// The expected legal moves until a walk first stands on its target, which it can reach.
///
/// # Errors
/// If the job is cancelled.
pub fn arrival(walk: &Walk, job: &Job) -> Result<Fraction, Halt> {
    let classes = Classes::of(walk, job)?;
    let equations = classes.moves().zip(&classes.squares).map(|(moves, &square)| {
        let moves = if walk.target == Some(square) { &[] } else { moves };
        Equation { choices: moves.iter().map(|_| 1).sum(), moves }
    });
    solve(&equations.collect::<Vec<_>>(), classes.start, job)
}

/// One class's equation. With no choices, the walk has ended there, and it says t = 0.
struct Equation<'a> {
    choices: i64,
    moves: &'a [usize],
}

impl Equation<'_> {
    fn diagonal(&self) -> i64 {
        self.choices.max(1)
    }
}

fn solve(equations: &[Equation], wanted: usize, job: &Job) -> Result<Fraction, Halt> {
    let (prime, factored) = factor(equations, job)?;
    // The determinant of such a matrix is at most the product of its diagonal.
    let bits = equations.iter().map(|equation| (equation.diagonal() as f64).log2()).sum::<f64>() + WHOLE_BITS;
    let (base, needed) = (prime.get().cast_signed(), rounded_up(2.0 * bits + 2.0));
    let (mut residue, mut power) = (Natural::ZERO, Natural::ONE);
    let mut rest: Vec<i64> = equations.iter().map(|equation| equation.choices).collect();
    while power.significant_bits() <= needed {
        job.advance(power.significant_bits(), needed)?;
        let mut digits: Vec<u64> = rest.iter().map(|rest| rest.rem_euclid(base).unsigned_abs()).collect();
        factored.solve(&mut digits);
        for ((rest, equation), digit) in rest.iter_mut().zip(equations).zip(&digits) {
            let around: u64 = equation.moves.iter().map(|&next| digits[next]).sum();
            *rest = (*rest - equation.diagonal() * digit.cast_signed() + around.cast_signed()) / base;
        }
        residue.add_mul_assign(&power, Natural::from(digits[wanted]));
        power *= Natural::from(prime.get());
    }
    rebuild(residue, power, needed / 2, job)
}

fn factor(equations: &[Equation], job: &Job) -> Result<(Modulus, Factored), Halt> {
    let spans = equations
        .iter()
        .enumerate()
        .flat_map(|(i, equation)| equation.moves.iter().map(move |&j| i.abs_diff(j)));
    let width = spans.max().unwrap_or(0).max(1);
    for prime in Modulus::primes() {
        let entry = |row: usize, column| {
            let own = if row == column { equations[row].diagonal().unsigned_abs() } else { 0 };
            own + prime.negate(equations[row].moves.iter().filter(|&&next| next == column).count() as u64)
        };
        if let Some(factored) = Factored::new(equations.len(), width, entry, prime, job)? {
            return Ok((prime, factored));
        }
    }
    unreachable!("every leading minor is positive, so only a few primes divide one")
}

/// The fraction, of at most `bits` bits above the line, that is `residue` modulo `modulus`.
fn rebuild(residue: Natural, modulus: Natural, bits: u64, job: &Job) -> Result<Fraction, Halt> {
    // Euclid's algorithm, stopped half way. The cofactors' signs alternate, so their sizes add.
    let (mut remainders, mut cofactors) = ((modulus, residue), (Natural::ZERO, Natural::ONE));
    while remainders.1.significant_bits() > bits {
        job.checkpoint()?;
        let (quotient, remainder) = remainders.0.div_mod(&remainders.1);
        cofactors.0.add_mul_assign(quotient, &cofactors.1);
        (remainders, cofactors) = ((remainders.1, remainder), (cofactors.1, cofactors.0));
    }
    Ok(Fraction::reduced(remainders.1, cofactors.1))
}
