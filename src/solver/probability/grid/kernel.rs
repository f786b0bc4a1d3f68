//! The inner loops: of a sweep, and of a pass of arithmetic.

#![expect(clippy::inline_always, reason = "only inlined code is compiled for the chosen instruction set")]

use pulp::{Simd, WithSimd};

use super::{
    cells::LINE,
    layout::{Band, Layout, Row, Run},
};

/// What a sweep does with each sum.
pub trait Finish: Copy {
    /// Whether the sweep also sums the squares of what it wrote.
    const MEASURED: bool;

    /// Writes the result for `sum` into `cell`.
    fn write<S: Simd>(self, simd: S, sum: S::f64s, cell: &mut S::f64s);
}

/// Stores the sum as it is.
#[derive(Clone, Copy)]
pub struct Plain;

impl Finish for Plain {
    const MEASURED: bool = false;

    #[inline(always)]
    fn write<S: Simd>(self, _: S, sum: S::f64s, cell: &mut S::f64s) {
        *cell = sum;
    }
}

/// Stores `gain` times the sum, plus `keep` times what the cell held.
#[derive(Clone, Copy)]
pub struct Blend {
    pub gain: f64,
    pub keep: f64,
}

impl Finish for Blend {
    const MEASURED: bool = true;

    #[inline(always)]
    fn write<S: Simd>(self, simd: S, sum: S::f64s, cell: &mut S::f64s) {
        let kept = simd.mul_f64s(simd.splat_f64s(self.keep), *cell);
        *cell = simd.mul_add_e_f64s(simd.splat_f64s(self.gain), sum, kept);
    }
}

/// The sweep of one band, ready to be compiled for each instruction set.
pub struct BandSweep<'a, F> {
    pub layout: &'a Layout,
    pub band: &'a Band,
    pub from: &'a [f64],
    pub finish: F,
    /// The cells from `base` on.
    pub to: &'a mut [f64],
    pub base: usize,
}

impl<F: Finish> WithSimd for BandSweep<'_, F> {
    type Output = f64;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> f64 {
        let Self { layout, band, from, finish, to, base } = self;
        let pitch = layout.shape.pitch;
        if layout.shape.knight {
            // Knowing this, the compiler drops the bounds checks within a row.
            assert!(pitch >= S::F64_LANES + 4 && pitch < 1 << 31);
            for &Run { first, vectors } in &band.runs {
                knight_strip(
                    simd,
                    finish,
                    &from[first - 2 * pitch - 2..],
                    &mut to[first - base..],
                    pitch,
                    vectors,
                );
            }
        } else {
            for &Run { first, vectors } in &band.runs {
                let row = &mut S::as_mut_simd_f64s(&mut to[first - base..]).0[..vectors];
                any_row(simd, finish, &layout.offsets, from, first, row);
            }
        }
        let mut squares = 0.0;
        if F::MEASURED {
            for row in &band.rows {
                squares += sum_of_squares(simd, row, &to[row.first - base..]);
            }
        }
        squares
    }
}

/// So many sweeps of the whole grid, back and forth between two sets of cells.
///
/// Each sweep follows one band behind the last, so a band is fetched from memory once for them all.
pub struct SkewedSweeps<'a> {
    pub layout: &'a Layout,
    pub cells: [&'a mut [f64]; 2],
    pub count: usize,
}

