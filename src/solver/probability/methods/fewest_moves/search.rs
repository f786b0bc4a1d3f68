//! The fewest moves by breadth-first search, for any piece on any board. It is exact.
//!
//! A search needs only the region that holds the shortest paths, so a near target is cheap on a huge
//! board. The plan pays for the region of a few more moves than the distance allows. If the paths turn
//! out to be longer, larger regions follow, and are charged to the job.
//!
//! Cost: O(squares × moves from a square), where a direction of sliding counts as one move.

use super::{
    depth_grid::DepthGrid,
    region::{Region, longest_legs},
};
use crate::{
    domain::{Board, Code, Refusal, Square},
    solver::{
        Cost, Halt, Job, big,
        calibration::distance::{path_count, search as time},
        planner::{Algorithm, Estimate},
        probability::{
            space::Walk,
            task::{DistanceTask, ShortestPaths, ShortestWay},
        },
    },
};

/// The first region allows this many moves beyond the lower bound, which is enough for the named leapers.
const SPARE_MOVES: u64 = 8;
/// A path of this many moves can cross any board and come back.
const ANY_LENGTH: u64 = 1 << 32;
/// Of a piece's moves, at most about this many from one square lie on shortest paths to a far target.
const MOST_USEFUL_MOVES: f64 = 6.0;
/// An entry of the search's queue, which holds its old buffer too while it doubles.
const QUEUED_BYTES: f64 = 48.0;
/// An entry of a table of counts likewise, apart from its number.
const COUNTED_BYTES: f64 = 112.0;

/// Searches from the target until it meets the start.
pub struct BoardSearch;

impl Algorithm<DistanceTask> for BoardSearch {
    fn estimate(&self, task: &DistanceTask) -> Option<Estimate> {
        Some(cost(task, first_bound(&task.walk)).into())
    }

    fn run(&self, task: &DistanceTask, job: &Job) -> Result<Option<ShortestWay>, Halt> {
        let DistanceTask { ref walk, target, board, .. } = *task;
        let mut bound = first_bound(walk);
        loop {
            let region = Region::holding(task, bound);
            let grid = DepthGrid::new(walk, region);
            let found = grid.search_until(target, walk.start, job)?;
            // A path that leaves the region is longer than the bound. Unless it is to be counted, it may tie.
            let is_shortest = |&moves: &u32| {
                region == Region::whole(walk) || u64::from(moves) <= bound + u64::from(!task.paths)
            };
            if let Some(moves) = found.filter(is_shortest) {
                if !task.paths {
                    return Ok(Some(ShortestWay { moves: moves.into(), paths: None }));
                }
                if u64::from(moves) > 2 * bound + SPARE_MOVES {
                    charge(counting_cost(walk, region, moves.into()) + search_cost(walk, region), job)?;
                }
                let place = |square| Walk::place(board, square);
                let first = grid.least_path(walk.start, place).into_iter().map(place).collect();
                let paths = ShortestPaths { count: grid.count_paths(walk.start, moves, job)?, first };
                return Ok(Some(ShortestWay { moves: moves.into(), paths: Some(paths) }));
            }
            if found.is_none() && is_cut_off(task, region, grid, job)? {
                return Ok(None);
            }
            bound = next_bound(task, bound).min(found.map_or(u64::MAX, u64::from));
            charge(cost(task, bound), job)?;
        }
    }
}

/// The length of the paths that the first region holds.
fn first_bound(walk: &Walk) -> u64 {
    if walk.slides.is_empty() { walk.feasibility().fewest + SPARE_MOVES } else { 2 }
}

/// A longer one, whose region is at least twice as large, or the whole board.
fn next_bound(task: &DistanceTask, bound: u64) -> u64 {
    let enough = (2.0 * Region::holding(task, bound).area()).min(Region::whole(&task.walk).area());
    let mut longer = (0..32).map(|doublings| bound + (SPARE_MOVES << doublings));
    longer.find(|&longer| Region::holding(task, longer).area() >= enough).unwrap_or(ANY_LENGTH)
}

