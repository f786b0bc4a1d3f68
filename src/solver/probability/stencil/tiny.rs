//! The sweep for a board whose few classes of squares fit in registers, such as the chessboard's 10.
//!
//! There a halo would cost more than the sums, so each move is a product with a small matrix.

#![expect(clippy::inline_always, reason = "only inlined code is compiled for the chosen instruction set")]

use pulp::{Simd, WithSimd};

use super::moves_within;
use crate::{
    domain::Square,
    solver::{
        Cost,
        probability::{Scaled, Walk, space::Fold},
        simd::Isa,
    },
};

/// Whether the classes are few enough, and the counts stay in a double's range.
pub fn fits(walk: &Walk, moves: u64) -> bool {
    Fold::of(walk).size() <= 16 && moves <= moves_within(walk, 1000)
}

pub fn cost(walk: &Walk, moves: u64) -> Cost {
    let classes = Fold::of(walk).size() as f64;
    Cost::new(800.0 + classes * 6.0 * walk.leaps.len() as f64 + (6.0 + 1.6 * classes) * moves as f64, 0.0)
}

pub fn probabilities(walk: &Walk, moves: &[u64], isa: Isa, record: impl FnMut(u64, Scaled)) {
    if Fold::of(walk).size() <= 12 {
        isa.run(Tiny::<_, 12> { walk, moves, record });
    } else {
        isa.run(Tiny::<_, 16> { walk, moves, record });
    }
}

/// The sweeps for up to `N` classes.
struct Tiny<'a, F, const N: usize> {
    walk: &'a Walk,
    moves: &'a [u64],
    record: F,
}

impl<F: FnMut(u64, Scaled), const N: usize> WithSimd for Tiny<'_, F, N> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, _: S) {
        let (walk, fold) = (self.walk, Fold::of(self.walk));
        // `once[b][a]` counts the moves from class a into class b.
        let (mut once, mut counts, mut classes) = ([[0.0; N]; N], [0.0; N], 0);
        for row in 0..fold.rows() {
            for square in (0..fold.columns_in(row)).map(|column| Square { row, column }) {
                counts[classes] = f64::from(walk.may_end_on(square));
                for next in walk.moves_from(square) {
                    once[fold.index(next)][classes] += 1.0;
                }
                classes += 1;
            }
        }
        let once = &once[..classes.next_multiple_of(2)];
        // Each product waits for the last, so making two moves at a time halves the waiting.
        let mut twice = [[0.0; N]; N];
        for (twice, column) in twice.iter_mut().zip(once) {
            *twice = product::<S, N>(once, column);
        }
        let mut done = 0;
        for &moves in self.moves {
            for _ in 0..(moves - done) / 2 {
                counts = product::<S, N>(&twice[..once.len()], &counts);
            }
            if (moves - done) % 2 == 1 {
                counts = product::<S, N>(once, &counts);
            }
            done = moves;
            (self.record)(moves, walk.chance(counts[fold.index(walk.start)].into(), moves));
        }
    }
}

/// An even number of `columns`, times `counts`.
#[inline(always)]
fn product<S: Simd, const N: usize>(columns: &[[f64; N]], counts: &[f64; N]) -> [f64; N] {
    // Each set with vectors also fuses these two. Scalar code would call a slow routine for that.
    let multiply_add = |a: f64, b, c| if S::F64_LANES > 1 { a.mul_add(b, c) } else { a * b + c };
    let (mut even, mut odd) = ([0.0; N], [0.0; N]);
    for (columns, counts) in columns.as_chunks::<2>().0.iter().zip(counts.as_chunks::<2>().0) {
        for class in 0..N {
            even[class] = multiply_add(columns[0][class], counts[0], even[class]);
            odd[class] = multiply_add(columns[1][class], counts[1], odd[class]);
        }
    }
    for class in 0..N {
        even[class] += odd[class];
    }
    even
}
