//! A piece that slides, and reaches its target in one move or two, as it mostly does on an open board.
//!
//! The square between two moves is a leap from one end, or lies where a line through the start crosses
//! one through the target. So there are few to try, on a board of any size. It is exact.

use std::collections::BTreeSet;

use crate::{
    domain::{Leap, Square},
    solver::{
        Cost, Halt, Job,
        calibration::distance::two_moves as time,
        planner::{Algorithm, Estimate},
        probability::{
            space::Walk,
            task::{DistanceTask, ShortestPaths, ShortestWay},
        },
    },
};

/// Declines a target that takes three moves or more.
pub struct TwoMoves;

impl Algorithm<DistanceTask> for TwoMoves {
    fn estimate(&self, &DistanceTask { ref walk, target, .. }: &DistanceTask) -> Option<Estimate> {
        let is_near = || is_move(walk, walk.start, target) || stops(walk, target).next().is_some();
        let nanos = time::SETUP_NANOS + time::BLOCKED_NANOS * walk.blocked.len() as f64;
        (!walk.slides.is_empty() && is_near()).then(|| Cost::new(nanos, 8192.0).into())
    }

    fn run(&self, task: &DistanceTask, _: &Job) -> Result<Option<ShortestWay>, Halt> {
        let DistanceTask { ref walk, target, board, paths } = *task;
        let place = |square| Walk::place(board, square);
        let is_direct = is_move(walk, walk.start, target);
        let stops: BTreeSet<_> = stops(walk, target).take_while(|_| !is_direct).map(place).collect();
        let first = [Some(place(walk.start)), stops.first().copied(), Some(place(target))];
        let found =
            ShortestPaths { count: stops.len().max(1).into(), first: first.into_iter().flatten().collect() };
        Ok(Some(ShortestWay { moves: if is_direct { 1 } else { 2 }, paths: paths.then_some(found) }))
    }
}

/// The squares that are one move from both the start and `target`, some of them more than once.
///
/// It leaves out those on a line through both, since a slide that could pass one would not need to stop.
fn stops(walk: &Walk, target: Square) -> impl Iterator<Item = Square> {
    let lines = || walk.slides.iter().copied().filter(|&step| step > Leap::STAY);
    let crossings = lines()
        .flat_map(move |first| lines().filter_map(move |second| crossing(walk, target, first, second)));
    let leaps = walk.leaps_from(walk.start).chain(walk.leaps_from(target));
    leaps.chain(crossings).filter(move |&stop| is_move(walk, walk.start, stop) && is_move(walk, target, stop))
}

/// The square that lies on the line through the start along `first`, and on that through `target` along `second`.
fn crossing(walk: &Walk, target: Square, first: Leap, second: Leap) -> Option<Square> {
    // By Cramer's rule. Both products stay below 2^31, since a side is at most 10^9.
    let cross = |a: Leap, b: Leap| a.down * b.right - a.right * b.down;
    let (along, determinant) = (cross(between(walk.start, target), second), cross(first, second));
    let steps = along.checked_div(determinant).filter(|_| along % determinant == 0)?;
    walk.board.land(walk.start, Leap { down: steps * first.down, right: steps * first.right })
}

fn is_move(walk: &Walk, from: Square, to: Square) -> bool {
    let leap = between(from, to);
    let length = leap.down.unsigned_abs().max(leap.right.unsigned_abs());
    walk.leaps.contains(&leap) && !walk.is_blocked(to)
        || walk.slide_along(leap).is_some_and(|step| walk.slide_length(from, step) >= length)
}

fn between(from: Square, to: Square) -> Leap {
    Leap {
        down: to.row.wrapping_sub(from.row).cast_signed(),
        right: to.column.wrapping_sub(from.column).cast_signed(),
    }
}
