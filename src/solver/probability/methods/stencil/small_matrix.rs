//! The sweep for a board whose few classes of squares fit in registers, such as the chessboard's 10.
//!
//! There a halo would cost more than the sums, so each move is a product with a small matrix.

#![expect(clippy::inline_always, reason = "only inlined code is compiled for the chosen instruction set")]

use pulp::{Simd, WithSimd};

use super::sweeper::moves_within;
use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job,
        calibration::board::small_matrix::{CLASS_NANOS, ENTRY_NANOS, MOVE_NANOS, SETUP_NANOS},
        planner::{Algorithm, Estimate},
        probability::{
            space::Fold,
            task::{PerMove, SurvivalTask},
        },
        scaled::Scaled,
    },
};

/// Applies to at most 16 classes, while the counts stay in a double's range.
pub struct SmallMatrix;

impl Algorithm<SurvivalTask> for SmallMatrix {
    fn estimate(&self, task: &SurvivalTask) -> Option<Estimate> {
        let (classes, leaps) = (Fold::of(&task.walk).size() as f64, task.walk.leaps.len() as f64);
        (classes <= 16.0 && task.last() <= moves_within(&task.walk, 1000)).then(|| {
            let moving = (MOVE_NANOS + CLASS_NANOS * classes) * task.last() as f64;
            Cost::new(SETUP_NANOS + classes * ENTRY_NANOS * leaps + moving, 0.0).into()
        })
    }

    fn run(&self, task: &SurvivalTask, job: &Job) -> Result<PerMove<Option<Scaled>>, Halt> {
        let fits_twelve = Fold::of(&task.walk).size() <= 12;
        Ok(if fits_twelve {
            job.isa().run(InRegisters::<12>(task))
        } else {
            job.isa().run(InRegisters::<16>(task))
        })
    }
}

/// The work for up to `N` classes, ready to be compiled for each instruction set.
struct InRegisters<'a, const N: usize>(&'a SurvivalTask);

impl<const N: usize> WithSimd for InRegisters<'_, N> {
    type Output = PerMove<Option<Scaled>>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Self::Output {
        let (walk, fold) = (&self.0.walk, Fold::of(&self.0.walk));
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
        let (mut probabilities, mut done) = (PerMove::new(), 0);
        for &moves in &self.0.moves {
            for _ in 0..(moves - done) / 2 {
                counts = product::<S, N>(&twice[..once.len()], &counts);
            }
            if (moves - done) % 2 == 1 {
                counts = product::<S, N>(once, &counts);
            }
            done = moves;
            probabilities.push(Some(walk.probability_of(counts[fold.index(walk.start)].into(), moves)));
        }
        probabilities
    }
}

/// The product of a matrix, which has an even number of `columns`, with `counts`.
#[inline(always)]
fn product<S: Simd, const N: usize>(columns: &[[f64; N]], counts: &[f64; N]) -> [f64; N] {
    // Every instruction set with vectors has a fused multiply-add. Scalar code would emulate it, slowly.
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
