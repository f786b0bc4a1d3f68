//! The small symmetric matrix onto which the Lanczos process projects two moves.
//!
//! No entry is negative. Everything here keeps to sums of positive terms or to the signs of
//! pivots, so even the tiny components of a result have small relative errors.

use std::array::from_fn;

/// Shifts that are tried side by side, so that their divisions overlap.
const SHIFTS: usize = 8;
/// Eigenvalues closer than 2^−`FINEST`, in relative terms, are copies of one that rounding split.
const FINEST: f64 = 47.0;
/// The most rounds of inverse iteration. They find an eigenvector whose share of the source is 10⁻¹³⁰.
const MOST_ROUNDS: i32 = 160;

/// A symmetric tridiagonal matrix, with one entry more: the coupling to the next basis vector.
#[derive(Default)]
pub struct Tridiagonal {
    pub diagonal: Vec<f64>,
    /// Entry i joins rows i and i + 1.
    pub off_diagonal: Vec<f64>,
}

/// The top of a [`Tridiagonal`]'s spectrum.
pub struct TopEigenpair {
    /// The largest eigenvalue.
    pub value: f64,
    /// Its eigenvector, of length 1, or all zeros if the source has too little of it to find it. The
    /// components past its end are 0.
    pub vector: Vec<f64>,
    /// How far that is from an eigenvector of the whole board, relative to the eigenvalue.
    pub residual: f64,
    /// The distance to the next eigenvalue, relative to this one.
    pub gap: f64,
    /// The power from which on every other eigenvector has died away.
    pub convergence_power: f64,
}

impl Tridiagonal {
    pub fn size(&self) -> usize {
        self.diagonal.len()
    }

    /// Factors (shift − T) for each shift, and shows `each` the pivots and coupling of every row.
    fn pivots<const N: usize>(&self, shifts: [f64; N], mut each: impl FnMut([f64; N], f64)) {
        let mut carried = [0.0; N];
        for (&diagonal, &off_diagonal) in self.diagonal.iter().zip(&self.off_diagonal) {
            let pivots: [f64; N] = from_fn(|i| shifts[i] - diagonal - carried[i]);
            carried = pivots.map(|pivot| off_diagonal * off_diagonal / pivot);
            each(pivots, off_diagonal);
        }
    }

    /// How many eigenvalues lie above each shift (a Sturm count).
    fn above<const N: usize>(&self, shifts: [f64; N]) -> [u64; N] {
        let mut counts = [0; N];
        self.pivots(shifts, |pivots, _| counts = from_fn(|i| counts[i] + u64::from(pivots[i] < 0.0)));
        counts
    }

    /// Narrows `low..high` to `width`, and returns the least x found to have at most `most`
    /// eigenvalues above `shift(x)`.
    fn search(
        &self,
        (mut low, mut high): (f64, f64),
        width: f64,
        shift: impl Fn(f64) -> f64,
        most: u64,
    ) -> f64 {
        while high - low > width {
            let step = (high - low) / (SHIFTS + 1) as f64;
            let points: [f64; SHIFTS] = from_fn(|i| low + step * (i + 1) as f64);
            for (point, count) in points.into_iter().zip(self.above(points.map(&shift))) {
                if count <= most {
                    high = point;
                    break;
                }
                low = point;
            }
        }
        high
    }

    pub fn largest_eigenvalue(&self) -> f64 {
        let largest = |entries: &[f64]| entries.iter().copied().fold(0.0, f64::max);
        let low = largest(&self.diagonal);
        let high = low + 2.0 * largest(&self.off_diagonal[..self.size() - 1]);
        self.search((low, high), high * f64::EPSILON, |x| x, 0)
    }

    /// The largest value that any of the Lanczos polynomials has at a `shift` above the spectrum.
    pub fn largest_polynomial(&self, shift: f64) -> f64 {
        let (mut value, mut largest) = (1.0_f64, 1.0);
        self.pivots([shift], |[pivot], off_diagonal| {
            value *= pivot / off_diagonal;
            largest = value.max(largest);
        });
        largest
    }

