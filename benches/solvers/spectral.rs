//! The sizes that only the spectral method reaches. Each starts on row 1, column 2, unless it says otherwise.

use std::hint::black_box;

use knightwalk::internals::solver::calibration::board::spectral::MODEL;

use crate::{
    harness::{Estimates, Fits, Speeds, Target::Within, planned},
    textbook::survival,
};

/// The slowest k at n=10^9: its window is the whole board, on which the most modes are alive.
const LARGEST: &str = "/probability?n=1e9&k=3.1e15&start=center";

/// A tenth of the default deadline, in plain sweeps of n=100, k=1000, which take about 50 ms each.
const TENTH_OF_THE_DEADLINE: f64 = 20.0;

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
    compare("k=10^12", 1.0, "/probability?n=1e9&k=1e12&start=1:2");
    compare("k=3·10^15, centre", 1.0, LARGEST);
    compare("k=10^18", 1.0, "/probability?n=1e9&k=1e18&start=1:2");
    for (work, url) in [
        ("a far target", "/probability?n=1e9&k=1e15&start=center&target=700000000:500000000"),
        ("lifetime", "/probability/lifetime?n=1e9&start=1:2"),
        ("median", "/probability/lifetime?n=1e9&start=center&percentile=50"),
        ("curve", "/probability/curve?n=1e9&k=1e15&start=1:2"),
        ("log curve", "/probability/curve?n=1e9&k=1e15&start=1:2&spacing=log"),
    ] {
        compare(work, TENTH_OF_THE_DEADLINE, url);
    }
    for piece in ["king", "wazir", "ferz", "camel", "zebra", "giraffe", "king,knight"] {
        // From the centre, a wazir would not reach an edge in so few moves.
        let url = format!("/probability?n=1e9&k=3.1e15&start=400000000:400000000&piece={piece}");
        compare(piece, TENTH_OF_THE_DEADLINE, &url);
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
