//! The board's planners against what their plans really take.

use knightwalk::internals::solver::calibration::board as models;

use crate::harness::{Estimates, Fits, planned};

const QUESTIONS_ASKED: &[&str] = &[
    "?n=8&k=30&start=1:2",
    "?n=25&k=100&start=1:2",
    "?n=100&k=1000&start=1:2&method=stencil",
    "?n=500&k=1000&start=1:2&method=stencil",
    "?n=1000&k=4000&start=400:400&method=stencil",
    "?n=2000&k=4000&start=400:400&target=450:450&method=stencil",
    "?height=200&width=300&k=1000&start=1:2&piece=king&method=stencil",
    "?height=200&width=300&k=1000&start=1:2&piece=king,knight,camel&method=stencil",
    "?height=3&width=1e9&k=2000&start=1:2&method=stencil",
    "?n=250&k=200&start=3:4&piece=99:100&method=stencil",
    "?height=5&width=3001&k=1500&start=2:0&target=2:3000",
    "?n=25&k=100&start=1:2&method=forward",
    "?n=200&k=200&start=1:2&method=forward",
    "?n=25&k=100&start=1:2&method=backward",
    "?n=200&k=200&start=1:2&method=backward_last",
    "?n=8&k=1e18&start=1:2&method=matrix_power",
    "?n=30&k=1e6&start=1:2&method=matrix_power",
    "?n=60&k=1e18&start=1:2&method=matrix_power",
    "?n=8&k=1e18&start=1:2",
    "?n=25&k=1e18&start=1:2",
    "?n=100&k=1e4&start=1:2",
    "?n=301&k=1e18&start=1:2",
    "?n=500&k=1e4&start=1:2",
    "?n=1000&k=1e5&start=1:2",
    "?n=1000&k=1e18&start=1:2",
    "?n=2000&k=1e18&start=1:2",
    "?n=1e9&k=1000&start=1:2",
    "?n=1e9&k=2e4&start=1:2",
    "?n=1e9&k=1e6&start=1:5e8",
    "?n=300&k=1e6&start=1:2&target=70:81",
    "?n=300&k=1e12&start=1:2&piece=king",
    "?n=300&k=1e12&start=1:2&piece=wazir",
    "?height=300&width=700&k=5000&start=1:2&piece=camel",
    "?height=3&width=2000&k=1e18&start=1:2",
    "?n=250&k=1e18&start=3:4&piece=1:20",
    "?n=25&k=100&start=1:2&exact",
    "?n=25&k=2000&start=1:2&exact",
    "?n=100&k=500&start=1:2&exact",
    "?n=1e9&k=100&start=1:2&exact",
    "?n=8&k=1e5&start=1:2&exact",
    "?n=8&k=2e6&start=1:2&exact",
    "?n=20&k=2e4&start=1:2&exact",
    "?n=8&k=1e5&start=1:2&piece=knight,wazir&exact",
    "/curve?n=8&k=100&start=1:2",
    "/curve?n=100&k=1e6&start=1:2",
    "/curve?n=100&k=1e5&start=1:2&target=90:90&points=10001",
    "/map?n=8&k=30",
    "/map?n=200&k=1e18&piece=1:20&normalize",
    "/map?n=500&k=300",
    "/map?n=500&k=1e18&normalize",
    "/distribution?n=300&k=300&start=1:2",
    "/distribution?n=300&k=1e9&start=1:2&normalize",
    "/lifetime?n=8&start=1:2",
    "/lifetime?n=500&start=1:2",
    "/lifetime?n=30&start=1:2&exact",
    "/lifetime?n=100&start=1:2&exact",
    "/arrival?n=8&start=a1&target=h8",
    "/arrival?n=100&start=1:2&target=70:81",
    "/arrival?n=400&start=1:2&target=70:81",
    "/arrival?n=30&start=1:2&target=7:20&exact",
    "/arrival?n=1000&start=1:2&piece=camel&stay",
];

/// Each row goes the whole way from a query to its JSON.
pub fn estimates(estimates: &Estimates) {
    for question in QUESTIONS_ASKED {
        let url = format!("/probability{question}");
        let (cost, work) = planned(&url);
        estimates.check(&url, cost, work);
    }
}

/// For each cost model, questions that spend most of their time on what it prices.
pub fn fits(table: &Fits) {
    let fit = |model, questions: &[&str]| {
        let urls: Vec<String> = questions.iter().map(|question| format!("/probability{question}")).collect();
        table.questions(model, &urls.iter().map(String::as_str).collect::<Vec<_>>());
    };
    fit(models::overhead::MODEL, &["?n=8&k=0&start=1:2", "/map?n=500&k=1"]);
    fit(models::search::MODEL, &["/arrival?n=1000&start=1:2&piece=camel&stay"]);
    fit(models::textbook::MODEL, &["?n=200&k=200&start=1:2&method=forward"]);
    fit(models::matrix_power::MODEL, &["?n=60&k=1e6&start=1:2&method=matrix_power"]);
    fit(models::small_matrix::MODEL, &["?n=8&k=300&start=1:2&method=stencil"]);
    fit(models::wide_range::MODEL, &["?height=5&width=3001&k=1500&start=2:0&target=2:3000"]);
    fit(
        models::grid::MODEL,
        &["?n=500&k=1000&start=1:2&method=stencil", "?n=200&k=1000&start=1:2&piece=king&method=stencil"],
    );
    fit(models::lanczos::MODEL, &["?n=25&k=1e18&start=1:2&method=lanczos"]);
    fit(models::conjugate_gradients::MODEL, &["/arrival?n=8&start=a1&target=h8"]);
    fit(models::dixon::MODEL, &["/lifetime?n=30&start=1:2&exact"]);
}