impl WithSimd for SkewedSweeps<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { layout, cells: [even, odd], count } = self;
        for front in 0..layout.bands.len() + count - 1 {
            for sweep in (front + 1).saturating_sub(layout.bands.len())..count.min(front + 1) {
                let (from, to) = if sweep % 2 == 0 { (&*even, &mut *odd) } else { (&*odd, &mut *even) };
                let band = &layout.bands[front - sweep];
                BandSweep { layout, band, from, finish: Plain, to, base: 0 }.with_simd(simd);
                band.halo.refresh_for_sweep(to, 0);
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd>(cells: &[f64], at: usize) -> S::f64s {
    S::as_simd_f64s(&cells[at..at + S::F64_LANES]).0[0]
}

#[inline(always)]
fn vector<S: Simd>(cells: &mut [f64]) -> &mut S::f64s {
    &mut S::as_mut_simd_f64s(&mut cells[..S::F64_LANES]).0[0]
}

/// Walks down a strip that is one vector wide. `from` starts two rows up and two cells left.
///
/// A knight's sum is `near` of the rows two away plus `far` of the rows next door, where `near`
/// adds the cells one column to each side and `far` those two columns away. Each row's pair is
/// found once and carried in registers: 4 loads and 5 additions, in place of 8 and 7.
#[inline(always)]
fn knight_strip<S: Simd>(
    simd: S,
    finish: impl Finish,
    from: &[f64],
    to: &mut [f64],
    pitch: usize,
    rows: usize,
) {
    let lanes = S::F64_LANES;
    // The sums so far for the next four rows. Adding to −0 changes nothing, so it compiles to nothing.
    let mut open = [simd.splat_f64s(-0.0); 4];
    let above = &from[..3 * pitch + lanes + 4];
    for row in 0..4 {
        take_row(simd, &above[row * pitch..][..lanes + 4], &mut open);
    }
    let (mut from, mut to) = (&from[4 * pitch..], to);
    // Over two rows the sums return to their registers, so none has to be moved.
    for _ in 0..(rows - 1) / 2 {
        let (read, write);
        (read, from) = from.split_at(2 * pitch);
        (write, to) = to.split_at_mut(2 * pitch);
        finish.write(simd, take_row(simd, read, &mut open), vector::<S>(write));
        finish.write(simd, take_row(simd, &read[pitch..], &mut open), vector::<S>(&mut write[pitch..]));
    }
    finish.write(simd, take_row(simd, from, &mut open), vector::<S>(to));
    if rows.is_multiple_of(2) {
        finish.write(simd, take_row(simd, &from[pitch..], &mut open), vector::<S>(&mut to[pitch..]));
    }
}

/// Adds a row to the open sums, and returns that of the row two above, which it completes.
#[inline(always)]
fn take_row<S: Simd>(simd: S, row: &[f64], open: &mut [S::f64s; 4]) -> S::f64s {
    let near = simd.add_f64s(load::<S>(row, 1), load::<S>(row, 3));
    let far = simd.add_f64s(load::<S>(row, 0), load::<S>(row, 4));
    let [two_above, above, level, below] = *open;
    *open = [simd.add_f64s(above, far), level, simd.add_f64s(below, far), near];
    simd.add_f64s(two_above, near)
}

/// Fills one row for any piece, with one load for each leap. `to` begins at the cell `at`.
#[inline(always)]
fn any_row<S: Simd>(
    simd: S,
    finish: impl Finish,
    offsets: &[isize],
    from: &[f64],
    at: usize,
    to: &mut [S::f64s],
) {
    let done = blocks::<S, 8>(simd, finish, offsets, from, at, to);
    let done = done + blocks::<S, 2>(simd, finish, offsets, from, at + done * S::F64_LANES, &mut to[done..]);
    blocks::<S, 1>(simd, finish, offsets, from, at + done * S::F64_LANES, &mut to[done..]);
}

/// Fills as much of `to` as it can with blocks of `WIDE` vectors, whose sums do not wait for one
/// another. Returns how many vectors that was.
#[inline(always)]
fn blocks<S: Simd, const WIDE: usize>(
    simd: S,
    finish: impl Finish,
    offsets: &[isize],
    from: &[f64],
    at: usize,
    to: &mut [S::f64s],
) -> usize {
    let (width, blocks) = (WIDE * S::F64_LANES, to.as_chunks_mut::<WIDE>().0);
    for (block, at) in blocks.iter_mut().zip((at..).step_by(width)) {
        let mut sums = [simd.splat_f64s(0.0); WIDE];
        for &offset in offsets {
            let cells = &from[at.wrapping_add_signed(offset)..][..width];
            for (vector, sum) in sums.iter_mut().enumerate() {
                *sum = simd.add_f64s(*sum, load::<S>(cells, vector * S::F64_LANES));
            }
        }
        for (sum, cell) in sums.into_iter().zip(block) {
            finish.write(simd, sum, cell);
        }
    }
    blocks.len() * WIDE
}

/// The sum of the squares of a row's kept cells, and of their mirror images.
#[inline(always)]
fn sum_of_squares<S: Simd>(simd: S, row: &Row, cells: &[f64]) -> f64 {
    let Some((last, inner)) = cells[..row.kept].split_last() else { return 0.0 };
    let (vectors, loose) = S::as_simd_f64s(inner);
    let (fours, vectors) = vectors.as_chunks::<4>();
    let mut sums = [simd.splat_f64s(0.0); 4];
    for four in fours {
        for (sum, &vector) in sums.iter_mut().zip(four) {
            *sum = simd.mul_add_e_f64s(vector, vector, *sum);
        }
    }
    let mut sum = simd.add_f64s(simd.add_f64s(sums[0], sums[1]), simd.add_f64s(sums[2], sums[3]));
    for &vector in vectors {
        sum = simd.mul_add_e_f64s(vector, vector, sum);
    }
    let mut inner = simd.reduce_sum_f64s(sum);
    for cell in loose {
        inner += cell * cell;
    }
    row.images.0 * inner + row.images.1 * last * last
}

/// One band of a pass of arithmetic, ready to be compiled for each instruction set.
pub struct Pass<'a, F, const N: usize> {
    pub band: &'a Band,
    /// The cells from `base` on.
    pub cells: &'a mut [f64],
    pub base: usize,
    pub others: [&'a [f64]; N],
    pub each: F,
}

impl<F: Fn(f64, [f64; N]) -> (f64, f64), const N: usize> WithSimd for Pass<'_, F, N> {
    type Output = f64;

    /// Plain code on whole cache lines, which the compiler vectorises.
    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> f64 {
        let mut sums = [0.0; LINE];
        for row in &self.band.rows {
            let lines = &mut self.cells[row.first - self.base..].as_chunks_mut::<LINE>().0[..row.lines];
            let mut others = [[].as_slice(); N];
            for (other, whole) in others.iter_mut().zip(self.others) {
                *other = &whole[row.first..].as_chunks::<LINE>().0[..lines.len()];
            }
            for (index, line) in lines.iter_mut().enumerate() {
                let mut updated = *line;
                for lane in 0..LINE {
                    let values = std::array::from_fn(|other| others[other][index][lane]);
                    let (value, term) = (self.each)(updated[lane], values);
                    updated[lane] = value;
                    sums[lane] += term;
                }
                *line = updated;
            }
        }
        sums.iter().sum()
    }
}
