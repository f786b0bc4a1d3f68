//! Times the solvers against their baselines, and the planners' estimates against the truth.
//!
//! `cargo bench --bench solvers [FILTER]` runs the rows whose names contain the filter. Every row of
//! the first table is named `speed …`, and every row of the second `estimate …`.

mod arithmetic;
mod board;
mod board_estimates;
mod dialer;
mod harness;
mod textbook;

use harness::{Estimates, Speeds};

#[global_allocator]
static ALLOCATOR: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

fn main() {
    // Cargo adds `--bench` to the arguments.
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();

    let speeds = Speeds::new(&filter);
    board::speeds(&speeds);
    dialer::speeds(&speeds);

    let estimates = Estimates::new(&filter);
    arithmetic::estimates(&estimates);
    board_estimates::estimates(&estimates);
    dialer::estimates(&estimates);
}
