//! The endless strip that is as high as the board, on which each column mode φ has a system of its own.
//!
//! The strip's top eigenvalue bounds the board's, so every shift is measured from it. With Cₐ as in
//! `axis`, the system for φ is (top + shift) − Σ cos(bφ)·Cₐ over the leaps (a, b). That is a diagonal D
//! less U·H·Uᵀ, and by Woodbury's identity its inverse is D⁻¹ + D⁻¹·U·W·Uᵀ·D⁻¹ for a small matrix W.

use faer::{Col, ColRef, Mat, MatRef, Scale, linalg::solvers::Solve};

use super::{
    super::vector::{add_scaled, dot, normalize},
    axis::{Axis, Cosine, Symmetry},
    reduced::ReducedWalk,
    resolution::Resolution,
};

/// Inverse iteration at least halves its error each time, on a strip that is high enough for modes.
const INVERSE_ITERATIONS: usize = 56;

/// The sum of Cₐ over the leaps (a, b) that go the same number of columns b.
#[derive(Clone)]
pub struct LeapGroup {
    /// The columns b.
    pub right: u32,
    /// The diagonal part.
    diagonal: Col<f64>,
    /// The part on the edge.
    edge: Mat<f64>,
}

/// What the leaps do across the strip, in one basis for the rows.
#[derive(Clone)]
pub struct CrossSection {
    pub rows: Axis,
    pub groups: Vec<LeapGroup>,
    /// The number of leaps less the diagonal part of their sum, at φ = 0 and at φ = π.
    gaps: [Col<f64>; 2],
}

impl CrossSection {
    pub fn new(walk: &ReducedWalk, symmetry: Symmetry, resolution: &Resolution) -> Self {
        let rows = if resolution.keeps_rows {
            Axis::cells(walk.sides[0])
        } else {
            Axis::sines(walk.sides[0], symmetry, walk.variance(0), resolution)
        };
        let (size, depth) = rows.edges.shape();
        let (mut groups, mut at_zero, mut at_pi) = (Vec::new(), Col::zeros(size), Col::zeros(size));
        let mut leaps = walk.leaps.clone();
        leaps.sort_unstable_by_key(|&[down, right]| (right, down));
        for same_columns in leaps.chunk_by(|a, b| a[1] == b[1]) {
            let right = same_columns[0][1];
            let mut group = LeapGroup { right, diagonal: Col::zeros(size), edge: Mat::zeros(depth, depth) };
            for images in same_columns.chunk_by(PartialEq::eq) {
                let (down, count) = (images[0][0], images.len() as f64);
                group.edge += Scale(count) * rows.edge_block(down);
                for row in 0..size {
                    let cosine = rows.cosine(down, row);
                    group.diagonal[row] += count * cosine.value();
                    at_zero[row] += count * cosine.gap(1.0);
                    at_pi[row] += count * cosine.gap(if right % 2 == 1 { -1.0 } else { 1.0 });
                }
            }
            groups.push(group);
        }
        Self { rows, groups, gaps: [at_zero, at_pi] }
    }

    /// A group's matrix times `functions`, which are columns.
    pub fn apply(&self, group: &LeapGroup, functions: MatRef<f64>) -> Mat<f64> {
        let edges = &self.rows.edges;
        let mut images = edges * (&group.edge * (edges.transpose() * functions));
        for (image, function) in images.col_iter_mut().zip(functions.col_iter()) {
            faer::zip!(image, function, &group.diagonal).for_each(|faer::unzip!(sum, x, d)| *sum += d * x);
        }
        images
    }

    /// The matrix H, given cos(bφ) for each group.
    fn edge(&self, cosines: impl Iterator<Item = f64>) -> Mat<f64> {
        let depth = self.rows.edges.ncols();
        let terms = self.groups.iter().zip(cosines);
        terms.fold(Mat::zeros(depth, depth), |sum, (group, cosine)| sum + Scale(cosine) * &group.edge)
    }
}

/// The top of the strip's spectrum.
pub struct StripTop {
    /// The eigenvalue of the matrix that counts moves.
    pub value: f64,
    /// The number of leaps less the eigenvalue. It keeps its digits where it is 10^−17.
    pub gap: f64,
    /// The variance of a move along the strip, among the walks that stay on it.
    pub variance: f64,
    vector: Col<f64>,
}

impl StripTop {
    /// Finds it from the cross-section of even symmetry.
    pub fn of(section: &CrossSection, leaps: usize) -> Option<Self> {
        let (edges, gaps) = (&section.rows.edges, &section.gaps[0]);
        let edge = section.edge(std::iter::repeat(1.0));
        let mut vector = Col::from_fn(gaps.nrows(), |row| f64::from(row == 0));
        if section.rows.is_cells() {
            vector = edge.self_adjoint_eigen(faer::Side::Lower).ok()?.U().col(edge.ncols() - 1).to_owned();
        } else if edge.ncols() > 0 {
            let (inverse, mut scratch) =
                (gaps.iter().map(|gap| gap.recip()).collect(), vec![0.0; edge.ncols()]);
            let block = Block::new(edges, inverse, &edge, None);
            let vector = vector.try_as_col_major_mut()?.as_slice_mut();
            for _ in 0..INVERSE_ITERATIONS {
                block.solve(edges, vector, &mut scratch);
                normalize(vector);
            }
        }
        // The row of the largest component gives the eigenvalue with the least rounding.
        let row = (0..vector.nrows()).max_by(|&a, &b| vector[a].abs().total_cmp(&vector[b].abs()))?;
        let gap = gaps[row] - edges.row(row) * (&edge * (edges.transpose() * &vector)) / vector[row];
        let value = leaps as f64 - gap;
        let spread = |group: &LeapGroup| {
            f64::from(group.right.pow(2))
                * (vector.transpose() * section.apply(group, vector.as_mat()).col(0))
        };
        Some(Self { value, gap, variance: section.groups.iter().map(spread).sum::<f64>() / value, vector })
    }
}

