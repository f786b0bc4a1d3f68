//! The sizes that only the spectral method reaches. Each starts on row 1, column 2, unless it says otherwise.

use std::hint::black_box;

use knightwalk::internals::solver::calibration::board::spectral::MODEL;

use crate::{
    harness::{Estimates, Fits, Floor::Within, Speeds, planned},
    textbook::survival,
};

/// The slowest k at n=10^9: its window is the whole board, on which the most modes are alive.
const LARGEST: &str = "/probability?n=1e9&k=3.1e15&start=center";

const QUESTIONS: &[&str] = &[
    "/probability?n=1000&k=1e5&start=1:2",
    "/probability?n=1e9&k=1e6&start=1:2",
    "/probability?n=1e9&k=1e18&start=1:2",
    LARGEST,
    "/probability?n=1e9&k=1e10&start=1:2&target=400000:400001",
    "/probability?height=8&width=1e9&k=1e12&start=1:2",
    "/probability?n=1e9&k=1e12&start=1:2&piece=king",
    "/probability?n=1e9&k=1e12&start=1:2&piece=camel",
    "/probability?n=1e9&k=1e12&start=1:2&piece=giraffe",
    "/probability/curve?n=1e9&k=1e15&start=1:2",
    "/probability/lifetime?n=1e9&start=1:2",
    "/probability/lifetime?n=1e9&start=center&percentile=50",
];

pub fn speeds(speeds: &Speeds) {
    let compare = |work: &str, most: f64, url: &str| {
        let work = format!("auto, n=10^9, {work}, against the plain n=100, k=1000");
        speeds.compare(&work, Within(most), || survival(black_box(100), black_box(1000)), planned(url).1);
    };
    for (work, most, url) in [
        ("k=10^12", 0.3, "/probability?n=1e9&k=1e12&start=1:2"),
        ("k=3·10^15, centre", 0.8, LARGEST),
        ("k=10^18", 0.5, "/probability?n=1e9&k=1e18&start=1:2"),
        ("a far target", 5.0, "/probability?n=1e9&k=1e15&start=center&target=700000000:500000000"),
        ("lifetime", 0.7, "/probability/lifetime?n=1e9&start=1:2"),
        ("median", 3.5, "/probability/lifetime?n=1e9&start=center&percentile=50"),
        ("curve", 1.15, "/probability/curve?n=1e9&k=1e15&start=1:2"),
        ("log curve", 3.7, "/probability/curve?n=1e9&k=1e15&start=1:2&spacing=log"),
    ] {
        compare(work, most, url);
    }
    for (piece, most) in [
        ("king", 0.15),
        ("wazir", 0.17),
        ("ferz", 0.85),
        ("camel", 11.0),
        ("zebra", 2.0),
        ("giraffe", 9.0),
        ("king,knight", 0.4),
    ] {
        // From the centre, a wazir would not reach an edge in so few moves.
        let url = format!("/probability?n=1e9&k=3.1e15&start=400000000:400000000&piece={piece}");
        compare(piece, most, &url);
    }
}

pub fn estimates(estimates: &Estimates) {
    for url in QUESTIONS {
        let (cost, solve) = planned(url);
        estimates.check(url, cost, solve);
    }
}

pub fn fits(fits: &Fits) {
    fits.questions(MODEL, QUESTIONS);
}
