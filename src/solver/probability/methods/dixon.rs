//! The expected moves until a walk ends, as a fraction: by falling off, or by reaching its target.
//!
//! The times t of an absorbing Markov chain obey choices·t − Σ neighbours' t = choices, for each
//! class of squares. Dixon's method (1982) factors that banded system once, modulo a prime p, and
//! lifts the solution by one digit in base p at a time. It stops when only one fraction of the size
//! that the determinant allows has those digits. Cost: O(classes² × band). It is exact.

use crate::{
    domain::{
        Modulus,
        big::{Natural, prelude::*},
    },
    solver::{
        Cost, Halt, Job, big,
        calibration::board::dixon as fitted,
        graph::Targets,
        planner::{Algorithm, Estimate},
        probability::{
            fraction::Fraction,
            space::{ClassGraph, Fold, Walk},
            task::{ArrivalTask, ExactLifetimeTask, HittingTime},
        },
        scaled::rounded_up,
    },
};

/// No expected time on a board that can be solved has more bits before its point.
const WHOLE_BITS: f64 = 64.0;

/// A sum of more digits than this, or of more products, could overflow.
const MOST_TERMS: f64 = 8000.0;

/// Finds a mean lifetime, or a time of arrival on a target other than the start.
pub struct Dixon;

impl Algorithm<ArrivalTask> for Dixon {
    fn estimate(&self, task: &ArrivalTask) -> Option<Estimate> {
        let cost = estimate(&task.walk);
        let answer_bytes = if task.exact { cost.answer_bytes } else { 0.0 };
        (task.target != task.walk.start).then(|| Cost { answer_bytes, ..cost }.into())
    }

    fn run(&self, task: &ArrivalTask, job: &Job) -> Result<Option<HittingTime>, Halt> {
        let graph = ClassGraph::of(&task.walk, job)?;
        let Some(choices) = graph.choices_until(task.target) else { return Ok(Some(HittingTime::Never)) };
        Ok(Some(HittingTime::Exact(solve(&graph, &choices, job)?)))
    }
}

impl Algorithm<ExactLifetimeTask> for Dixon {
    fn estimate(&self, task: &ExactLifetimeTask) -> Option<Estimate> {
        Some(estimate(&task.walk).into())
    }

    fn run(&self, ExactLifetimeTask { walk }: &ExactLifetimeTask, job: &Job) -> Result<Fraction, Halt> {
        let graph = ClassGraph::of(walk, job)?;
        solve(&graph, &vec![walk.choices; graph.squares.len()], job)
    }
}

/// What one solve takes, with its fraction written in decimal.
fn estimate(walk: &Walk) -> Cost {
    let fold = Fold::of(walk);
    let size = ClassGraph::most_classes(walk) as f64;
    let bits = size * f64::from(walk.choices).log2() + WHOLE_BITS;
    let columns = if fold.diagonal { walk.longest_leap() } else { walk.longest_steps().1 };
    let width = (f64::from(columns + 1) * f64::from(fold.rows())).min(size);
    let (leaps, digits) = (f64::from(walk.most_moves()), 2.0 * bits / f64::from(Modulus::PRIME_BITS - 1));
    let entry = fitted::ENTRY_NANOS + fitted::ENTRY_LEAP_NANOS * leaps + fitted::FACTOR_PRODUCT_NANOS * width;
    let factoring = size * (fitted::PIVOT_NANOS + width * entry);
    let digit = fitted::LIFT_NANOS + fitted::LIFT_LEAP_NANOS * leaps + fitted::LIFT_ENTRY_NANOS * width;
    let reconstructing = bits * (fitted::EUCLID_BIT_NANOS + fitted::EUCLID_WORD_NANOS * big::words(bits));
    let nanos = fitted::SETUP_NANOS + factoring + digits * size * digit + reconstructing;
    let nanos = if width.max(leaps) > MOST_TERMS { f64::INFINITY } else { nanos };
    let bytes = size * (24.0 * width + 80.0) + 16.0 * big::bytes(2.0 * bits);
    ClassGraph::estimate(walk) + Cost::new(nanos, bytes) + big::decimal_cost(bits) * 2.0
}

/// One class's equation. A class with no choices is where the walk ends, and its equation is t = 0.
struct Equation<'a> {
    choices: i64,
    moves: Targets<'a>,
}

impl Equation<'_> {
    fn diagonal(&self) -> i64 {
        self.choices.max(1)
    }
}

