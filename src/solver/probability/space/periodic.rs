//! The component of a square on an empty board of any size, from a search of a few squares.
//!
//! A leap and its mirror image take a piece 2r columns along its row, where r is the leap's length that
//! way. So all the squares of a row whose columns agree modulo 2r lead to one another, by an even number
//! of moves, and the same holds for the rows. A component is then a union of residue classes, and a search
//! of the classes finds it. `docs/legal.md` has the proofs.

use num_integer::lcm;

use super::walk::Walk;
use crate::{
    domain::{Leap, Square},
    solver::{
        Cost, Halt, Job,
        calibration::legal::periodic::LEAP_NANOS,
        graph::search::{Distances, Neighbours, Numbered},
    },
};

/// The rows or the columns of a board.
#[derive(Clone, Copy)]
struct PeriodicSide {
    length: u32,
    /// Positions that differ by a multiple of this are in one class. On a short axis it is the length.
    period: u32,
    /// Within so many neighbouring positions, the piece gets wherever it does on the whole axis.
    block: u32,
}

impl PeriodicSide {
    /// `steps` has each leap's length along this axis, and whether every line of squares along it has
    /// room beside it for that leap.
    fn new(length: u32, steps: &(impl Iterator<Item = (u32, bool)> + Clone)) -> Self {
        let longest = steps.clone().map(|(step, _)| step).max().unwrap_or(0);
        let shared_step = steps.clone().filter(|&(step, fits)| step > 0 && fits).map(|(step, _)| step).min();
        // On a narrow strip, each row may have a leap of its own.
        let common_multiple = || {
            steps.clone().try_fold(1, |multiple, (step, _)| {
                Some(lcm(multiple, u64::from(step))).filter(|multiple| (1..length.into()).contains(multiple))
            })
        };
        let period = shared_step.or_else(|| common_multiple()?.try_into().ok()).map(|step| 2 * step);
        match period.map(|period| (period, (period + 2 * longest).next_multiple_of(period))) {
            Some((period, block)) if block <= length => Self { length, period, block },
            _ => Self { length, period: length, block: length },
        }
    }

    /// From how many positions of `class` a move by `step` stays on the board.
    fn room(self, class: u32, step: i32) -> u32 {
        let below = |end: u32| (end + self.period - 1 - class) / self.period;
        if step < 0 {
            below(self.length) - below(step.unsigned_abs())
        } else {
            below(self.length - step.unsigned_abs())
        }
    }

    /// The class to which `step` leads from `class`, if it stays on the board from any position.
    fn after(self, class: u32, step: i32) -> Option<u32> {
        let next = (class.cast_signed() + step).rem_euclid(self.period.cast_signed());
        (self.room(class, step) > 0).then_some(next.unsigned_abs())
    }
}

/// The residue classes of a board's squares, as a graph. A class is named by its top left square.
#[derive(Clone, Copy)]
pub struct Residues<'a> {
    leaps: &'a [Leap],
    rows: PeriodicSide,
    columns: PeriodicSide,
}

impl<'a> Residues<'a> {
    /// The classes, if the walk [only leaps](Walk::only_leaps).
    pub fn of(walk: &'a Walk) -> Option<Self> {
        let (height, width) = (walk.board.height(), walk.board.width());
        let legs = walk.leaps.iter().map(|leap| (leap.down.unsigned_abs(), leap.right.unsigned_abs()));
        walk.only_leaps().then(|| Self {
            leaps: &walk.leaps,
            rows: PeriodicSide::new(height, &legs.clone().map(|(down, right)| (down, 2 * right <= width))),
            columns: PeriodicSide::new(width, &legs.map(|(down, right)| (right, 2 * down <= height))),
        })
    }

    /// What it takes to find a [component](Self::component), with its volume.
    pub fn estimate(self) -> Cost {
        Cost::new(LEAP_NANOS * self.leaps.len() as f64, 32.0) * self.vertex_count() as f64
    }

    /// The component of `origin`, which has a move.
    pub fn component(self, origin: Square, job: &Job) -> Result<PeriodicComponent<'a>, Halt> {
        let class =
            Square { row: origin.row % self.rows.period, column: origin.column % self.columns.period };
        Ok(PeriodicComponent { residues: self, distances: Distances::with_job(&self, [class], job)? })
    }

    /// An upper bound on the relaxation time of a legal walk, which is one over its spectral gap.
    ///
    /// It compares the walk with a wazir's on the grid that one class forms (Diaconis and Saloff-Coste).
    /// The ways from one class to another lie within a block, and add a constant.
    pub fn relaxation_bound(self) -> f64 {
        let states_in_block = 2.0 * f64::from(self.rows.block) * f64::from(self.columns.block);
        let diagonal = f64::from(self.rows.length).hypot(self.columns.length.into());
        self.leaps.len().max(1) as f64 * (diagonal + 2.0 * states_in_block).powi(2)
    }
}

impl Neighbours for Residues<'_> {
    type Vertex = Square;

    fn neighbours(&self, class: Square) -> impl Iterator<Item = Square> {
        self.leaps.iter().filter_map(move |leap| {
            let row = self.rows.after(class.row, leap.down)?;
            Some(Square { row, column: self.columns.after(class.column, leap.right)? })
        })
    }
}

impl Numbered for Residues<'_> {
    fn vertex_count(&self) -> usize {
        self.rows.period as usize * self.columns.period as usize
    }

    fn number(&self, square: Square) -> usize {
        let (row, column) = (square.row % self.rows.period, square.column % self.columns.period);
        row as usize * self.columns.period as usize + column as usize
    }
}

/// The squares that a piece can reach from an origin, given enough moves.
pub struct PeriodicComponent<'a> {
    residues: Residues<'a>,
    distances: Distances,
}

impl PeriodicComponent<'_> {
    /// Whether `square` is one of them.
    pub fn contains(&self, square: Square) -> bool {
        self.distances.contains(self.residues.number(square))
    }

    /// Whether some walk ends on `square` whose length is odd or even as `moves` is.
    pub fn reaches_by_parity(&self, square: Square, moves: u64) -> bool {
        self.distances.by_parity(self.residues.number(square), moves % 2 == 1).is_some()
    }

    /// The sum of the degrees of the squares that are `included`, which goes by their class.
    pub fn volume(&self, included: impl Fn(Square) -> bool, job: &Job) -> Result<u128, Halt> {
        let Residues { leaps, rows, columns } = self.residues;
        let mut volume = 0;
        for row in 0..rows.period {
            job.checkpoint()?;
            for column in (0..columns.period).filter(|&column| included(Square { row, column })) {
                let room = |leap: &Leap| {
                    u128::from(rows.room(row, leap.down)) * u128::from(columns.room(column, leap.right))
                };
                volume += leaps.iter().map(room).sum::<u128>();
            }
        }
        Ok(volume)
    }
}

impl Walk {
    /// Whether the piece is a leaper that may not stay put, on a board with no blocked square.
    pub fn only_leaps(&self) -> bool {
        self.is_plain() && !self.leaps.contains(&Leap::STAY)
    }
}
