//! The rows for walks by legal moves only: their probabilities, and their times of arrival.

use knightwalk::internals::solver::calibration::legal as models;

use crate::harness::{Estimates, Fits, planned};

const NAMED: [&str; 7] = ["knight", "king", "wazir", "ferz", "camel", "zebra", "giraffe"];

/// Questions that must be admitted, and answered, within the default deadline.
pub fn deadlines(table: &Estimates) {
    let check = |question: &str| {
        let (cost, solve) = planned(&format!("/probability{question}"));
        table.check_deadline(question, cost, solve);
    };
    for piece in NAMED {
        // A narrow board is a maze to the longer leapers.
        for size in ["n=50&k=1e6", "height=11&width=50&k=1e9", "n=50&k=1e18", "n=500&k=1000"] {
            check(&format!("/distribution?{size}&start=1:2&piece={piece}&legal"));
        }
        check(&format!("?n=1e7&k=1e18&start=1:2&target=7:10&piece={piece}&legal"));
        check(&format!("/arrival?n=2000&start=1:2&target=1999:1998&piece={piece}"));
    }
    // The dearest k is one at which the walk has mixed, and no bound proves it yet.
    check("?n=500&k=1e7&start=1:2&target=407:310&legal");
    check("?n=1e9&k=1e13&start=center&target=501000000:500000000&legal");
}

pub fn estimates(table: &Estimates) {
    for question in [
        "?n=50&k=1e6&start=1:2&target=7:10&legal",
        "?n=500&k=6e4&start=0:0&target=499:499&legal",
        "?n=300&k=1e6&start=1:2&target=7:10&piece=king&legal",
        "?n=300&k=1000&start=1:2&target=7:10&blocked=3:3&legal",
        "?n=100&k=1e6&start=1:2&target=7:10&piece=queen&blocked=3:3&legal",
        "?n=500&k=1e18&start=1:2&target=7:10&stay&legal",
        "?n=30&k=1e6&start=1:2&target=7:10&legal&method=matrix_power",
        "?n=50&k=1000&start=1:2&target=7:10&legal&method=backward",
        "/curve?n=200&k=1e5&start=1:2&target=7:10&legal&points=10001",
        "/arrival?n=1000&start=0:0&target=999:999",
        "/arrival?height=700&width=997&start=0:0&target=699:996&piece=zebra",
        "/arrival?n=1e9&start=1:2&piece=99:100",
    ] {
        let (cost, solve) = planned(&format!("/probability{question}"));
        table.check(question, cost, solve);
    }
}

pub fn fits(table: &Fits) {
    let fit = |model, question: &str| table.questions(model, &[&format!("/probability{question}")]);
    fit(models::distribution::MODEL, "/distribution?n=500&k=1e18&start=1:2&legal");
    fit(models::periodic::MODEL, "/arrival?n=1e9&start=1:2&piece=99:100");
    fit(
        models::sliding::MODEL,
        "?height=2&width=300&k=1e4&start=1:2&target=1:10&piece=bishop&legal&method=stencil",
    );
    fit(models::chebyshev::MODEL, "?height=4&width=1000&k=1e6&start=1:2&target=1:10&legal");
    fit(models::border::MODEL, "/arrival?n=1000&start=0:0&target=999:999");
}
