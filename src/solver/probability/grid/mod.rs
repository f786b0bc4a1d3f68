//! The folded board as rows of doubles, and one move as a vectorised sweep over it.
//!
//! The kept squares lie in a rectangle, with a halo around them: zeros past an edge, and copies of
//! the mirror images past a fold. So a sweep has no branch, and refreshes the halo when it is done.
//! Blocked squares are set back to 0 at the same time. The piece must not slide.
//!
//! ```text
//! 0 0 0 0 0 0 0      0  off the board
//! 0 # h h h . .      #  a kept square
//! 0 # # h h h .      h  a copy of a kept square
//! 0 # # # h h h      .  never read
//! 0 h h h h h h
//! ```

mod cells;
mod kernel;
mod layout;
mod parallel;
mod shape;

use std::ops::ControlFlow;

pub use self::{cells::Cells, parallel::Parallelism, shape::Shape};
use self::{
    kernel::{BandSweep, Blend, Finish, Pass, Plain, SkewedSweeps},
    layout::{Band, Layout, Row},
};
use super::space::{Fold, Walk};
use crate::{
    domain::Square,
    solver::{Halt, Job, calibration::board::NARROW_COLUMNS, simd::Isa},
};

/// A walk's board, laid out for sweeping. It holds no values: those are in [`Cells`].
pub struct Grid {
    isa: Isa,
    layout: Layout,
}

impl Grid {
    /// Lays out the walk's board for one instruction set.
    pub fn new(walk: &Walk, isa: Isa) -> Self {
        let isa = if Fold::of(walk).columns() <= NARROW_COLUMNS { isa.narrowed() } else { isa };
        Self { isa, layout: Layout::new(walk, isa.lanes()) }
    }

    /// The cell that holds a square's value.
    pub fn index(&self, square: Square) -> usize {
        let shape = &self.layout.shape;
        shape.index(shape.fold.representative(square))
    }

    /// How many squares share a cell with `square`, itself included.
    pub fn orbit_size(&self, square: Square) -> f64 {
        let fold = self.layout.shape.fold;
        fold.orbit_size(fold.representative(square)).into()
    }

    /// Cells that are all 0.
    pub fn zeros(&self) -> Cells {
        Cells::zeros(self.layout.shape.length)
    }

    /// Cells that hold `value` of each kept square, and 0 in the halo.
    pub fn filled(&self, value: impl Fn(Square) -> f64) -> Cells {
        let (mut cells, shape) = (self.zeros(), &self.layout.shape);
        for row in 0..shape.fold.rows() {
            let cells = &mut cells[shape.index(Square { row, column: 0 })..];
            for (column, cell) in (0..shape.fold.columns_in(row)).zip(cells) {
                *cell = value(Square { row, column });
            }
        }
        cells
    }

    /// Cells that hold 1 on each kept square where the walk may end, if that is `included`.
    pub fn endings(&self, walk: &Walk, included: impl Fn(Square) -> bool) -> Cells {
        self.filled(|square| f64::from(walk.may_end_on(square) && included(square)))
    }

    /// Fills the halo, which a sweep reads.
    pub fn refresh_halo(&self, cells: &mut [f64]) {
        for band in &self.layout.bands {
            band.halo.refresh(cells, 0);
        }
    }

    /// Sets each cell of `to` to the sum of the cells of `from` that are one move away.
    pub fn sweep(&self, from: &[f64], to: &mut [f64], parallelism: Parallelism) {
        self.write(to, parallelism, |band, to, base| self.sweep_band(band, from, Plain, to, base));
    }

    /// Sets `to` to `gain` times the sweep of `from`, plus `keep` times itself. Returns the sum of
    /// its squares over the whole board.
    pub fn blend(&self, from: &[f64], gain: f64, to: &mut [f64], keep: f64, parallelism: Parallelism) -> f64 {
        self.write(to, parallelism, |band, to, base| {
            self.sweep_band(band, from, Blend { gain, keep }, to, base)
        })
    }

    /// Makes `count` sweeps, and leaves the result in the first of `cells`.
    pub fn sweeps(&self, cells: &mut [Cells; 2], count: usize, parallelism: Parallelism) {
        let [even, odd] = cells;
        let (mut from, mut to) = (&mut **even, &mut **odd);
        if parallelism == Parallelism::Serial {
            self.isa.run(SkewedSweeps { layout: &self.layout, cells: [from, to], count });
        } else {
            for _ in 0..count {
                self.sweep(from, to, parallelism);
                (from, to) = (to, from);
            }
        }
        if count % 2 == 1 {
            cells.swap(0, 1);
        }
    }

