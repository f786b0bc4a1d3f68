//! Probabilities on boards that have blocked squares: their speed, and their plans.

use std::{collections::BTreeSet, hint::black_box};

use knightwalk::internals::{
    domain::{Blocked, Board, MoveSet, Square},
    solver::{Job, probability::Walk},
};

use crate::{
    board::solve,
    harness::{Estimates, Floor::Speedup, Speeds, planned},
    textbook::survival_among_blocked,
};

const START: Square = Square { row: 1, column: 2 };

/// So many squares at random, from the top left `side` rows and columns. Those near [`START`] stay open.
pub fn scattered(side: u32, count: usize) -> Blocked {
    let (mut random, mut squares) = (fastrand::Rng::with_seed(1), BTreeSet::new());
    while squares.len() < count {
        let square = Square { row: random.u32(..side), column: random.u32(..side) };
        squares.extend((square.row.max(square.column) > 4).then_some(square));
    }
    squares.into_iter().collect()
}

pub fn speeds(speeds: &Speeds) {
    let (board, blocked) = (Board::new(500, 500).expect("a board"), scattered(500, Blocked::MOST));
    let is_blocked: Vec<bool> = board.squares().map(|square| blocked.contains(square)).collect();
    let baseline = || survival_among_blocked(black_box(&is_blocked), black_box(500), black_box(20));
    let walk = || Walk::with_blocked(board, &blocked, &MoveSet::default(), START, None);
    let ours = || solve(walk(), &[1000], None, &Job::default());
    speeds.compare_scaled("stencil, n=500, k=1000, 10,000 blocked", Speedup(7.0), 50.0, baseline, ours);
}

/// Each question, with the side and the count of its scattered squares.
const QUESTIONS_ASKED: &[(&str, u32, usize)] = &[
    ("?n=500&k=1000&start=1:2", 500, 10_000),
    ("?n=500&k=1000&start=1:2&target=4:3", 500, 10_000),
    ("?n=500&k=1000&start=1:2&piece=king&stay", 500, 10_000),
    ("?n=24&k=1e18&start=1:2", 24, 20),
    ("?n=1e9&k=200&start=1:2", 500, 10_000),
    ("/map?n=500&k=1000", 500, 10_000),
    ("/distribution?n=24&k=1e18&start=1:2", 24, 20),
];

pub fn estimates(estimates: &Estimates) {
    for &(question, side, count) in QUESTIONS_ASKED {
        let (cost, work) = planned(&format!("/probability{question}&blocked={}", scattered(side, count)));
        estimates.check(&format!("/probability{question}, {count} blocked"), cost, work);
    }
}