/// The solved system of one column mode.
pub struct Block {
    /// The diagonal of D⁻¹.
    pub inverse: Vec<f64>,
    /// The matrix W.
    pub correction: Mat<f64>,
}

/// A vector ψ, and its image under a block's system, which is known to more digits than the system.
struct KnownImage<'a> {
    vector: &'a Col<f64>,
    image: Col<f64>,
}

impl Block {
    /// Solves (I − H·Uᵀ·D⁻¹·U)·W = H.
    ///
    /// On a long strip that matrix is singular to within 10^−17, so rounding would decide W. But
    /// ψᵀ·U times it equals the image of ψ times D⁻¹·U, and this equation replaces one of the others.
    fn new(edges: &Mat<f64>, inverse: Vec<f64>, edge: &Mat<f64>, known: Option<KnownImage>) -> Self {
        let depth = edge.ncols();
        if depth == 0 {
            return Self { inverse, correction: Mat::new() };
        }
        let scaled = ColRef::from_slice(&inverse).as_diagonal() * edges;
        let mut system = Mat::<f64>::identity(depth, depth) - edge * (edges.transpose() * &scaled);
        let mut correction = edge.clone();
        if let Some(KnownImage { vector, image }) = known {
            let on_edge = vector.transpose() * edges;
            let row = (0..depth).max_by(|&a, &b| on_edge[a].abs().total_cmp(&on_edge[b].abs())).unwrap_or(0);
            system.row_mut(row).copy_from(image.transpose() * &scaled);
            correction.row_mut(row).copy_from(on_edge * edge);
        }
        system.partial_piv_lu().solve_in_place(&mut correction);
        Self { inverse, correction }
    }

    /// The block of each column mode, at `shift` above the `top` of the strip.
    ///
    /// `holds_top` says whether the rows' basis holds the top eigenvector, and whether it holds the
    /// mirror image of it that a colourbound piece has at φ = π.
    pub fn all(
        section: &CrossSection,
        columns: &Axis,
        top: &StripTop,
        holds_top: [bool; 2],
        shift: f64,
    ) -> impl Iterator<Item = Self> {
        let eigenvectors = [false, true].map(|is_far| {
            holds_top[usize::from(is_far)].then(|| {
                let mut vector: Vec<f64> = top.vector.iter().copied().collect();
                if is_far {
                    section.rows.alternate(&mut vector);
                }
                let vector = ColRef::from_slice(&vector).to_owned();
                let images: Vec<_> =
                    section.groups.iter().map(|group| section.apply(group, vector.as_mat())).collect();
                (vector, images)
            })
        });
        (0..columns.size()).map(move |column| {
            let end = usize::from(columns.is_far(column));
            let cosines: Vec<Cosine> =
                section.groups.iter().map(|group| columns.cosine(group.right, column)).collect();
            // Each term is added to a difference that is exact for the top mode, so none is lost.
            let mut diagonal: Vec<f64> =
                section.gaps[end].iter().map(|gap| (gap - top.gap) + shift).collect();
            for (group, cosine) in section.groups.iter().zip(&cosines) {
                for (sum, entry) in diagonal.iter_mut().zip(group.diagonal.iter()) {
                    *sum += cosine.sign * cosine.versine * entry;
                }
            }
            let inverse = diagonal.into_iter().map(f64::recip).collect();
            let known = eigenvectors[end].as_ref().map(|(vector, images)| {
                let terms = images.iter().zip(&cosines);
                let image = terms.fold(Scale(shift) * vector, |sum, (image, cosine)| {
                    sum + Scale(cosine.sign * cosine.versine) * image.col(0)
                });
                KnownImage { vector, image }
            });
            Self::new(&section.rows.edges, inverse, &section.edge(cosines.iter().map(|c| c.value())), known)
        })
    }

    /// Replaces `function` by the solution that has it as its right side. `scratch` holds a
    /// number for each cell of the edge.
    #[expect(clippy::inline_always, reason = "only what is inlined gets the vector instructions")]
    #[inline(always)]
    pub fn solve(&self, edges: &Mat<f64>, function: &mut [f64], scratch: &mut [f64]) {
        for (x, inverse) in function.iter_mut().zip(&self.inverse) {
            *x *= inverse;
        }
        let sources = &mut scratch[..edges.ncols()];
        sources.fill(0.0);
        for cell in 0..edges.ncols() {
            add_scaled(sources, dot(edges.col_as_slice(cell), function), self.correction.col_as_slice(cell));
        }
        for (cell, source) in sources.iter().enumerate() {
            for ((x, inverse), edge) in function.iter_mut().zip(&self.inverse).zip(edges.col_as_slice(cell)) {
                *x += source * edge * inverse;
            }
        }
    }
}