    /// How many squares each cell stands for: the weights that make a sum over the cells a sum
    /// over the whole board.
    pub fn weights(&self) -> Cells {
        self.filled(|square| self.orbit_size(square))
    }

    /// The sum over the whole board of `a` times `b`, each of them first multiplied by `factor`.
    pub fn dot(&self, a: &[f64], b: &[f64], factor: f64) -> f64 {
        let rows = self.layout.bands.iter().flat_map(|band| &band.rows).filter(|row| row.kept > 0);
        let row_sum = |row: &Row| {
            let product = |cell: usize| a[cell] * factor * (b[cell] * factor);
            let last = row.first + row.kept - 1;
            row.images.0 * (row.first..last).map(product).sum::<f64>() + row.images.1 * product(last)
        };
        rows.map(row_sum).sum()
    }

    /// Passes once over `cells`, and returns a sum. It treats the halo as it does the squares, so the
    /// halo stays true.
    ///
    /// `each` gets a cell's value and the values of `others` there. It returns the cell's new value
    /// and its term of the sum, and must return zeros for zeros.
    #[inline]
    pub fn update<const N: usize>(
        &self,
        cells: &mut [f64],
        others: [&[f64]; N],
        parallelism: Parallelism,
        each: impl Fn(f64, [f64; N]) -> (f64, f64) + Copy + Sync,
    ) -> f64 {
        self.by_bands(cells, parallelism, |band, cells, base| {
            self.isa.run(Pass { band, cells, base, others, each })
        })
    }

    /// Calls `step` until it breaks, on two threads whenever a second worker is idle. A call takes
    /// about as long as `sweeps` sweeps, and continues with how many steps are done, out of how many.
    pub fn repeat<T: Send>(
        &self,
        sweeps: f64,
        job: &Job,
        step: impl FnMut(Parallelism) -> ControlFlow<T, (u64, u64)> + Send,
    ) -> Result<T, Halt> {
        parallel::repeat(sweeps * self.layout.shape.sweep_nanos(), self.layout.is_split(), job, step)
    }

    #[inline]
    fn sweep_band(&self, band: &Band, from: &[f64], finish: impl Finish, to: &mut [f64], base: usize) -> f64 {
        self.isa.run(BandSweep { layout: &self.layout, band, from, finish, to, base })
    }

    /// Has `work` write each band of `cells`, and keeps the halo true.
    #[inline]
    fn write(
        &self,
        cells: &mut [f64],
        parallelism: Parallelism,
        work: impl Fn(&Band, &mut [f64], usize) -> f64 + Sync,
    ) -> f64 {
        let seam = self.layout.bands.get(self.layout.middle);
        let sum = self.by_bands(cells, parallelism, |band, cells, base| {
            let sum = work(band, cells, base);
            // The first band of the lower half copies into the upper half, so it waits for that.
            if !seam.is_some_and(|seam| std::ptr::eq(seam, band)) {
                band.halo.refresh(cells, base);
            }
            sum
        });
        seam.inspect(|seam| seam.halo.refresh(cells, 0));
        sum
    }

    /// Sums `work` over the bands. It gets some of `cells`, and the index of the first of those.
    ///
    /// One thread sums the two halves apart too, so that it rounds as two threads do.
    #[inline]
    fn by_bands(
        &self,
        cells: &mut [f64],
        parallelism: Parallelism,
        work: impl Fn(&Band, &mut [f64], usize) -> f64 + Sync,
    ) -> f64 {
        let half =
            |bands: &[Band], cells: &mut [f64], base| bands.iter().map(|band| work(band, cells, base)).sum();
        let (upper, lower) = self.layout.bands.split_at(self.layout.middle);
        let Some(cut) = lower.first().map(|band| band.rows[0].first) else {
            return half(upper, cells, 0);
        };
        let (top, bottom) = cells.split_at_mut(cut);
        let (top, bottom): (f64, f64) = parallelism.join(|| half(upper, top, 0), || half(lower, bottom, cut));
        top + bottom
    }
}
