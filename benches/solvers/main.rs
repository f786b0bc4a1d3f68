//! Times the solvers against their baselines, and the planners' estimates against the truth.
//!
//! `cargo bench --bench solvers [FILTER]` runs the rows whose names contain the filter, and fails if
//! one falls below its floor, or exceeds its plan.
//! The rows of the three tables are named `speed …`, `estimate …` and `fit …`.

mod arithmetic;
mod blocked;
mod board;
mod board_estimates;
mod counting;
mod dialer;
mod distances;
mod harness;
mod legal;
mod spectral;
mod textbook;

use std::process::ExitCode;

use harness::{Estimates, Fits, Speeds};

#[global_allocator]
static ALLOCATOR: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

fn main() -> ExitCode {
    // Cargo adds `--bench` to the arguments.
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();

    // faer reserves address space at a thread's first large product, which is no part of any solve.
    drop(faer::Mat::<f64>::ones(256, 256) * faer::Mat::<f64>::ones(256, 256));

    let speeds = Speeds::new(&filter);
    board::speeds(&speeds);
    blocked::speeds(&speeds);
    counting::speeds(&speeds);
    distances::speeds(&speeds);
    spectral::speeds(&speeds);
    dialer::speeds(&speeds);

    let estimates = Estimates::new(&filter);
    arithmetic::estimates(&estimates);
    board_estimates::estimates(&estimates);
    blocked::estimates(&estimates);
    counting::estimates(&estimates);
    counting::deadlines(&estimates);
    legal::estimates(&estimates);
    legal::deadlines(&estimates);
    distances::estimates(&estimates);
    spectral::estimates(&estimates);
    dialer::estimates(&estimates);
    dialer::deadlines(&estimates);

    let fits = Fits::new(&filter);
    arithmetic::fits(&fits);
    board_estimates::fits(&fits);
    legal::fits(&fits);
    distances::fits(&fits);
    spectral::fits(&fits);
    dialer::fits(&fits);
    counting::fits(&fits);

    harness::verdict()
}
