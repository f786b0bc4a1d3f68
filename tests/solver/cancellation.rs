//! Every method stops in the middle of its work once it is cancelled.
//!
//! No clock is read. A method's main loop is shown to have checkpoints by counting them: a question
//! that takes more of that loop, and nothing more of any other work, must pass more checkpoints. The
//! job is then cancelled at one of those, and the solve must end there.

use knightwalk::internals::{
    domain::big::{Natural, prelude::*},
    parse_url,
    solver::{Halt, Job, big},
};

/// A URL whose last parameter has no value yet, and a smaller and a larger value for it.
type Row = (&'static str, u64, u64);

const BOARD: &[Row] = &[
    ("/probability?n=8&start=1:2&method=forward&k=", 10, 100),
    ("/probability?n=8&start=1:2&method=backward&k=", 10, 100),
    ("/probability?n=8&start=1:2&method=backward_last&k=", 10, 100),
    ("/probability?n=8&start=1:2&method=matrix_power&k=", 100, 1_000_000),
    ("/probability?n=200&start=1:2&method=stencil&k=", 1000, 30_000),
    ("/probability?n=200&start=1:2&target=90:91&method=stencil&k=", 1000, 30_000),
    ("/probability?n=100&start=1:2&blocked=3:3&method=stencil&k=", 1000, 30_000),
    // The target is so far that the walks to it are beyond the range of a double.
    ("/probability?height=5&width=3001&start=2:0&target=2:3000&method=stencil&k=", 1500, 1502),
    ("/probability?k=1e9&start=1:2&method=lanczos&n=", 50, 700),
    ("/probability?k=1e12&start=1:2&method=spectral&n=", 50, 100_000),
    ("/probability?n=12&start=1:2&exact&k=", 20, 40),
    ("/probability?n=4&start=1:2&exact&k=", 1000, 100_000),
    ("/probability/curve?n=300&start=1:2&k=", 10, 40),
    ("/probability/map?n=300&k=", 10, 2000),
    ("/probability/distribution?n=300&start=1:2&k=", 1000, 2000),
    ("/probability/lifetime?start=1:2&piece=king,knight,camel,1:7&n=", 50, 700),
    ("/probability/lifetime?start=1:2&n=", 10_000, 1_000_000),
    ("/probability/lifetime?n=60&start=center&percentile=", 1, 99),
    ("/probability/lifetime?start=1:2&exact&n=", 6, 12),
    ("/probability/arrival?start=1:2&target=7:7&stay&n=", 20, 200),
    ("/probability/arrival?start=1:2&target=3:3&exact&n=", 6, 12),
    ("/probability/paths?n=12&start=1:2&exit&k=", 20, 40),
    ("/probability/paths?n=12&start=1:2&up_to&exact&k=", 20, 40),
    ("/probability/paths?n=inf&target=start&exact&k=", 20, 40),
    ("/probability/paths?n=8&start=1:2&k=", 1_000_000, 1_000_000_000_000),
    ("/probability/paths?n=8&start=1:2&modulus=1e6&k=", 1_000_000, 1_000_000_000_000),
    ("/probability/sequence?n=8&start=1:2&k=", 20, 40),
    ("/probability/recurrence?start=1:2&n=", 4, 8),
    ("/probability/map?n=8&exact&k=", 20, 400),
    ("/probability?n=300&start=1:2&target=7:10&legal&k=", 1000, 50_000),
    ("/probability?k=1e18&start=1:2&target=7:10&legal&blocked=3:3&n=", 20, 40),
    ("/probability?n=40&start=1:2&target=7:10&legal&blocked=3:3&k=", 20, 200),
    ("/probability?n=20&start=1:2&target=7:10&legal&piece=rook&k=", 4, 20),
    ("/probability/arrival?start=1:2&target=7:7&n=", 200, 300),
    ("/probability/lifetime?start=1:2&blocked=5:5&n=", 40, 60),
    ("/probability/arrival?start=1:2&target=7:9&piece=queen&n=", 12, 30),
    ("/probability/distance?start=0:0&target=bottom_right&piece=zebra&n=", 20, 200),
    ("/probability/distance?start=0:0&target=bottom_right&paths&n=", 20, 200),
    ("/probability/reach?start=1:2&n=", 20, 200),
    ("/probability?n=12&start=1:2&target=7:10&legal&method=matrix_power&k=", 100, 1_000_000),
    ("/probability?n=12&start=1:2&target=7:10&legal&method=backward&k=", 20, 40),
    ("/probability?n=12&start=1:2&target=7:10&legal&exact&k=", 20, 40),
    ("/probability?n=4&start=1:2&target=1:2&legal&exact&k=", 1000, 100_000),
    ("/probability/distribution?n=300&start=1:2&legal&k=", 1000, 50_000),
];

const DIALER: &[Row] = &[
    ("/dialer?method=recursion&n=", 5, 10),
    ("/dialer?method=recursion&exact&n=", 5, 10),
    ("/dialer?method=memo&n=", 10, 100),
    ("/dialer?method=memo&exact&n=", 10, 100),
    ("/dialer?method=bottom_up&n=", 10, 100),
    ("/dialer?method=bottom_up&exact&n=", 10, 100),
    ("/dialer?method=recurrence&piece=king&n=", 100, 1_000_000),
    ("/dialer?method=recurrence&piece=king&exact&n=", 100, 10_000),
    ("/dialer?method=bottom_up&by=end&n=", 10, 100),
    ("/dialer?by=start&up_to&n=", 100, 1_000_000),
    ("/dialer?by=start&up_to&exact&n=", 100, 10_000),
    // The tables have equally many rows, but the second graph has more states to build.
    ("/dialer?n=6&distinct&piece=rook&keypad=", 12_345_678, 1_234_567_890),
    ("/dialer?distinct&keypad=012345/6789AB/CDEFGH/IJKLMN/OPQRST/UVWXYZ&method=recursion&n=", 5, 8),
    ("/dialer/check?number=", 604, 604_040_404),
    ("/dialer/sequence?n=", 10, 100),
    ("/dialer/sequence?exact&n=", 10, 100),
    ("/dialer/numbers?limit=1&n=", 10, 100),
    ("/dialer/numbers?n=10&limit=", 10, 100),
    ("/dialer/numbers?sample&n=", 10, 100),
    ("/dialer/recurrence?piece=king&at_most=1:", 5, 1),
];

/// Checks that `solve` passes more checkpoints at the larger size, and can stop at one of them.
fn assert_stops_midway<T>(
    name: &str,
    [small, large]: [u64; 2],
    solve: impl Fn(u64, &Job) -> Result<T, Halt>,
) {
    let checkpoints = |size| {
        let job = Job::cancelled_after(i64::MAX);
        assert_eq!(solve(size, &job).err(), None, "{name}{size}");
        i64::MAX - job.checkpoints_left()
    };
    let (fewer, more) = (checkpoints(small), checkpoints(large));
    assert!(fewer < more, "{name}{large} passes {more} checkpoints, and {name}{small} passes {fewer}");

    let job = Job::cancelled_after(fewer.midpoint(more) - 1);
    assert_eq!(solve(large, &job).err(), Some(Halt::Cancelled), "{name}{large}");
    assert_eq!(job.checkpoints_left(), -1, "{name}{large} went on after a checkpoint had failed");
}

fn assert_each_stops_midway(rows: &[Row]) {
    for &(url, small, large) in rows {
        assert_stops_midway(url, [small, large], |size, job| {
            parse_url(&format!("{url}{size}"))?.plan()?.run(job)
        });
    }
}

#[test]
fn every_method_of_the_board_stops_midway() {
    assert_each_stops_midway(BOARD);
}

#[test]
fn every_method_of_the_dialer_stops_midway() {
    assert_each_stops_midway(DIALER);
}

#[test]
fn one_long_product_or_conversion_stops_midway() {
    let number = |exponent| Natural::from(3_u8).pow(exponent);
    assert_stops_midway("the square of 3^", [100, 1000], |exponent, job| {
        big::multiply_in_pieces(&number(exponent), &number(exponent), 256, job)
    });
    assert_stops_midway("the digits of 3^", [100, 1000], |exponent, job| {
        big::decimal_in_pieces(&number(exponent), 64, job)
    });
}
