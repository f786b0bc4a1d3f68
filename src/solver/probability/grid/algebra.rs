//! Arithmetic on whole grids. It treats the halo as it does the squares, so the halo stays true.

#![expect(clippy::inline_always, reason = "only inlined code is compiled for the chosen instruction set")]

use pulp::{Simd, WithSimd};

use super::{Cells, Grid, Hands, cells::LINE, layout::Band};

impl Grid {
    /// How many squares each cell stands for: the weights that make a sum over the cells a sum
    /// over the whole board.
    #[must_use]
    pub fn weights(&self) -> Cells {
        self.kept(|square| self.images(square))
    }

    /// Passes once over `cells`, and returns a sum.
    ///
    /// `each` gets a cell's value and the values of `others` there. It returns the cell's new value
    /// and its term of the sum, and must return zeros for zeros.
    #[inline]
    pub fn update<const N: usize>(
        &self,
        cells: &mut [f64],
        others: [&[f64]; N],
        hands: Hands,
        each: impl Fn(f64, [f64; N]) -> (f64, f64) + Copy + Sync,
    ) -> f64 {
        self.by_bands(cells, hands, |band, cells, base| {
            self.isa.run(Pass { band, cells, base, others, each })
        })
    }
}

struct Pass<'a, F, const N: usize> {
    band: &'a Band,
    /// The cells from `base` on.
    cells: &'a mut [f64],
    base: usize,
    others: [&'a [f64]; N],
    each: F,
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
