//! Repeated sweeps of one grid, kept within the range of a double.
//!
//! A sweep only adds, so the range can run out only at a rescaling. A cell that would underflow there is
//! rounded up to the least normal double. So 0 always means impossible, and the error has a known bound.

use std::ops::ControlFlow;

use crate::{
    domain::Square,
    solver::{
        Cost, Halt, Job,
        probability::{
            grid::{Cells, Grid, Parallelism, Shape},
            space::Walk,
        },
        scaled::{Scaled, power_of_two},
        simd::Isa,
    },
};

/// One walk is counted as 2^`FLOOR` at first, so that the counts can use a double's whole range.
const FLOOR: i32 = -1018;
/// No cell passes 2^`CEILING`.
const CEILING: i32 = 980;
/// A rescaling leaves this many bits free below the ceiling.
const HEADROOM: i32 = 300;
/// If the errors of underflow grow no faster than the counts, they never add up to a noticeable share of
/// a cell above 2^`ACCURATE`.
const ACCURATE: i32 = -800;
/// An error is negligible beside a count that is this many times larger, even summed over a grid.
const NEGLIGIBLE: f64 = power_of_two(90);
/// How many sweeps share one trip through memory.
const BATCH: u64 = 20;

/// The counts of walks from every square, one move longer at each sweep.
pub struct Sweeper {
    grid: Grid,
    /// The counts, and room for the next ones.
    cells: [Cells; 2],
    /// A cell times 2^`exponent` is a count.
    exponent: i64,
    moves: u64,
    /// The number of moves after which to rescale next.
    rescale_at: u64,
    /// The moves from one rescaling to the next.
    period: u64,
    /// An upper bound on what underflow has added to any one cell.
    excess: f64,
    /// The most by which one move multiplies `excess`.
    growth: f64,
    /// Whether the counts grow at their full rate from early on. Among blocked squares, the walks from one
    /// square may take a long time to find the region where they multiply the fastest.
    grows_evenly: bool,
}

impl Sweeper {
    /// How many bits below the largest cell another may lie, and still be [accurate](Self::is_accurate).
    const DEPTH: i32 = CEILING - HEADROOM - ACCURATE - 40;

    /// How many moves come before the first rescaling.
    pub fn lossless_moves(walk: &Walk) -> u64 {
        moves_within(walk, CEILING - FLOOR)
    }

    /// Whether one scale is expected to hold the start's count after `moves` moves.
    pub fn has_range_for(walk: &Walk, moves: u64) -> bool {
        // The far tail is at most twice as deep as a bell curve says.
        moves <= Self::lossless_moves(walk)
            || 2.0 * walk.tail_depth(moves) * std::f64::consts::LOG2_E < f64::from(Self::DEPTH)
    }

    /// What `moves` sweeps take.
    pub fn estimate(walk: &Walk, moves: u64) -> Cost {
        let shape = Shape::of(walk);
        let each =
            shape.batched_sweep_nanos() + 2.0 * shape.pass_nanos() / moves_within(walk, HEADROOM) as f64;
        shape.setup_cost(2) + Cost::new(each * moves as f64, 0.0)
    }

    /// Starts with one walk of no moves on each square where the walk may end, if that is `included`.
    pub fn new(walk: &Walk, isa: Isa, included: impl Fn(Square) -> bool) -> Self {
        let grid = Grid::new(walk, isa);
        let endings = grid.endings(walk, included);
        Self::starting_with(walk, grid, endings)
    }

    /// Starts with `walks` from each square. Each must be a small multiple of 1/8, to be held exactly.
    pub fn starting_with(walk: &Walk, grid: Grid, mut walks: Cells) -> Self {
        grid.update(&mut walks, [], Parallelism::Serial, |cell, []| (cell * power_of_two(FLOOR), 0.0));
        grid.refresh_halo(&mut walks);
        let cells = [walks, grid.zeros()];
        let (rescale_at, period) = (Self::lossless_moves(walk), moves_within(walk, HEADROOM));
        let (growth, grows_evenly) = (walk.most_moves().into(), walk.is_plain() || walk.target.is_none());
        let exponent = (-FLOOR).into();
        Self { grid, cells, exponent, moves: 0, rescale_at, period, excess: 0.0, growth, grows_evenly }
    }

