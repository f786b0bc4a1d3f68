//! The rows for the fewest moves, and for lifetimes and times of arrival in a maze.

use std::{collections::VecDeque, hint::black_box};

use knightwalk::internals::{
    domain::{Blocked, Square},
    solver::calibration::{distance as models, maze},
};

use crate::{
    blocked::scattered,
    harness::{Estimates, Fits, Floor, Speeds, planned},
};

/// A larger board has its blocked squares in a corner of this size.
const LARGEST_MAZE: u32 = 2000;

/// About so many squares at random, none of them near the top left or the bottom right.
fn maze(side: u32, count: usize) -> Blocked {
    let side = side.min(LARGEST_MAZE);
    scattered(side, count).iter().filter(|square| square.row.min(square.column) + 3 < side).collect()
}

/// The URL of a question from one corner of a board that has so many `blocked` squares.
fn url(route: &str, side: u32, blocked: usize, rest: &str) -> String {
    format!("/probability/{route}?n={side}&start=top_left&{rest}&blocked={}", maze(side, blocked))
}

pub fn speeds(table: &Speeds) {
    let blocked = maze(2000, 10_000);
    let (_, ours) = planned(&url("distance", 2000, 10_000, "target=bottom_right"));
    let plain = || knight_moves_across(black_box(2000), &blocked);
    let answer: serde_json::Value = serde_json::from_slice(&ours()).expect("it is JSON");
    assert_eq!(answer["moves"], plain());
    table.compare("distance, knight, n=2000, 10000 blocked", Floor::Speedup(1.05), plain, ours);
}

/// The usual breadth-first search from one corner to the other, with a queue and a grid of distances.
fn knight_moves_across(side: usize, blocked: &Blocked) -> i32 {
    const LEAPS: [(isize, isize); 8] =
        [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    const UNSEEN: i32 = -1;
    const BLOCKED: i32 = -2;
    let mut distances = vec![UNSEEN; side * side];
    for Square { row, column } in blocked.iter() {
        distances[row as usize * side + column as usize] = BLOCKED;
    }
    distances[0] = 0;
    let mut queue = VecDeque::from([(0_usize, 0_usize)]);
    while let Some((row, column)) = queue.pop_front() {
        let moves = distances[row * side + column];
        if (row, column) == (side - 1, side - 1) {
            return moves;
        }
        for (down, right) in LEAPS {
            let (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            if row < side && column < side && distances[row * side + column] == UNSEEN {
                distances[row * side + column] = moves + 1;
                queue.push_back((row, column));
            }
        }
    }
    UNSEEN
}

/// A route, the side of the board, how many squares are blocked, and the rest of the query.
type Row = (&'static str, u32, usize, &'static str);

/// Questions whose work is what their plan expects.
const FORESEEN: &[Row] = &[
    ("distance", 2000, 10_000, "target=bottom_right"),
    ("distance", 2000, 10_000, "target=bottom_right&piece=wazir"),
    ("distance", 2000, 10_000, "target=bottom_right&piece=king,knight,camel,zebra"),
    ("distance", 2000, 10_000, "target=bottom_right&piece=wazir&paths"),
    ("reach", 500, 10_000, ""),
    ("reach", 500, 10_000, "piece=queen"),
    ("lifetime", 100, 1500, ""),
    ("arrival", 100, 1500, "target=bottom_right"),
    ("arrival", 100, 1500, "target=bottom_right&piece=wazir"),
];

/// Questions that must be admitted. Their search or their iteration may end much sooner than a plan can tell.
const ADMITTED: &[Row] = &[
    ("distance", 2000, 10_000, "target=bottom_right&paths"),
    ("distance", 2000, 10_000, "target=bottom_right&piece=99:100&paths"),
    ("distance", 2000, 10_000, "target=bottom_right&piece=1:2,3:4,5:8,2:13,20:37,1:50,70:71,99:100&paths"),
    ("distance", 1000, 10_000, "target=bottom_right&piece=queen"),
    ("distance", 1000, 10_000, "target=bottom_right&piece=queen&paths"),
    ("distance", 1_000_000_000, 10_000, "target=1999:1999&piece=giraffe&paths"),
    ("distance", 1_000_000_000, 0, "target=bottom_right"),
    ("lifetime", 100, 1500, "piece=20:37"),
    ("lifetime", 100, 1500, "piece=1:2,3:4,5:8,2:13,20:37,1:50,70:71,99:100&stay"),
    ("arrival", 100, 1500, "target=bottom_right&piece=20:37"),
    ("arrival", 100, 1500, "target=bottom_right&piece=1:2,3:4,5:8,2:13,20:37,1:50,70:71,99:100&stay"),
    ("arrival", 30, 0, "target=29:7&piece=queen"),
];

pub fn estimates(table: &Estimates) {
    let name = |&(route, side, blocked, rest): &Row| format!("/{route}?n={side}&{rest}, {blocked} blocked");
    let plan = |&(route, side, blocked, rest): &Row| planned(&url(route, side, blocked, rest));
    for row in FORESEEN {
        let (cost, solve) = plan(row);
        table.check(&name(row), cost, solve);
    }
    for row in ADMITTED {
        let (cost, solve) = plan(row);
        table.check_deadline(&name(row), cost, solve);
    }
    let strip = "/distance?height=3&width=1e9&start=top_left&target=bottom_right";
    let (cost, solve) = planned(&format!("/probability{strip}"));
    table.check_deadline(strip, cost, solve);
}

pub fn fits(table: &Fits) {
    let across = |rest: &str| url("distance", 1000, 1000, &format!("target=bottom_right&{rest}"));
    table.questions(models::search::MODEL, &[&across(""), &url("reach", 500, 1000, "piece=queen")]);
    table.questions(models::path_count::MODEL, &[&across("piece=wazir&paths")]);
    table.questions(models::two_moves::MODEL, &[&url("distance", 1_000_000, 1000, "target=2:3&piece=queen")]);
    table.questions(maze::iteration::MODEL, &[&url("arrival", 100, 1500, "target=bottom_right")]);
}
