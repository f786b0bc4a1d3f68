//! The plans for the fewest moves: to one square, or to each.

use crate::{
    domain::Board,
    solver::{
        Plan,
        planner::Shortlist,
        probability::{
            methods::{self, fewest_moves},
            space::Walk,
            task::{DistanceTask, ShortestWay},
        },
    },
};

/// Plans the shortest way to the walk's target on the caller's `board`, which is `None` if there is no way.
pub fn distance(board: Board, walk: Walk, paths: bool) -> Plan<Option<ShortestWay>> {
    let target = walk.target.unwrap_or(walk.start);
    let (blocked, task) = (walk.blocked_cost(), DistanceTask { board, walk, target, paths });
    Shortlist::new(methods::DISTANCE, None).plan(task).expect("the search takes every task").plus(blocked)
}

/// Plans the fewest moves to each square of the caller's `board`, row by row.
pub fn reach(board: Board, walk: Walk) -> Plan<Vec<Option<u32>>> {
    Plan::new(fewest_moves::moves_to_each_cost(&walk), move |job| {
        fewest_moves::moves_to_each(board, &walk, job)
    })
}
