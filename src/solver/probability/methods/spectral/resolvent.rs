//! The resolvent (top + shift − A)⁻¹ of the board, for the functions of one symmetry along each side.
//!
//! A function is a matrix of coefficients, stored by columns, with one column for each column mode.
//! The board is the endless strip plus a correction on its two ends, so by Woodbury's identity a
//! solve is two solves on the strip with one dense system between them.
//! Cost: O(m³) to factor for m modes a side, and O(m²) for each solve.

use faer::{
    Accum, ColRef, Mat, MatRef, Par, Scale,
    linalg::{
        matmul::matmul,
        solvers::{PartialPivLu, Solve},
    },
};

use super::{
    super::vector::add_scaled,
    axis::{Axis, Symmetry},
    reduced::ReducedWalk,
    resolution::Resolution,
    strip::{Block, CrossSection, StripTop},
};
use crate::solver::{Halt, Job, simd::Isa};

/// The bases in which one walk is solved.
pub struct Discretization<'a> {
    pub walk: &'a ReducedWalk,
    pub top: StripTop,
    resolution: Resolution,
    even_section: CrossSection,
}

impl<'a> Discretization<'a> {
    pub fn new(walk: &'a ReducedWalk, resolution: Resolution) -> Option<Self> {
        let even_section = CrossSection::new(walk, Symmetry::Even, &resolution);
        Some(Self { walk, top: StripTop::of(&even_section, walk.leaps.len())?, resolution, even_section })
    }

    /// The natural logarithm of the strip's top eigenvalue, as a probability.
    pub fn log_top(&self) -> f64 {
        let leaps = self.walk.leaps.len() as f64;
        (leaps / f64::from(self.walk.choices)).ln() + (-self.top.gap / leaps).ln_1p()
    }

    /// Factors the resolvent at `shift` above the strip's top, for one `sector` of symmetries.
    pub fn resolvent(&self, sector: [Symmetry; 2], shift: f64, job: &Job) -> Result<Resolvent, Halt> {
        let (walk, keeps_rows) = (self.walk, self.resolution.keeps_rows);
        let section = match sector[0] {
            Symmetry::Even => self.even_section.clone(),
            Symmetry::Odd => CrossSection::new(walk, Symmetry::Odd, &self.resolution),
        };
        let variance = self.top.variance.min(walk.variance(1));
        let columns = Axis::sines(walk.sides[1], sector[1], variance, &self.resolution);

        let [height, width] = walk.sides.map(|side| side.length);
        let has_two_peaks = self.resolution.has_two_peaks;
        let holds = |symmetry| keeps_rows || sector[0] == symmetry;
        let holds_top = [holds(Symmetry::Even), has_two_peaks && holds(Symmetry::Even.alternated(height))];
        let blocks = Block::all(&section, &columns, &self.top, holds_top, shift);
        let blocks = blocks.map(|block| job.checkpoint().map(|()| block)).collect::<Result<_, _>>()?;
        // Where a side is even, its mirror swaps the colours, and the sector holds one component.
        let holds_both_colours = has_two_peaks && width % 2 == 1 && (keeps_rows || height % 2 == 1);
        let colour = holds_both_colours.then(|| walk.start_sign([true, true]));
        let mut resolvent = Resolvent { section, columns, blocks, ends: None, colour, shift, isa: job.isa() };
        resolvent.ends = resolvent.factor_ends(job)?;
        Ok(resolvent)
    }
}

/// A factored resolvent.
pub struct Resolvent {
    section: CrossSection,
    columns: Axis,
    blocks: Vec<Block>,
    /// The dense system for the sources on the ends, unless no leap crosses more than one column.
    ends: Option<PartialPivLu<f64>>,
    /// The start's sign on a chessboard, if the other colour is a component that must be kept out.
    colour: Option<f64>,
    pub shift: f64,
    pub isa: Isa,
}

impl Resolvent {
    /// The basis along each side.
    pub fn axes(&self) -> [&Axis; 2] {
        [&self.section.rows, &self.columns]
    }

