//! No solve holds more memory than its plan said, so the budget for all solves together holds.
//!
//! The allocator counts the bytes of every thread, so this is a program of its own, with one test.

use knightwalk::internals::{parse_url, solver::Job};
use peak_alloc::PeakAlloc;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

/// `WIDEST` in a URL stands for this: the most keys, with the most hops and the highest quota.
const WIDEST: &str = "keypad=1234567890/QWERTYUIOP/ASDFGHJKL/ZXCVBNM&piece=queen&at_most=10:AEIOU";

const URLS: &[&str] = &[
    "/probability?n=8&k=30&start=1:2",
    "/probability?n=25&k=100&start=1:2",
    "/probability?n=100&k=60&start=1:2&method=forward",
    "/probability?n=100&k=60&start=1:2&method=backward",
    "/probability?n=100&k=60&start=1:2&method=backward_last",
    "/probability?n=20&k=1e6&start=1:2&method=matrix_power",
    "/probability?n=400&k=400&start=150:150&method=stencil",
    "/probability?n=400&k=400&start=150:150&target=170:170&method=stencil",
    "/probability?n=250&k=20&start=3:4&piece=99:100&method=stencil",
    "/probability?height=5&width=2001&k=1000&start=2:0&target=2:2000",
    "/probability?n=200&k=1e18&start=1:2&method=lanczos",
    "/probability?n=100&k=1e6&start=1:2&target=70:81&method=lanczos",
    "/probability?n=100&k=1e12&start=1:2&piece=1:20&method=lanczos",
    "/probability/map?n=60&k=1e12&piece=1:20&normalize",
    "/probability?n=1e9&k=1000&start=1:2",
    "/probability?n=1e9&k=100&start=1:2&blocked=3:3,90:7",
    "/probability?n=200&k=700&start=1:2&target=7:10&blocked=3:3,90:7",
    "/probability?n=12&k=1e18&start=1:2&blocked=3:3,9:7&stay",
    "/probability?n=1e9&k=1e15&start=1:2",
    "/probability?n=1e9&k=1e6&start=1:2&piece=giraffe",
    "/probability?height=40&width=1e6&k=1e9&start=1:2&piece=giraffe",
    "/probability?n=1e9&k=1e9&start=1:2&piece=king",
    "/probability?n=25&k=500&start=1:2&exact",
    "/probability?n=8&k=1e5&start=1:2&exact",
    "/probability/curve?n=100&k=1e5&start=1:2&target=90:90&points=10001",
    "/probability/map?n=300&k=100",
    "/probability/map?n=200&k=1e18&normalize",
    "/probability/distribution?n=200&k=200&start=1:2",
    "/probability/lifetime?n=200&start=1:2",
    "/probability/lifetime?n=1e4&start=center&piece=camel&percentile=50",
    "/probability/lifetime?n=30&start=1:2&exact",
    "/probability/arrival?n=100&start=1:2&target=70:81",
    "/probability/arrival?n=14&start=1:2&target=7:10&exact",
    "/probability/paths?n=200&k=200&start=1:2&target=70:80",
    "/probability/paths?n=30&k=200&start=1:2&exit&exact",
    "/probability/paths?n=8&k=1e5&start=1:2&up_to&exact",
    "/probability/paths?n=20&k=1e18&start=1:2&target=7:9&up_to",
    "/probability/paths?n=12&k=1e18&start=1:2&target=7:9&up_to&modulus=2^53",
    "/probability/paths?n=301&k=200&start=0:0&target=300:300&exact",
    "/probability/paths?n=inf&k=120&target=start&exact",
    "/probability/paths?n=16&k=1e18&start=1:2&blocked=3:3,9:4",
    "/probability/paths?n=40&k=1e18&start=1:2&target=7:9&piece=rook",
    "/probability/paths?n=20&k=100&start=1:2&target=7:9&piece=queen&exact",
    "/probability/sequence?n=8&k=1e5&start=1:2",
    "/probability/sequence?n=30&k=500&start=1:2&exit&exact",
    "/probability/recurrence?n=10&start=1:2&target=7:9&up_to",
    "/probability/map?n=100&k=100&exact",
    "/probability?n=12&k=100&start=1:2&target=7:10&blocked=3:3&legal&exact",
    "/probability?n=50&k=1e6&start=1:2&target=7:10&legal",
    "/probability?n=300&k=1e18&start=1:2&target=7:10&legal",
    "/probability?n=20&k=1e6&start=1:2&target=7:10&piece=king&legal&method=matrix_power",
    "/probability?n=50&k=100&start=1:2&target=7:10&legal&method=backward",
    "/probability?n=20&k=200&start=1:2&target=7:10&legal&exact",
    "/probability?n=8&k=3e4&start=0:0&target=7:7&legal&exact",
    "/probability/curve?height=11&width=12&k=1e7&start=0:0&target=5:5&piece=5:6&legal&points=1001",
    "/probability/distribution?n=200&k=200&start=1:2&legal",
    "/probability/distribution?n=100&k=5000&start=1:2&legal",
    "/probability?n=1e6&k=1e18&start=1:2&target=7:10&legal",
    "/probability?n=60&k=1e18&start=1:2&target=7:10&piece=queen&blocked=3:3&legal&method=stencil",
    "/probability?n=60&k=30&start=1:2&target=7:10&piece=queen&blocked=3:3&legal",
    "/probability/arrival?height=200&width=300&start=1:2&target=70:81&piece=giraffe",
    "/probability/arrival?n=1e9&start=1:2&piece=camel",
    "/probability/lifetime?n=60&start=1:2&blocked=5:5,20:31",
    "/probability/arrival?n=60&start=1:2&target=50:41&blocked=5:5,20:31",
    "/probability/arrival?n=30&start=0:0&target=29:7&piece=queen",
    "/probability/arrival?n=10&start=1:2&target=7:7&piece=queen&blocked=5:5&exact",
    "/probability/distance?n=300&start=0:0&target=299:299&blocked=5:5&paths",
    "/probability/distance?n=inf&target=300:-200&piece=zebra,1:9&paths",
    "/probability/distance?n=1e9&start=0:0&target=5e8:7&piece=queen&paths",
    "/probability/distance?height=3&width=1e9&start=0:0&target=bottom_right",
    "/probability/reach?n=300&start=1:2&piece=queen&blocked=5:5",
    "/probability/reach?height=250000&width=1&start=0:0&piece=wazir",
    "/dialer?n=1e18",
    "/dialer?n=1e6&exact",
    "/dialer?n=12&method=recursion",
    "/dialer?n=1e4&method=memo",
    "/dialer?n=100&method=memo&exact&WIDEST",
    "/dialer?n=1e3&method=bottom_up&exact&WIDEST",
    "/dialer?n=1e18&method=recurrence&WIDEST",
    "/dialer?n=1e3&method=recurrence&exact&WIDEST",
    "/dialer?n=1e18&by=end&up_to",
    "/dialer?n=1e5&by=start&up_to&exact",
    "/dialer?n=300&by=end&up_to&exact&method=bottom_up&WIDEST",
    "/dialer?n=1e3&by=end&up_to&exact&method=recurrence&keypad=ABCDE/FGHIJ/KLMNO&piece=pawn,knight&at_most=3:A",
    "/dialer?n=1e18&exact&piece=pawn&stay&by=end",
    "/dialer?n=13&distinct&piece=rook&keypad=0123456789ABC",
    "/dialer?n=1e18&distinct&up_to&by=end&exact&piece=rook&keypad=0123456789ABC",
    "/dialer?n=4&distinct&WIDEST",
    "/dialer?n=12&distinct&piece=wazir&keypad=012345/6789AB/CDEFGH/IJKLMN/OPQRST/UVWXYZ",
    "/dialer/numbers?n=13&distinct&piece=rook&keypad=0123456789ABC",
    "/dialer/check?number=6040434",
    "/dialer/check?number=55",
    "/dialer?n=12&distinct&piece=wazir&keypad=012345/6789AB/CDEFGH/IJKLMN/OPQRST/UVWXYZ&method=bottom_up",
    "/dialer/numbers?n=12&sample&limit=1e3&distinct&piece=zebra&keypad=012345/6789AB/CDEFGH/IJKLMN/OPQRST/UVWXYZ",
    "/dialer/recurrence?distinct&piece=zebra&keypad=012345/6789AB/CDEFGH/IJKLMN/OPQRST/UVWXYZ",
    "/dialer/sequence?n=1e5&distinct&exact",
    "/dialer/sequence?n=1e5",
    "/dialer/sequence?n=3e3&exact",
    "/dialer/numbers?n=1e3&limit=1e3",
    "/dialer/numbers?n=100&limit=1e3&sample&WIDEST",
    "/dialer/recurrence",
    "/dialer/recurrence?WIDEST",
];

#[test]
fn no_solve_holds_more_memory_than_was_planned() {
    // At its first large product on a thread, faer reserves twice the level 3 cache for good. It
    // touches only as much of that as it packs, so this is no part of a solve's memory.
    drop(faer::Mat::<f64>::ones(256, 256) * faer::Mat::<f64>::ones(256, 256));
    let mut overruns = Vec::new();
    for url in URLS {
        let question = parse_url(&url.replace("WIDEST", WIDEST)).expect(url);
        // The first plan may fill a table that all later ones share. What the second holds counts.
        drop(question.plan());
        let before = ALLOCATOR.current_usage();
        let plan = question.plan().expect(url);
        ALLOCATOR.reset_peak_usage();
        let cost = plan.cost;
        plan.run(&Job::default()).expect(url);
        let held = ALLOCATOR.peak_usage() - before;
        assert!(held > 0, "the allocator did not see {url}");
        if held as f64 > cost.bytes {
            overruns.push(format!("{url} held {held} bytes, and {:.0} were planned", cost.bytes));
        }
    }
    assert!(overruns.is_empty(), "{overruns:#?}");
}