/// Whether the component of the target, which `searched` holds, or that of the start, ends within the region.
fn is_cut_off(task: &DistanceTask, region: Region, searched: DepthGrid, job: &Job) -> Result<bool, Halt> {
    let walk = &task.walk;
    let is_enclosed = |grid: DepthGrid| !region.rim(walk).any(|square| grid.has_reached(square));
    if region == Region::whole(walk) || is_enclosed(searched) {
        return Ok(true);
    }
    let grid = DepthGrid::new(walk, region);
    grid.search_until(walk.start, task.target, job)?;
    Ok(is_enclosed(grid))
}

fn charge(more: Cost, job: &Job) -> Result<(), Halt> {
    if job.afford(more)? {
        return Ok(());
    }
    let detail = "A search that is wide enough to prove the fewest moves would pass \
                  the limits on time or memory. Send a smaller board, or leave out `paths` if it is set.";
    Err(Refusal::new(Code::TooCostly, detail).into())
}

/// What one region takes, for paths of up to `bound` moves.
fn cost(task: &DistanceTask, bound: u64) -> Cost {
    let (walk, region) = (&task.walk, Region::holding(task, bound));
    search_cost(walk, region) + if task.paths { counting_cost(walk, region, bound) } else { Cost::default() }
}

fn search_cost(walk: &Walk, region: Region) -> Cost {
    let (cells, leaps, slides) = (DepthGrid::cells(walk, region), walk.leaps.len(), walk.slides.len());
    let square = time::SQUARE_NANOS + time::LEAP_NANOS * leaps as f64 + time::SLIDE_NANOS * slides as f64;
    let setup =
        time::SETUP_NANOS + time::CELL_NANOS * cells + time::BLOCKED_NANOS * walk.blocked.len() as f64;
    Cost::new(setup + square * region.area(), 4096.0 + cells + QUEUED_BYTES * widest_layer(walk, region))
}

/// The most squares that lie equally far from the origin: a ring that is one leap thick, unless the piece slides.
fn widest_layer(walk: &Walk, region: Region) -> f64 {
    let (rows, columns) = longest_legs(walk);
    let across = f64::from(region.height) * f64::from(columns);
    let along = f64::from(region.width.min(region.height.saturating_mul(2))) * f64::from(rows);
    // Each blocked square may bend the ring, and lengthen it.
    let ring = 2.0 * (across + along) + 2.0 * walk.blocked.len() as f64;
    if walk.slides.is_empty() { ring.min(region.area()) } else { region.area() }
}

/// What it takes to count the paths of so many `moves`, and to write the count and one of them.
fn counting_cost(walk: &Walk, region: Region, moves: u64) -> Cost {
    // No shortest path takes a move back.
    let (moves, choices) = (region.area().min(moves as f64), f64::from(walk.most_moves().max(2) - 1));
    let bits = moves * choices.log2() + 1.0;
    let additions = ((walk.leaps.len() + walk.slides.len()) as f64 / 2.0).min(MOST_USEFUL_MOVES);
    let addition = path_count::ADDITION_NANOS + path_count::WORD_NANOS * big::words(bits / 2.0);
    let layers = widest_layer(walk, region) * (COUNTED_BYTES + 2.0 * big::bytes(bits / 2.0));

    let digits = |side: u32| f64::from(side.ilog10() + 1);
    let written = digits(walk.board.height()) + digits(walk.board.width()) + 4.0;
    let square =
        Cost { nanos: path_count::PATH_SQUARE_NANOS, bytes: 48.0 + 3.0 * written, answer_bytes: written };
    Cost::new(region.area() * additions * addition, layers) + big::decimal_cost(bits) + square * (moves + 1.0)
}

/// What [`moves_to_each`] takes.
pub fn moves_to_each_cost(walk: &Walk) -> Cost {
    let region = Region::whole(walk);
    search_cost(walk, region) + Cost::new(time::LISTED_SQUARE_NANOS, 8.0) * region.area()
}

/// The fewest moves from the start to each square of the caller's `board`, row by row.
pub fn moves_to_each(board: Board, walk: &Walk, job: &Job) -> Result<Vec<Option<u32>>, Halt> {
    let grid = DepthGrid::new(walk, Region::whole(walk));
    let index = |square: Square| board.index(Walk::place(board, square));
    let mut moves = vec![None; board.height() as usize * board.width() as usize];
    grid.search(walk.start, job, |cell, depth| {
        moves[index(grid.square(cell))] = Some(depth);
        false
    })?;
    Ok(moves)
}