    /// Finds the top of the spectrum.
    ///
    /// Soon after the top eigenvector is isolated, rounding begins to breed a copy of it. So this
    /// looks at no more rows than it took to bring the residual below `enough`.
    pub fn top(&self, enough: f64) -> TopEigenpair {
        let value = self.largest_eigenvalue();

        // Just above the eigenvalue, the residual of a shifted solve on the first rows shows how far
        // their top eigenvector is from the board's.
        let relative_shift = 1e-12;
        let (_, share) = self.filtered(value, relative_shift, 2);
        let (mut residual, mut rows) = (relative_shift / share, 0);
        self.pivots([value * (1.0 + relative_shift)], |[pivot], off_diagonal| {
            if residual > enough / 2.0 || rows == 0 {
                (residual, rows) = (residual * off_diagonal / pivot, rows + 1);
            }
        });
        let early = Self {
            diagonal: self.diagonal[..rows].to_vec(),
            off_diagonal: self.off_diagonal[..rows].to_vec(),
        };
        let top = early.top_at(value);
        if rows < self.size() && top.residual > enough { self.top_at(value) } else { top }
    }

    fn top_at(&self, value: f64) -> TopEigenpair {
        let below = |bits: f64| value * (1.0 - (-bits).exp2());
        let [copies] = self.above([below(FINEST)]);
        let gap = (-self.search((0.0, FINEST), 0.6, below, copies)).exp2();

        // Each round shrinks the other eigenvectors 65-fold or more. The top one's share of the source is
        // `length`, so the first component is right once the others are far below its square.
        let relative_shift = (gap / 64.0).max(16.0 * f64::EPSILON);
        let is_clean = |rounds: i32, length: f64| 65_f64.powi(-rounds) <= 1e-16 * length * length;
        let (mut rounds, (mut vector, mut length)) = (14, self.filtered(value, relative_shift, 14));
        while !is_clean(rounds, length) && rounds < MOST_ROUNDS {
            rounds = MOST_ROUNDS.min(2 * rounds);
            (vector, length) = self.filtered(value, relative_shift, rounds);
        }
        if !is_clean(rounds, length) {
            let (residual, convergence_power) = (f64::INFINITY, f64::INFINITY);
            return TopEigenpair { value, residual, gap, convergence_power, vector: vec![0.0; self.size()] };
        }
        for x in &mut vector {
            *x /= length;
        }
        let residual = self.off_diagonal[self.size() - 1] * vector[self.size() - 1] / value;
        TopEigenpair { value, residual, gap, convergence_power: (36.0 - vector[0].ln()) / gap, vector }
    }

    /// The first unit vector after some `rounds` of inverse iteration, with its length. They keep
    /// what belongs to the eigenvalue `value`, and damp what is more than a relative `relative_shift` below.
    fn filtered(&self, value: f64, relative_shift: f64, rounds: i32) -> (Vec<f64>, f64) {
        let (factors, mut vector) =
            (self.factor_shifted(value * (1.0 + relative_shift)), self.first_unit_vector());
        for _ in 0..rounds {
            factors.apply(&mut vector, value * relative_shift);
        }
        let length = vector.iter().map(|x| x * x).sum::<f64>().sqrt();
        (vector, length)
    }

    pub fn first_unit_vector(&self) -> Vec<f64> {
        (0..self.size()).map(|i| f64::from(i == 0)).collect()
    }

    /// The relative residual when (shift − A²)x = source is solved in the basis so far, for each of
    /// some shifts above the spectrum.
    pub fn residual<const N: usize>(&self, shifts: [f64; N]) -> [f64; N] {
        let mut left = [1.0; N];
        self.pivots(shifts, |pivots, off_diagonal| left = from_fn(|i| left[i] * off_diagonal / pivots[i]));
        left
    }

    /// The triangular factors of (`shift` − T), for a shift above the spectrum.
    pub fn factor_shifted(&self, shift: f64) -> ShiftedFactors {
        let mut rows = Vec::with_capacity(self.size());
        self.pivots([shift], |[pivot], off_diagonal| rows.push((1.0 / pivot, off_diagonal / pivot)));
        ShiftedFactors { rows }
    }
}

/// A factored (shift − T).
pub struct ShiftedFactors {
    /// For each row, the inverse of its pivot, and its coupling over its pivot.
    rows: Vec<(f64, f64)>,
}

impl ShiftedFactors {
    /// Replaces `vector` by `scale` times the solution that has it as its right side.
    pub fn apply(&self, vector: &mut [f64], scale: f64) {
        let mut carried = 0.0;
        for (x, &(inverse, ratio)) in vector.iter_mut().zip(&self.rows) {
            let sum = *x + carried;
            (*x, carried) = (sum * (inverse * scale), sum * ratio);
        }
        let mut next = 0.0;
        for (x, &(_, ratio)) in vector.iter_mut().zip(&self.rows).rev() {
            *x += ratio * next;
            next = *x;
        }
    }
}
