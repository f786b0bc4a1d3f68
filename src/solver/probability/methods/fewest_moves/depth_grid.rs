//! A region of the board with one byte for each square, in which a search marks the depths.
//!
//! Walls surround the region, so a move is one addition and needs no test for the edge. A move changes
//! the depth by at most 1, so the depth modulo 3 is enough to tell which moves lead back to the origin.
//!
//! The search and the count of paths both take O(squares × (leaps + directions)), however long the slides.

use std::{cell::Cell, collections::HashMap};

use foldhash::fast::RandomState;

use super::region::{Region, longest_legs};
use crate::{
    domain::{Leap, Square, big::Natural},
    solver::{
        Halt, Job,
        graph::search::{Neighbours, breadth_first},
        probability::space::Walk,
    },
};

/// The marks other than a depth modulo 3.
const UNSEEN: u8 = 3;
const WALL: u8 = 4;

/// The cells at one depth that lie on shortest paths, with the number of paths that have come to each.
type PathCounts = HashMap<usize, Natural, RandomState>;

/// The grid. A cell is referred to by its index, and a move by what it adds to that.
pub struct DepthGrid {
    region: Region,
    /// The cell of the region's corner, and the cells from one row to the next.
    corner: usize,
    stride: usize,
    marks: Vec<Cell<u8>>,
    leaps: Vec<isize>,
    /// The first step of each slide.
    slides: Vec<isize>,
    /// For each leap, the slide that passes its square on an empty board, if there is one.
    slides_past: Vec<Option<isize>>,
}

impl Neighbours for DepthGrid {
    type Vertex = usize;

    /// A slide stops at a square that is no deeper than its first, whose own slide covers the rest of the line.
    #[inline]
    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        let is_deeper = move |&next: &usize| [UNSEEN, (self.mark(cell) + 1) % 3].contains(&self.mark(next));
        let slides = self.slides.iter().flat_map(move |&step| self.slide(cell, step).take_while(is_deeper));
        self.leaps.iter().map(move |&leap| cell.wrapping_add_signed(leap)).chain(slides)
    }
}

/// The moves of a piece that does not slide. With no slides to look for, its search takes a third less time.
struct Leaps<'a>(&'a [isize]);

impl Neighbours for Leaps<'_> {
    type Vertex = usize;

    #[inline]
    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.0.iter().map(move |&leap| cell.wrapping_add_signed(leap))
    }
}

impl DepthGrid {
    /// How many cells the grid of `region` has, walls included.
    pub fn cells(walk: &Walk, region: Region) -> f64 {
        let (rows, columns) = longest_legs(walk);
        f64::from(region.height + 2 * rows) * f64::from(region.width + columns) + f64::from(columns)
    }

    /// A grid in which no square has been seen.
    pub fn new(walk: &Walk, region: Region) -> Self {
        // One band of wall lies between each row and the next, and serves both.
        let (rows, columns) = longest_legs(walk);
        let (stride, width) = ((region.width + columns) as usize, region.width as usize);
        let corner = rows as usize * stride + columns as usize;
        let mut marks = vec![Cell::new(WALL); corner + (region.height + rows) as usize * stride];
        for row in marks[corner..].chunks_mut(stride).take(region.height as usize) {
            row[..width].fill(Cell::new(UNSEEN));
        }
        let offset = |leap: &Leap| leap.down as isize * stride.cast_signed() + leap.right as isize;
        let grid = Self {
            region,
            corner,
            stride,
            marks,
            leaps: walk.leaps.iter().map(offset).collect(),
            slides: walk.slides.iter().map(offset).collect(),
            slides_past: walk.leaps.iter().map(|&leap| walk.slide_along(leap).as_ref().map(offset)).collect(),
        };
        for square in walk.blocked.iter().filter(|&square| region.contains(square)) {
            grid.marks[grid.cell(square)].set(WALL);
        }
        grid
    }

    /// Searches from `origin`, until it `is_done` at a cell, and returns that cell's depth. The test is given
    /// each cell with its depth, at a time when the cell's neighbours have all been marked.
    pub fn search(
        &self,
        origin: Square,
        job: &Job,
        is_done: impl FnMut(usize, u32) -> bool,
    ) -> Result<Option<u32>, Halt> {
        if self.slides.is_empty() {
            self.search_by(&Leaps(&self.leaps), origin, job, is_done)
        } else {
            self.search_by(self, origin, job, is_done)
        }
    }