    /// Factors I − C·G, where G takes sources on the ends to the values that they cause there on the
    /// strip, and C is [`Self::end_sources`].
    fn factor_ends(&self, job: &Job) -> Result<Option<PartialPivLu<f64>>, Halt> {
        let (sides, ends) = (&self.section.rows.edges, &self.columns.edges);
        let ((rows, side_depth), depth) = (sides.shape(), ends.ncols());
        if depth == 0 {
            return Ok(None);
        }
        // The strip's inverse is D⁻¹ + Z·W·Zᵀ with Z = D⁻¹·U. Here every mode's Z stands side by side.
        let mut scaled = Mat::<f64>::zeros(rows, side_depth * self.blocks.len());
        for (mode, block) in self.blocks.iter().enumerate() {
            let own = ColRef::from_slice(&block.inverse).as_diagonal() * sides;
            scaled.subcols_mut(mode * side_depth, side_depth).copy_from(own);
        }
        let (mut green, mut weighted) = (Mat::<f64>::zeros(rows * depth, rows * depth), scaled.clone());
        for (x, y) in (0..depth).flat_map(|x| (0..=x).map(move |y| (x, y))) {
            job.checkpoint()?;
            let mut diagonal = vec![0.0; rows];
            for (mode, block) in self.blocks.iter().enumerate() {
                let (weight, first) = (ends[(mode, x)] * ends[(mode, y)], mode * side_depth);
                add_scaled(&mut diagonal, weight, &block.inverse);
                let (product, own) =
                    (weighted.subcols_mut(first, side_depth), scaled.subcols(first, side_depth));
                matmul(product, Accum::Replace, own, &block.correction, weight, Par::Seq);
            }
            let mut part = &weighted * scaled.transpose();
            diagonal.iter().enumerate().for_each(|(row, entry)| part[(row, row)] += entry);
            green.submatrix_mut(x * rows, y * rows, rows, rows).copy_from(&part);
            green.submatrix_mut(y * rows, x * rows, rows, rows).copy_from(&part);
        }
        drop((scaled, weighted));
        let mut system = self.end_sources(green.as_ref());
        drop(green);
        system *= Scale(-1.0);
        (0..rows * depth).for_each(|row| system[(row, row)] += 1.0);
        job.checkpoint()?;
        Ok(Some(system.partial_piv_lu()))
    }

    /// What the board adds to the strip's moves, given `values` on its ends. Each column of those
    /// holds the coefficients of the end's first column of squares, then of its second, and so on.
    fn end_sources(&self, values: MatRef<f64>) -> Mat<f64> {
        let rows = self.section.rows.size();
        let mut sources = Mat::zeros(values.nrows(), values.ncols());
        for group in &self.section.groups {
            // The Hankel matrix of a leap of b columns pairs the columns whose numbers add up to b.
            for (to, from) in (1..group.right as usize).map(|to| (to, group.right as usize - to)) {
                let mut part = sources.subrows_mut((to - 1) * rows, rows);
                part += self.section.apply(group, values.subrows((from - 1) * rows, rows));
            }
        }
        sources
    }

    /// Replaces `function` by the resolvent times it.
    pub fn solve(&self, function: &mut [f64]) {
        let (sides, ends) = (&self.section.rows.edges, &self.columns.edges);
        let rows = sides.nrows();
        let (mut on_ends, mut scratch) = (vec![0.0; rows * ends.ncols()], vec![0.0; sides.ncols()]);
        self.isa.run(
            #[inline(always)]
            || {
                for (mode, (column, block)) in function.chunks_exact_mut(rows).zip(&self.blocks).enumerate() {
                    block.solve(sides, column, &mut scratch);
                    for (cell, values) in on_ends.chunks_exact_mut(rows).enumerate() {
                        add_scaled(values, ends[(mode, cell)], column);
                    }
                }
            },
        );
        if let Some(system) = &self.ends {
            let mut sources = self.end_sources(ColRef::from_slice(&on_ends).as_mat());
            system.solve_in_place(&mut sources);
            let mut response = vec![0.0; rows];
            self.isa.run(
                #[inline(always)]
                || {
                    for (mode, (column, block)) in
                        function.chunks_exact_mut(rows).zip(&self.blocks).enumerate()
                    {
                        response.fill(0.0);
                        for (cell, sources) in sources.col_as_slice(0).chunks_exact(rows).enumerate() {
                            add_scaled(&mut response, ends[(mode, cell)], sources);
                        }
                        block.solve(sides, &mut response, &mut scratch);
                        add_scaled(column, 1.0, &response);
                    }
                },
            );
        }
        if let Some(colour) = self.colour {
            self.keep_colour(colour, function);
        }
    }

    /// Clears the other colour. Rounding leaks a little into it, and it may decay more slowly.
    fn keep_colour(&self, colour: f64, function: &mut [f64]) {
        let (rows, modes) = (&self.section.rows, self.blocks.len());
        let span = |mode: usize| mode * rows.size()..(mode + 1) * rows.size();
        let mut kept = vec![0.0; rows.size()];
        for (near, far) in (0..modes.div_ceil(2)).map(|near| (span(near), span(modes - 1 - near))) {
            kept.copy_from_slice(&function[far.clone()]);
            rows.alternate(&mut kept);
            for (kept, x) in kept.iter_mut().zip(&mut function[near]) {
                *x = f64::midpoint(*x, colour * *kept);
                *kept = colour * *x;
            }
            rows.alternate(&mut kept);
            function[far].copy_from_slice(&kept);
        }
    }
}
