//! The measurements of a grid, and from them its cost. They take no time to work out.

use super::cells::LINE;
use crate::{
    domain::{Leap, Square},
    solver::{
        Cost,
        calibration::board::{BEYOND_L2_SQUARES, BEYOND_L3_SQUARES, FRESH_PAGES_CELLS, grid as fitted},
        probability::space::{Fold, Walk},
    },
};

/// How a walk's board lies among the cells.
#[derive(Clone, Copy)]
pub struct Shape {
    pub(super) fold: Fold,
    /// Whether the knight's own kernel serves.
    pub(super) knight: bool,
    leaps: usize,
    blocked: usize,
    /// The depth of the halo: above and below, to the sides, and beside the diagonal.
    halo: (u32, u32, u32),
    /// The cells from one row to the next.
    pub(super) pitch: usize,
    /// The cell of the top left square.
    origin: usize,
    /// All the cells.
    pub(super) length: usize,
}

impl Shape {
    /// Measures the walk's grid.
    pub fn of(walk: &Walk) -> Self {
        let ((rows, columns), span) = (walk.longest_steps(), walk.longest_leap());
        // A fold must save more than its halo costs to copy.
        let mut fold = Fold::of(walk);
        fold.vertical &= walk.board.height() > 2 * rows;
        fold.horizontal &= walk.board.width() > 4 * columns;
        fold.diagonal &= fold.vertical == fold.horizontal && fold.rows() > 2 * span;
        let is_knight = |leap: &Leap| (leap.down * leap.right).abs() == 2;
        let knight = fold.rows() >= 4 && walk.leaps.len() == 8 && walk.leaps.iter().all(is_knight);
        let left = (columns as usize).div_ceil(LINE).max(1);
        // An odd number of lines in a row spreads the cells of a column over the whole cache.
        let pitch = ((left + ((fold.columns() + columns) as usize).div_ceil(LINE)) | 1) * LINE;
        let origin = rows as usize * pitch + left * LINE;
        let length = origin + (fold.rows() + rows + 1) as usize * pitch;
        Self {
            fold,
            knight,
            leaps: walk.leaps.len(),
            blocked: walk.blocked.len(),
            halo: (rows, columns, span),
            pitch,
            origin,
            length,
        }
    }

    /// The cell of a kept square, or of one in the halo.
    #[inline]
    pub(super) fn index(&self, square: Square) -> usize {
        self.origin + square.row as usize * self.pitch + square.column as usize
    }

    /// The rows that hold anything but zeros.
    pub(super) fn rows(&self) -> u32 {
        self.fold.rows() + if self.fold.vertical { self.halo.0 } else { 0 }
    }

    /// The cells of `row` that a sweep reads.
    pub(super) fn read_in(&self, row: u32) -> u32 {
        let widest = self.fold.columns() + self.halo.1;
        if self.fold.diagonal { widest.min(row + 1 + self.halo.2) } else { widest }
    }

    /// The rows in a band.
    ///
    /// A strip of the knight's kernel reads four more rows than it writes, which favours tall bands,
    /// but the processor fetches ahead along a few rows only. No band is so low that a sweep of it
    /// depends on more than the next one.
    pub(super) fn band(&self) -> u32 {
        let preferred = match self.fold.size() {
            ..BEYOND_L2_SQUARES => 32,
            BEYOND_L2_SQUARES..BEYOND_L3_SQUARES => 16,
            _ => 8,
        };
        preferred.max(self.halo.0 + self.halo.2)
    }

    /// The cells that a sweep writes, those that it copies or clears one by one, and those that it copies
    /// by the row.
    fn counts(&self) -> (f64, f64, f64) {
        let fold = self.fold;
        let beside = if fold.diagonal { self.halo.2 } else { self.halo.1 * u32::from(fold.horizontal) };
        (
            fold.size() as f64 + 4.0 * f64::from(fold.rows()),
            f64::from(self.rows()) * f64::from(beside + 1) + self.blocked as f64,
            f64::from(self.rows() - fold.rows()) * f64::from(fold.columns()),
        )
    }

    /// What a cell adds to a pass by waiting for memory, once the grid outgrows a cache.
    fn waiting_nanos(&self) -> f64 {
        match self.fold.size() {
            ..BEYOND_L2_SQUARES => 0.0,
            BEYOND_L2_SQUARES..BEYOND_L3_SQUARES => fitted::L3_CELL_NANOS,
            _ => fitted::MEMORY_CELL_NANOS,
        }
    }

    /// What it takes to lay out the grid and to fill `sets` sets of cells.
    pub fn setup_cost(&self, sets: u32) -> Cost {
        let (swept, copied, mirrored) = self.counts();
        let cells = f64::from(sets) * (self.length + LINE) as f64;
        let strips = if self.knight { 2.0 * swept } else { 0.0 };
        let lists = 48.0 * copied + 6.0 * mirrored + 256.0 * f64::from(self.rows()) + strips + 2048.0;
        // Large cells come fresh from the system, a page fault at a time.
        let touching = if self.length > FRESH_PAGES_CELLS {
            fitted::FRESH_CELL_NANOS
        } else {
            fitted::REUSED_CELL_NANOS
        };
        let layout = fitted::LAYOUT_NANOS + fitted::LAYOUT_HALO_NANOS * copied;
        Cost::new(layout + fitted::FILL_NANOS * swept + touching * cells, 8.0 * cells + lists)
    }

    /// The time of one sweep among many that share their trips through memory.
    pub fn batched_sweep_nanos(&self) -> f64 {
        let (swept, copied, mirrored) = self.counts();
        let adding = if self.knight {
            fitted::KNIGHT_CELL_NANOS
        } else {
            fitted::ANY_CELL_NANOS + fitted::LEAP_NANOS * self.leaps as f64
        };
        let halo = fitted::HALO_CELL_NANOS * copied + fitted::HALO_ROW_CELL_NANOS * mirrored;
        fitted::SWEEP_NANOS + swept * (adding + self.waiting_nanos() / 2.0) + halo
    }

    /// The time of one sweep alone.
    pub fn sweep_nanos(&self) -> f64 {
        self.batched_sweep_nanos() + self.counts().0 * self.waiting_nanos()
    }

    /// The time of one pass of arithmetic over a few sets of cells.
    pub fn pass_nanos(&self) -> f64 {
        let (swept, copied, mirrored) = self.counts();
        fitted::SWEEP_NANOS
            + (swept + copied + mirrored) * (fitted::PASS_CELL_NANOS + 2.0 * self.waiting_nanos())
    }
}
