//! The folded board as rows of doubles, and one move as a vectorised sweep over it.
//!
//! The kept squares lie in a rectangle, with a halo around them: zeros past an edge, and copies of
//! the mirror images past a fold. So a sweep has no branch, and refreshes the halo when it is done.
//!
//! ```text
//! 0 0 0 0 0 0 0      0  off the board
//! 0 # h h h . .      #  a kept square
//! 0 # # h h h .      h  a copy of a kept square
//! 0 # # # h h h      .  never read
//! 0 h h h h h h
//! ```

mod algebra;
mod cells;
mod hands;
mod kernel;
mod layout;
mod shape;

pub use cells::Cells;
pub use hands::Hands;
pub use shape::Shape;

use self::{
    kernel::{Blend, Finish, Plain, Sweep},
    layout::{Band, Layout},
};
use super::Walk;
use crate::{domain::Square, solver::simd::Isa};

/// A walk's board, laid out for sweeping. It holds no values: those are in [`Cells`].
pub struct Grid {
    isa: Isa,
    layout: Layout,
}

impl Grid {
    /// Lays out the walk's board for one instruction set.
    #[must_use]
    pub fn new(walk: &Walk, isa: Isa) -> Self {
        Self { isa, layout: Layout::new(walk, isa.lanes()) }
    }

    /// The cell that holds a square's value.
    #[must_use]
    pub fn index(&self, square: Square) -> usize {
        let shape = &self.layout.shape;
        shape.index(shape.fold.keep(square))
    }

    /// How many squares share a cell with `square`, itself included.
    #[must_use]
    pub fn images(&self, square: Square) -> f64 {
        let fold = self.layout.shape.fold;
        fold.images(fold.keep(square)).into()
    }

    /// Cells that are all 0.
    #[must_use]
    pub fn zeros(&self) -> Cells {
        Cells::zeros(self.layout.shape.length)
    }

    /// Cells that hold `value` of each kept square, and 0 in the halo.
    pub fn kept(&self, value: impl Fn(Square) -> f64) -> Cells {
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
        self.kept(|square| f64::from(walk.may_end_on(square) && included(square)))
    }

    /// Fills the halo, which a sweep reads.
    pub fn mirror(&self, cells: &mut [f64]) {
        for band in &self.layout.bands {
            band.halo.refresh(cells, 0);
        }
    }

    /// Sets each cell of `to` to the sum of the cells of `from` that are one move away.
    pub fn sweep(&self, from: &[f64], to: &mut [f64], hands: Hands) {
        self.write(to, hands, |band, to, base| self.sweep_band(band, from, Plain, to, base));
    }

    /// Sets `to` to `gain` times the sweep of `from`, plus `keep` times itself. Returns the sum of
    /// its squares over the whole board.
    pub fn blend(&self, from: &[f64], gain: f64, to: &mut [f64], keep: f64, hands: Hands) -> f64 {
        self.write(to, hands, |band, to, base| self.sweep_band(band, from, Blend { gain, keep }, to, base))
    }

    /// Makes `count` sweeps, and leaves the result in the first of `cells`.
    pub fn sweeps(&self, cells: &mut [Cells; 2], count: usize, hands: Hands) {
        let [even, odd] = cells;
        let (mut from, mut to) = (&mut **even, &mut **odd);
        let bands = &self.layout.bands;
        if hands == Hands::One {
            // Each sweep follows one band behind the last, so a band is fetched once for them all.
            for front in 0..bands.len() + count - 1 {
                for sweep in (front + 1).saturating_sub(bands.len())..count.min(front + 1) {
                    let (from, to) = if sweep % 2 == 0 { (&*from, &mut *to) } else { (&*to, &mut *from) };
                    let band = &bands[front - sweep];
                    self.sweep_band(band, from, Plain, to, 0);
                    band.halo.refresh(to, 0);
                }
            }
        } else {
            for _ in 0..count {
                self.sweep(from, to, hands);
                (from, to) = (to, from);
            }
        }
        if count % 2 == 1 {
            cells.swap(0, 1);
        }
    }

    #[inline]
    fn sweep_band(&self, band: &Band, from: &[f64], finish: impl Finish, to: &mut [f64], base: usize) -> f64 {
        self.isa.run(Sweep { layout: &self.layout, band, from, finish, to, base })
    }

    /// Has `work` write each band of `cells`, and keeps the halo true.
    #[inline]
    fn write(
        &self,
        cells: &mut [f64],
        hands: Hands,
        work: impl Fn(&Band, &mut [f64], usize) -> f64 + Sync,
    ) -> f64 {
        let seam = self.layout.bands.get(self.layout.middle);
        let sum = self.by_bands(cells, hands, |band, cells, base| {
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
    /// The two halves are summed apart even by one hand, so that two hands round alike.
    #[inline]
    fn by_bands(
        &self,
        cells: &mut [f64],
        hands: Hands,
        work: impl Fn(&Band, &mut [f64], usize) -> f64 + Sync,
    ) -> f64 {
        let half =
            |bands: &[Band], cells: &mut [f64], base| bands.iter().map(|band| work(band, cells, base)).sum();
        let (upper, lower) = self.layout.bands.split_at(self.layout.middle);
        let Some(cut) = lower.first().map(|band| band.rows[0].first) else {
            return half(upper, cells, 0);
        };
        let (top, bottom) = cells.split_at_mut(cut);
        let (top, bottom): (f64, f64) = hands.join(|| half(upper, top, 0), || half(lower, bottom, cut));
        top + bottom
    }
}