/// The start's time, if each class draws from so many `choices`.
fn solve(graph: &ClassGraph, choices: &[u32], job: &Job) -> Result<Fraction, Halt> {
    let equation = |(moves, &choices): (_, &u32)| Equation {
        choices: choices.into(),
        moves: if choices == 0 { Targets::default() } else { moves },
    };
    let equations: Vec<_> = graph.graph.rows().zip(choices).map(equation).collect();
    let (prime, factored) = factor(&equations, job)?;
    // The determinant of such a matrix is at most the product of its diagonal.
    let bits = equations.iter().map(|equation| (equation.diagonal() as f64).log2()).sum::<f64>() + WHOLE_BITS;
    let (base, needed) = (prime.get().cast_signed(), rounded_up(2.0 * bits + 2.0));
    let (mut residue, mut power) = (Natural::ZERO, Natural::ONE);
    let mut rest: Vec<i64> = equations.iter().map(|equation| equation.choices).collect();
    while power.significant_bits() <= needed {
        job.advance(power.significant_bits(), needed)?;
        let mut digits: Vec<u64> = rest.iter().map(|rest| rest.rem_euclid(base).unsigned_abs()).collect();
        factored.solve(&mut digits);
        for ((rest, equation), digit) in rest.iter_mut().zip(&equations).zip(&digits) {
            let around: u64 = equation.moves.clone().map(|next| digits[next]).sum();
            *rest = (*rest - equation.diagonal() * digit.cast_signed() + around.cast_signed()) / base;
        }
        residue.add_mul_assign(&power, Natural::from(digits[graph.start]));
        power *= Natural::from(prime.get());
    }
    reconstruct(residue, power, needed / 2, job)
}

fn factor(equations: &[Equation], job: &Job) -> Result<(Modulus, BandedLu), Halt> {
    let spans = equations
        .iter()
        .enumerate()
        .flat_map(|(i, equation)| equation.moves.clone().map(move |j| i.abs_diff(j)));
    let width = spans.max().unwrap_or(0).max(1);
    for prime in Modulus::primes() {
        let entry = |row: usize, column| {
            let own = if row == column { equations[row].diagonal().unsigned_abs() } else { 0 };
            own + prime.negate(equations[row].moves.clone().filter(|&next| next == column).count() as u64)
        };
        if let Some(factored) = BandedLu::new(equations.len(), width, entry, prime, job)? {
            return Ok((prime, factored));
        }
    }
    unreachable!("every leading minor is positive, so only a few primes divide one")
}

/// Rational reconstruction: the fraction that is `residue` modulo `modulus`, and whose numerator has
/// at most `bits` bits.
fn reconstruct(residue: Natural, modulus: Natural, bits: u64, job: &Job) -> Result<Fraction, Halt> {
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

/// A matrix factored as L·U, without exchanging rows, so that both stay within the band.
///
/// Cost: O(size × width²) to factor, and O(size × width) for each right side.
struct BandedLu {
    prime: Modulus,
    width: usize,
    /// Row i of L, whose diagonal is 1, from column i − width up to i − 1.
    lower: Vec<u64>,
    /// Row i of U, from column i + 1 up to i + width.
    upper: Vec<u64>,
    inverse_pivots: Vec<u64>,
}

impl BandedLu {
    /// Factors the matrix whose entries are 0 more than `width` from the diagonal. It is `None` if
    /// a pivot happens to be a multiple of the prime.
    fn new(
        size: usize,
        width: usize,
        entry: impl Fn(usize, usize) -> u64,
        prime: Modulus,
        job: &Job,
    ) -> Result<Option<Self>, Halt> {
        let (mut lower, mut upper) = (vec![0; size * width], vec![0; size * width]);
        // U again, by columns, so that every sum below runs along memory.
        let mut columns = vec![0; size * width];
        let mut inverse_pivots = Vec::with_capacity(size);
        for i in 0..size {
            job.checkpoint()?;
            // Doolittle's formula: the entry, less the products from the rows and columns before i.
            let remaining = |lower: &[u64], columns: &[u64], row: usize, column: usize| {
                let terms = (i + width - row.max(column)).min(i);
                let until = |line: usize| (line + 1) * width - (line - i);
                let (left, above) = (&lower[..until(row)], &columns[..until(column)]);
                let used = prime.dot(left[left.len() - terms..].iter().zip(&above[above.len() - terms..]));
                prime.reduce((entry(row, column) + prime.negate(used)).into())
            };
            let Some(inverse) = prime.invert(remaining(&lower, &columns, i, i)) else { return Ok(None) };
            inverse_pivots.push(inverse);
            for j in i + 1..size.min(i + width + 1) {
                let place = (j + 1) * width - (j - i);
                columns[place] = remaining(&lower, &columns, i, j);
                upper[i * width + j - i - 1] = columns[place];
                lower[place] = prime.multiply(remaining(&lower, &columns, j, i), inverse);
            }
        }
        Ok(Some(Self { prime, width, lower, upper, inverse_pivots }))
    }

    /// Replaces a right side by its solution.
    fn solve(&self, x: &mut [u64]) {
        let (prime, width) = (self.prime, self.width);
        let less = |value: u64, used| prime.reduce((value + prime.negate(used)).into());
        for (i, row) in self.lower.chunks(width).enumerate() {
            let terms = i.min(width);
            x[i] = less(x[i], prime.dot(row[width - terms..].iter().zip(&x[i - terms..i])));
        }
        for (i, row) in self.upper.chunks(width).enumerate().rev() {
            x[i] = prime.multiply(less(x[i], prime.dot(row.iter().zip(&x[i + 1..]))), self.inverse_pivots[i]);
        }
    }
}
