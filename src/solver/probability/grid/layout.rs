//! The lists that drive a sweep: which cells to write, and which to copy into the halo.

use std::ops::Range;

use super::{cells::LINE, shape::Shape};
use crate::{
    domain::Square,
    solver::{calibration::board::TWO_THREADS_SQUARES, probability::space::Walk},
};

/// The writes that bring some of the halo up to date.
#[derive(Default)]
pub struct Halo {
    /// Blocked squares, and cells past an edge, which a sweep overwrites because it writes whole vectors.
    off_board: Vec<usize>,
    /// Cells on the board that a sweep overwrites too, and that no kept square reads.
    unread: Vec<usize>,
    /// Copies of whole cache lines, as (from, to), counted in lines.
    lines: Vec<(usize, usize)>,
    /// Copies of single cells, as (from, to).
    cells: Vec<(usize, usize)>,
}

#[expect(clippy::inline_always, reason = "only inlined code is compiled for the chosen instruction set")]
impl Halo {
    /// Makes the writes in `cells`, which begin at the cell `base`, the first of a line.
    #[inline(always)]
    pub fn refresh(&self, cells: &mut [f64], base: usize) {
        self.refresh_for_sweep(cells, base);
        for &to in &self.unread {
            cells[to - base] = 0.0;
        }
    }

    /// Makes only the writes that the next sweep reads. That is enough while no value is negative: an
    /// unread cell then holds some of its square's walks, so it cannot outgrow the kept cells.
    #[inline(always)]
    pub fn refresh_for_sweep(&self, cells: &mut [f64], base: usize) {
        let lines = cells.as_chunks_mut::<LINE>().0;
        for &(from, to) in &self.lines {
            lines[to - base / LINE] = lines[from - base / LINE];
        }
        for &to in &self.off_board {
            cells[to - base] = 0.0;
        }
        for &(from, to) in &self.cells {
            cells[to - base] = cells[from - base];
        }
    }
}

/// Cells that the kernel writes in one go: a strip one vector wide for a knight, or else a row.
#[derive(Clone, Copy)]
pub struct Run {
    pub first: usize,
    pub vectors: usize,
}

/// One row of cells.
pub struct Row {
    pub first: usize,
    /// The cache lines that may hold anything but 0.
    pub lines: usize,
    /// How many kept squares it begins with.
    pub kept: usize,
    /// How many squares each of those stands for, and how many the last does: it may lie on a fold.
    pub images: (f64, f64),
}

/// Some neighbouring rows. The last band also has those of the halo below the board.
#[derive(Default)]
pub struct Band {
    pub runs: Vec<Run>,
    pub rows: Vec<Row>,
    /// The copies that become possible once this band and those above it are written.
    pub halo: Halo,
}

/// Everything about a grid that a sweep needs.
pub struct Layout {
    pub shape: Shape,
    /// For each leap, the cells from a square to where it lands.
    pub offsets: Vec<isize>,
    pub bands: Vec<Band>,
    /// How many bands hold the upper half of the work: all of them, if it is not worth sharing.
    pub middle: usize,
}

impl Layout {
    pub fn new(walk: &Walk, lanes: usize) -> Self {
        let shape = Shape::of(walk);
        let (pitch, rows, height) = (shape.pitch.cast_signed(), shape.fold.rows(), shape.band());
        let offsets =
            walk.leaps.iter().map(|leap| leap.down as isize * pitch + leap.right as isize).collect();
        let count = (rows / height).max(1);
        let rows_of = |band| band * height..if band + 1 == count { rows } else { (band + 1) * height };
        let bands = (0..count).map(|band| Band::covering(&shape, rows_of(band), lanes)).collect();
        // A triangle has half of its area above 1/√2 of its height.
        let middle =
            (if shape.fold.diagonal { rows - rows * 29 / 99 } else { rows / 2 } + height / 2) / height;
        let split = shape.fold.size() >= TWO_THREADS_SQUARES && middle > 0 && middle + 2 <= count;
        let mut layout = Self { shape, offsets, bands, middle: if split { middle } else { count } as usize };
        for row in 0..shape.rows() {
            layout.add_row(walk, row, lanes);
        }
        for square in walk.blocked.iter() {
            layout.bands[(square.row / height).min(count - 1) as usize]
                .halo
                .off_board
                .push(shape.index(square));
        }
        layout
    }

    pub fn is_split(&self) -> bool {
        self.middle < self.bands.len()
    }

    /// Lists `row`, with the cells past its kept squares that a sweep reads or overwrites.
    fn add_row(&mut self, walk: &Walk, row: u32, lanes: usize) {
        let (shape, fold, width) = (self.shape, self.shape.fold, walk.board.width());
        let (height, last) = (shape.band(), self.bands.len() - 1);
        let band_of = |row: u32| if last == 0 { 0 } else { last.min((row / height) as usize) };
        let (first, image) =
            (shape.index(Square { row, column: 0 }), fold.representative(Square { row, column: 0 }));
        let settled = fold.columns_in(image.row);
        let mirrored = settled.max(shape.read_in(row).min(width));
        for column in settled..mirrored {
            let source = fold.representative(Square { row, column });
            self.bands[band_of(row.max(source.row))]
                .halo
                .cells
                .push((shape.index(source), first + column as usize));
        }
        let band = &mut self.bands[band_of(row)];
        let (kept, written) = if row < fold.rows() {
            (settled as usize, (settled as usize).next_multiple_of(lanes))
        } else {
            let (from, count) = (shape.index(image) / LINE, (settled as usize).div_ceil(LINE));
            band.halo.lines.extend((from..from + count).zip(first / LINE..));
            (0, count * LINE)
        };
        band.halo.unread.extend(first + mirrored as usize..first + written.min(width as usize));
        if written > width as usize {
            band.halo.off_board.extend(first + width as usize..first + written);
        }
        let images = |column| f64::from(fold.orbit_size(Square { row, column }));
        let images = (images(0), images(settled - 1));
        band.rows.push(Row { first, lines: (mirrored as usize).max(written).div_ceil(LINE), kept, images });
    }
}

impl Band {
    fn covering(shape: &Shape, rows: Range<u32>, lanes: usize) -> Self {
        let fold = shape.fold;
        let run = |row, column, vectors: u32| Run {
            first: shape.index(Square { row, column }),
            vectors: vectors as usize,
        };
        let runs = if shape.knight {
            let top = |column: u32| if fold.diagonal { rows.start.max(column) } else { rows.start };
            let columns = (0..fold.columns_in(rows.end - 1)).step_by(lanes);
            columns.map(|column| run(top(column), column, rows.end - top(column))).collect()
        } else {
            let lanes = u32::try_from(lanes).unwrap_or(1);
            rows.clone().map(|row| run(row, 0, fold.columns_in(row).div_ceil(lanes))).collect()
        };
        let room = 4 * (rows.len() + 2);
        let halo =
            Halo { cells: Vec::with_capacity(room), unread: Vec::with_capacity(room), ..Halo::default() };
        Self { runs, rows: Vec::with_capacity(rows.len() + 2), halo }
    }
}
