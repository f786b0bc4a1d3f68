//! Solves with the Laplacian of the mirrored board, for sources on a few rows and columns.
//!
//! On the mirrored board, a leap over an edge lands on the mirror image of the square beyond it. Every square
//! then has every leap, and products of two cosines are the eigenvectors. The source and the solution are
//! needed on a few lines only, so the cosine transform is a few thin products of matrices.
//!
//! Cost: O(lines × n²) for each solve, as for one sweep.

use std::f64::consts::FRAC_PI_2;

use faer::{Accum, ColRef, Mat, MatMut, MatRef, Par, linalg::matmul::matmul};

use crate::{
    domain::{Board, Leap, Square},
    solver::{
        Cost, Halt, Job,
        calibration::legal::border::{COSINE_NANOS, MODE_NANOS, PRODUCT_NANOS},
        probability::space::Walk,
    },
};

/// The modes across the rows that are held at once, few enough to stay in the cache.
const PANEL: usize = 16;
/// The rows of a product that are found between two checkpoints.
const BLOCK: usize = 512;

/// The rows or the columns of the board.
struct MirroredSide {
    /// The positions of the lines that cross it: the chosen rows, or the chosen columns.
    lines: Vec<u32>,
    /// The normalised cosines: a row for each mode, and a column for each position.
    cosines: Mat<f64>,
    /// The columns of those for `lines`.
    on_lines: Mat<f64>,
    /// For each mode of angle θ, and each step s of a leap: sin²(sθ/2) and cos²(sθ/2).
    factors: Mat<f64>,
}

impl MirroredSide {
    /// The two factors of a leap come in reverse order if they are `swapped`.
    fn new(length: u32, lines: Vec<u32>, steps: &[u32], swapped: bool, job: &Job) -> Result<Self, Halt> {
        let length = length as usize;
        // Every angle is a multiple of a right angle over the length. Reducing it in whole numbers keeps a
        // small sine accurate, and a zero exact.
        let sine = |multiple: usize| {
            let within = multiple % (2 * length);
            let magnitude = (FRAC_PI_2 * within.min(2 * length - within) as f64 / length as f64).sin();
            if multiple < 2 * length { magnitude } else { -magnitude }
        };
        let sines: Vec<f64> = (0..4 * length).map(sine).collect();
        let sine = |multiple: usize| sines[multiple % sines.len()];
        let norm = |mode: usize| (if mode == 0 { 1.0 } else { 2.0 } / length as f64).sqrt();
        // The matrix grows a column at a time, since clearing all of it would take too long between checkpoints.
        let mut cosines = Mat::with_capacity(length, length);
        for at in 0..length {
            job.checkpoint()?;
            cosines.resize_with(length, at + 1, |mode, _| norm(mode) * sine(mode * (2 * at + 1) + length));
        }
        let on_lines = Mat::from_fn(length, lines.len(), |mode, line| cosines[(mode, lines[line] as usize)]);
        let factors = Mat::from_fn(length, 2 * steps.len(), |mode, factor| {
            let shift = if (factor % 2 == 1) == swapped { 0 } else { length };
            sine(mode * steps[factor / 2] as usize + shift).powi(2)
        });
        Ok(Self { lines, cosines, on_lines, factors })
    }

    fn len(&self) -> usize {
        self.cosines.nrows()
    }
}

/// The Green's function of the mirrored board, between the squares of some whole rows and columns.
///
/// A vector lists the rows' squares, and then the columns'. Where two lines cross, the row's entry counts.
pub struct MirroredBoard {
    board: Board,
    down: MirroredSide,
    across: MirroredSide,
}

impl MirroredBoard {
    /// What [`new`](Self::new) takes for so many `lines`, and the time of each [`solve`](Self::solve).
    pub fn estimate(walk: &Walk, lines: f64) -> (Cost, f64) {
        let (height, width) = (f64::from(walk.board.height()), f64::from(walk.board.width()));
        let (modes, cosines, leaps) =
            (height * width, height * height + width * width, walk.leaps.len() as f64);
        let products = modes * (2.0 * lines + leaps / 2.0) + cosines * lines;
        let thin = (height + width + 16.0) * (5.0 * lines + leaps + PANEL as f64 * 2.0 + 16.0);
        let setup = Cost::new(COSINE_NANOS * cosines, 8.0 * (cosines + thin));
        (setup, PRODUCT_NANOS * products + MODE_NANOS * (modes + cosines))
    }

    /// Prepares for these `rows` and `columns`, each of which ascends.
    pub fn new(walk: &Walk, rows: Vec<u32>, columns: Vec<u32>, job: &Job) -> Result<Self, Halt> {
        // A leap's mirror images add the same to an eigenvalue, so one stands for a half or a quarter turn.
        let legs = |leap: &Leap| (leap.down.unsigned_abs(), leap.right.unsigned_abs());
        let shapes: Vec<_> =
            walk.leaps.iter().filter(|leap| leap.down >= 0 && leap.right >= 0).map(legs).collect();
        let (downs, rights): (Vec<_>, Vec<_>) = shapes.iter().copied().unzip();
        let mut down = MirroredSide::new(walk.board.height(), rows, &downs, false, job)?;
        // With that, 1 − cos a·cos b = 2·(sin²(a/2)·cos²(b/2) + cos²(a/2)·sin²(b/2)), which does not cancel.
        for (factor, column) in down.factors.col_iter_mut().enumerate() {
            let images = walk.leaps.iter().filter(|leap| legs(leap) == shapes[factor / 2]).count();
            column.iter_mut().for_each(|entry| *entry *= 2.0 * images as f64);
        }
        let across = MirroredSide::new(walk.board.width(), columns, &rights, true, job)?;
        Ok(Self { board: walk.board, down, across })
    }