    /// Sweeps until `moves` moves are made, out of `total` in the whole job.
    pub fn advance_to(&mut self, moves: u64, total: u64, job: &Job) -> Result<(), Halt> {
        job.checkpoint()?;
        self.grid.repeat(BATCH as f64, job, |parallelism| {
            if self.moves == moves {
                return ControlFlow::Break(());
            }
            if self.moves == self.rescale_at {
                let (fall, excess) = rescale(&self.grid, &mut self.cells[0], self.excess, parallelism);
                (self.exponent, self.excess) = (self.exponent + i64::from(fall), excess);
                self.rescale_at += self.period;
            }
            let count = BATCH.min(moves.min(self.rescale_at) - self.moves);
            self.grid.sweeps(&mut self.cells, count.try_into().unwrap_or_default(), parallelism);
            self.moves += count;
            if self.excess > 0.0 {
                self.excess *= self.growth.powf(count as f64);
            }
            ControlFlow::Continue((self.moves, total))
        })
    }

    /// How many walks there are from `square`.
    pub fn walks_from(&self, square: Square) -> Scaled {
        Scaled::from(self.cells[0][self.grid.index(square)]).shifted(self.exponent)
    }

    /// The sum of the cells, in walks. On a grid that is not folded, that is over all the squares.
    pub fn sum(&mut self) -> Scaled {
        Scaled::from(sum(&self.grid, &mut self.cells[0], Parallelism::Serial)).shifted(self.exponent)
    }

    /// The grid, its cells, and how many walks a value of 1 stands for.
    pub fn finish(self) -> (Grid, Cells, Scaled) {
        let [cells, _] = self.cells;
        (self.grid, cells, Scaled::ONE.shifted(self.exponent))
    }

    /// The sum over the board of the counts times those of one move more. Products more than
    /// 2^1000 below the largest are lost.
    pub fn overlap_with_next(mut self) -> Scaled {
        let [current, next] = &mut self.cells;
        self.grid.sweep(current, next, Parallelism::Serial);
        let fall = bits(&self.grid, next, Parallelism::Serial).max(-1000);
        let sum = self.grid.dot(current, next, power_of_two(-fall));
        Scaled::from(sum).shifted(2 * (self.exponent + i64::from(fall)))
    }

    /// Whether underflow is negligible beside so many `walks`, which are one cell or a sum of cells.
    pub fn is_accurate(&self, walks: Scaled) -> bool {
        let least = NEGLIGIBLE * self.excess;
        let least = if self.grows_evenly { least.min(power_of_two(ACCURATE)) } else { least };
        walks.is_zero() || least.is_finite() && walks >= Scaled::from(least).shifted(self.exponent)
    }
}

fn sum(grid: &Grid, cells: &mut [f64], parallelism: Parallelism) -> f64 {
    grid.update(cells, [], parallelism, |cell, []| (cell, cell))
}

/// The exponent of the least power of two above the cells' sum.
fn bits(grid: &Grid, cells: &mut [f64], parallelism: Parallelism) -> i32 {
    i32::from((sum(grid, cells, parallelism).to_bits() >> 52) as u16) - 1022
}

/// Brings the cells' sum to [`HEADROOM`] bits below the ceiling, and returns by how many bits it fell, and
/// the new bound on the `excess` of a cell.
fn rescale(grid: &Grid, cells: &mut [f64], excess: f64, parallelism: Parallelism) -> (i32, f64) {
    let fall = (bits(grid, cells, parallelism) - (CEILING - HEADROOM)).max(0);
    let factor = power_of_two(-fall);
    let least_sound = (NEGLIGIBLE * excess * factor).max(f64::MIN_POSITIVE);
    let doubtful = grid.update(cells, [], parallelism, move |cell, []| {
        let scaled = cell * factor;
        if cell > 0.0 { (scaled.max(f64::MIN_POSITIVE), f64::from(scaled < least_sound)) } else { (0.0, 0.0) }
    });
    // An error that is negligible in every cell stays so, since a sweep only adds.
    (fall, if doubtful > 0.0 { excess * factor + f64::MIN_POSITIVE } else { 0.0 })
}

/// How many moves are sure to multiply the counts by less than 2^`bits`.
pub fn moves_within(walk: &Walk, bits: i32) -> u64 {
    let bits_per_move = walk.leaps.len().max(2).next_power_of_two().ilog2();
    u64::from(bits.unsigned_abs() / bits_per_move)
}
