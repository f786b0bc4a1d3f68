//! The rows for exact counts and their residues.

use std::hint::black_box;

use knightwalk::internals::solver::calibration::counting;

use crate::harness::{Estimates, Fits, Floor, Speeds, planned};

pub fn speeds(table: &Speeds) {
    let (_, ours) = planned("/probability/paths?n=50&k=50&start=20:25&piece=wazir&exit&up_to");
    let plain = || out_of_boundary_paths(black_box(50), black_box(50), black_box((20, 25)));
    let answer: serde_json::Value = serde_json::from_slice(&ours()).expect("it is JSON");
    assert_eq!(answer["count"], plain());
    table.compare("paths, wazir, n=50, k=50, exit&up_to", Floor::Speedup(1.6), plain, ours);
}

/// The usual solution of Out of Boundary Paths: two tables of residues, with a modulus that the compiler knows.
/// A cell holds the paths from it that leave the board, and is reduced once for each move.
fn out_of_boundary_paths(side: usize, moves: usize, (row, column): (usize, usize)) -> u64 {
    let (mut paths, mut longer) = (vec![0_u64; side * side], vec![0; side * side]);
    for _ in 0..moves {
        for row in 0..side {
            for column in 0..side {
                let here = row * side + column;
                let up = if row > 0 { paths[here - side] } else { 1 };
                let down = if row + 1 < side { paths[here + side] } else { 1 };
                let left = if column > 0 { paths[here - 1] } else { 1 };
                let right = if column + 1 < side { paths[here + 1] } else { 1 };
                longer[here] = (up + down + left + right) % 1_000_000_007;
            }
        }
        std::mem::swap(&mut paths, &mut longer);
    }
    paths[row * side + column]
}

/// Questions that must be admitted, and answered, within the default deadline.
pub fn deadlines(table: &Estimates) {
    let check = |work: &str, url: &str| {
        let (cost, solve) = planned(url);
        table.check_deadline(work, cost, solve);
    };
    for k in ["1e9", "1e18"] {
        let url = format!("/probability/paths?n=24&k={k}&start=3:8&target=0:23&up_to&modulus=1000007");
        check(&format!("paths modulo 1000007, n=24, k={k}"), &url);
    }
    check(
        "exact shortest paths, n=1300, k=866",
        "/probability/paths?n=1300&k=866&start=0:0&target=1299:1299&exact",
    );
    check("exact closed walks, k=600", "/probability/paths?n=inf&k=600&target=start&exact");
}

pub fn estimates(table: &Estimates) {
    for url in [
        "/probability/paths?n=50&k=50&start=1:2&piece=wazir&exit&up_to",
        "/probability/paths?n=300&k=1000&start=1:2&target=70:81",
        "/probability/paths?n=30&k=200&start=1:2&exact",
        "/probability/paths?n=8&k=1e5&start=1:2&up_to&exact",
        "/probability/paths?n=40&k=1e18&start=1:2&target=7:9&up_to",
        "/probability/paths?n=20&k=1e18&start=1:2&target=7:9&up_to&modulus=2^53",
        "/probability?n=100&k=500&start=1:2&exact",
        "/probability/paths?n=1300&k=866&start=0:0&target=1299:1299&exact",
        "/probability/paths?n=inf&k=200&target=start&exact",
        "/probability/paths?n=24&k=1e18&start=1:2&blocked=3:3,9:4",
        "/probability/paths?n=100&k=1e18&start=1:2&target=7:9&piece=rook",
        "/probability/paths?n=20&k=100&start=1:2&target=7:9&piece=queen&exact",
        "/probability/sequence?n=8&k=1e5&start=1:2",
        "/probability/sequence?n=30&k=500&start=1:2&exit&exact",
        "/probability/recurrence?n=16&start=1:2&target=7:9&up_to",
        "/probability/map?n=100&k=100&exact",
        "/probability?n=20&k=300&start=1:2&target=7:10&legal&exact",
        "/probability?n=8&k=3e4&start=0:0&target=7:7&legal&exact",
    ] {
        let (cost, solve) = planned(url);
        table.check(url.trim_start_matches("/probability"), cost, solve);
    }
}

pub fn fits(table: &Fits) {
    let paths = |query: &str| format!("/probability/paths?start=0:0&{query}");
    table.questions(counting::pruning::MODEL, &[&paths("n=1300&k=866&target=1299:1299")]);
    table.questions(counting::refinement::MODEL, &[&paths("n=100&k=1e18&target=7:9&piece=rook")]);
}