    fn search_by(
        &self,
        moves: &impl Neighbours<Vertex = usize>,
        origin: Square,
        job: &Job,
        mut is_done: impl FnMut(usize, u32) -> bool,
    ) -> Result<Option<u32>, Halt> {
        let marks = &self.marks[..];
        let mark = move |cell: usize, depth| {
            let is_new = marks[cell].get() == UNSEEN;
            if is_new {
                marks[cell].set((depth % 3) as u8);
            }
            is_new
        };
        for (cell, depth) in breadth_first(moves, [self.cell(origin)], mark) {
            job.checkpoint()?;
            if is_done(cell, depth) {
                return Ok(Some(depth));
            }
        }
        Ok(None)
    }

    /// The fewest moves within the region from `origin` to another square, where the search stops.
    pub fn search_until(&self, origin: Square, end: Square, job: &Job) -> Result<Option<u32>, Halt> {
        let end = &self.marks[self.cell(end)];
        Ok(self.search(origin, job, |_, _| end.get() != UNSEEN)?.map(|depth| depth + 1))
    }

    pub fn has_reached(&self, square: Square) -> bool {
        self.mark(self.cell(square)) < UNSEEN
    }

    /// The shortest path from a square that was reached back to the origin, which takes at each move
    /// the square that has the least `rank`.
    pub fn least_path(&self, from: Square, rank: impl Fn(Square) -> Square) -> Vec<Square> {
        let next = |&cell: &usize| {
            let leaps = self.leaps.iter().map(|&leap| cell.wrapping_add_signed(leap));
            let moves = leaps.chain(self.slides.iter().flat_map(|&step| self.slide(cell, step)));
            moves.filter(|&next| self.leads_back(cell, next)).min_by_key(|&next| rank(self.square(next)))
        };
        std::iter::successors(Some(self.cell(from)), next).map(|cell| self.square(cell)).collect()
    }

    /// How many shortest paths lead back to the origin from a square at the depth `moves`.
    pub fn count_paths(&self, from: Square, moves: u32, job: &Job) -> Result<Natural, Halt> {
        let mut layer = PathCounts::from_iter([(self.cell(from), Natural::from(1_u8))]);
        for _ in 0..moves {
            let mut nearer = PathCounts::default();
            for (&cell, paths) in &layer {
                job.checkpoint()?;
                self.leaps_back(cell).for_each(|next| *nearer.entry(next).or_default() += paths);
                // All the layer's squares on a line slide to the same ones, so the first acts for them all.
                let is_in_layer = |other| self.mark(other) == self.mark(cell) && layer.contains_key(&other);
                for &step in &self.slides {
                    if step > 0 && !self.slide(cell, -step).any(is_in_layer) {
                        let others = self.slide(cell, step).filter(|&other| is_in_layer(other));
                        let paths = others.fold(paths.clone(), |sum, other| sum + &layer[&other]);
                        let line = self.slide(cell, -step).chain(self.slide(cell, step));
                        for next in line.filter(|&next| self.leads_back(cell, next)) {
                            *nearer.entry(next).or_default() += &paths;
                        }
                    }
                }
            }
            layer = nearer;
        }
        Ok(layer.into_values().sum())
    }

    /// The cells nearer the origin that a leap reaches from `cell`, and no slide does.
    fn leaps_back(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.leaps.iter().zip(&self.slides_past).filter_map(move |(&leap, slide)| {
            let next = cell.wrapping_add_signed(leap);
            let slides_too = || slide.is_some_and(|step| self.slide(cell, step).any(|other| other == next));
            (self.leads_back(cell, next) && !slides_too()).then_some(next)
        })
    }

    /// Whether the move from `cell` to `next` brings the piece nearer to the origin.
    fn leads_back(&self, cell: usize, next: usize) -> bool {
        self.mark(next) == (self.mark(cell) + 2) % 3
    }

    /// The cells after `cell`, by repeats of `step`, up to a wall.
    #[inline]
    fn slide(&self, cell: usize, step: isize) -> impl Iterator<Item = usize> {
        let cells = (1..).map(move |steps| cell.wrapping_add_signed(steps * step));
        cells.take_while(|&next| self.mark(next) != WALL)
    }

    #[inline]
    fn mark(&self, cell: usize) -> u8 {
        self.marks[cell].get()
    }

    fn cell(&self, square: Square) -> usize {
        let Square { row, column } = self.region.corner;
        self.corner + (square.row - row) as usize * self.stride + (square.column - column) as usize
    }

    #[expect(clippy::cast_possible_truncation, reason = "the region's sides fit")]
    pub fn square(&self, cell: usize) -> Square {
        let (Square { row, column }, index) = (self.region.corner, cell - self.corner);
        Square { row: row + (index / self.stride) as u32, column: column + (index % self.stride) as u32 }
    }
}