    /// The square of each entry of a vector.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        let (height, width) = (self.board.height(), self.board.width());
        let rows =
            self.down.lines.iter().flat_map(move |&row| (0..width).map(move |column| Square { row, column }));
        rows.chain(
            self.across
                .lines
                .iter()
                .flat_map(move |&column| (0..height).map(move |row| Square { row, column })),
        )
    }

    /// The entry that counts for `square`, which lies on one of the lines.
    pub fn entry(&self, Square { row, column }: Square) -> usize {
        if let Ok(line) = self.down.lines.binary_search(&row) {
            return line * self.across.len() + column as usize;
        }
        let line = self.across.lines.binary_search(&column).expect("the square is on a line");
        self.down.lines.len() * self.across.len() + line * self.down.len() + row as usize
    }

    /// Where `leap` lands from `square`.
    pub fn land(&self, square: Square, leap: Leap) -> Square {
        let mirrored = |at: u32, step: i32, side: u32| {
            let beyond = at.cast_signed() + step;
            let inside = beyond.max(-1 - beyond).unsigned_abs();
            inside.min(2 * side - 1 - inside)
        };
        Square {
            row: mirrored(square.row, leap.down, self.board.height()),
            column: mirrored(square.column, leap.right, self.board.width()),
        }
    }

    /// A function whose Laplacian is `source`, which must add up to 0 on each component.
    pub fn solve(&self, source: &[f64], job: &Job) -> Result<Vec<f64>, Halt> {
        let Self { down, across, .. } = self;
        let (height, width, rows, columns) = (down.len(), across.len(), down.lines.len(), across.lines.len());
        let (on_rows, on_columns) = source.split_at(rows * width);
        let on_rows =
            transform(across.cosines.as_ref(), MatRef::from_column_major_slice(on_rows, width, rows), job)?;
        let on_columns = transform(
            down.cosines.as_ref(),
            MatRef::from_column_major_slice(on_columns, height, columns),
            job,
        )?;
        // Each line adds to the modes the product of a vector across with a vector down.
        let (left, right) =
            (faer::concat![[on_rows, across.on_lines]], faer::concat![[down.on_lines, on_columns]]);

        let (mut to_rows, mut to_columns) = (Mat::zeros(width, rows), Mat::zeros(height, columns));
        let (mut modes, mut eigenvalues) = (Mat::zeros(width, PANEL), Mat::zeros(width, PANEL));
        for first in (0..height).step_by(PANEL) {
            job.checkpoint()?;
            let count = PANEL.min(height - first);
            set_product(modes.subcols_mut(0, count), left.as_ref(), right.subrows(first, count).transpose());
            let factors = down.factors.subrows(first, count).transpose();
            set_product(eigenvalues.subcols_mut(0, count), across.factors.as_ref(), factors);
            for column in 0..count {
                for (mode, &value) in
                    modes.col_as_slice_mut(column).iter_mut().zip(eigenvalues.col_as_slice(column))
                {
                    *mode = if value > 0.0 { *mode / value } else { 0.0 };
                }
            }
            let modes = modes.subcols(0, count);
            matmul(&mut to_rows, Accum::Add, modes, down.on_lines.subrows(first, count), 1.0, Par::Seq);
            set_product(to_columns.subrows_mut(first, count), modes.transpose(), across.on_lines.as_ref());
        }

        let on_rows = transform(across.cosines.transpose(), to_rows.as_ref(), job)?;
        let on_columns = transform(down.cosines.transpose(), to_columns.as_ref(), job)?;
        let mut solution = Vec::with_capacity(source.len());
        solution.extend(on_rows.col_iter().chain(on_columns.col_iter()).flat_map(ColRef::iter));
        Ok(solution)
    }
}

/// The product of a square matrix of `cosines` and the values on some `lines`.
fn transform(cosines: MatRef<f64>, lines: MatRef<f64>, job: &Job) -> Result<Mat<f64>, Halt> {
    let mut product = Mat::zeros(lines.nrows(), lines.ncols());
    for first in (0..lines.nrows()).step_by(BLOCK) {
        job.checkpoint()?;
        let count = BLOCK.min(lines.nrows() - first);
        set_product(product.subrows_mut(first, count), cosines.subrows(first, count), lines);
    }
    Ok(product)
}

fn set_product(product: MatMut<f64>, left: MatRef<f64>, right: MatRef<f64>) {
    matmul(product, Accum::Replace, left, right, 1.0, Par::Seq);
}
