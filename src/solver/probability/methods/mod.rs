//! The board's algorithms. Each opens with what it finds, when it applies, its cost and its error.
//!
//! The tables below list them by task. To add one, implement `Algorithm` in a new file, and give it a
//! line. Those that suit small tasks come first, since the planner stops at a very cheap one.

pub mod dixon;
pub mod fewest_moves;
pub mod hitting_time;
pub mod inspection;
pub mod lanczos;
pub mod legal;
pub mod matrix_power;
pub mod maze;
pub mod round_trip;
pub mod settled_shape;
pub mod spectral;
pub mod stencil;
pub mod textbook;
mod vector;

use super::{
    count_task::CountTask,
    task::{ArrivalTask, DistanceTask, ExactLifetimeTask, GridTask, LifetimeTask, Method, SurvivalTask},
};
use crate::solver::{
    counting,
    planner::{Line, auto, on_request, unnamed},
};

/// The probability of a walk after some numbers of moves.
pub static SURVIVAL: &[Line<SurvivalTask>] = &[
    auto(
        Method::Stencil,
        &[&stencil::SmallMatrix, &stencil::Halfway, &stencil::BothEnds, &stencil::Outward, &stencil::Sweep],
    ),
    auto(Method::Lanczos, &[&lanczos::Lanczos]),
    auto(Method::Spectral, &[&spectral::Spectral]),
    auto(Method::Stencil, &[&stencil::WideRange]),
    auto(Method::MatrixPower, &[&matrix_power::MatrixPower]),
    on_request(Method::Forward, &[&textbook::Forward]),
    on_request(Method::Backward, &[&textbook::Backward]),
    on_request(Method::BackwardLast, &[&textbook::BackwardLast]),
];

/// That probability from every square.
pub static GRID: &[Line<GridTask>] = &[
    auto(Method::Stencil, &[&stencil::Sweep]),
    auto(Method::Lanczos, &[&lanczos::Lanczos]),
    auto(Method::MatrixPower, &[&matrix_power::MatrixPower, &settled_shape::SettledShape]),
];

/// A count of paths, or its residue.
pub static COUNT: &[Line<CountTask>] =
    &[unnamed(&[&counting::CountingSweep]), unnamed(&[&counting::Jump]), unnamed(&[&round_trip::RoundTrip])];

/// How long a piece lasts.
pub static LIFETIME: &[Line<LifetimeTask>] = &[
    unnamed(&[&inspection::Inspection, &maze::Maze]),
    auto(Method::Lanczos, &[&lanczos::Lanczos]),
    auto(Method::Spectral, &[&spectral::Spectral]),
];

/// The mean lifetime as a fraction.
pub static EXACT_LIFETIME: &[Line<ExactLifetimeTask>] = &[unnamed(&[&inspection::Inspection, &dixon::Dixon])];

/// How long a piece takes to reach a square.
pub static ARRIVAL: &[Line<ArrivalTask>] = &[
    unnamed(&[
        &inspection::Inspection,
        &hitting_time::ForcedMove,
        &hitting_time::ReturnTime,
        &maze::Maze,
        &hitting_time::ConjugateGradients,
    ]),
    unnamed(&[&hitting_time::BorderGradients]),
    unnamed(&[&dixon::Dixon]),
];

/// The fewest moves to a square.
pub static DISTANCE: &[Line<DistanceTask>] = &[unnamed(&[
    &fewest_moves::Evident,
    &fewest_moves::EmptyBoard,
    &fewest_moves::TwoMoves,
    &fewest_moves::BoardSearch,
])];

/// The probability of a walk that makes only legal moves.
pub static LEGAL: &[Line<SurvivalTask>] = &[
    auto(Method::Stencil, &[&legal::StationaryLimit]),
    auto(Method::Stencil, &[&legal::Averaging]),
    auto(Method::Stencil, &[&legal::Chebyshev]),
    auto(Method::MatrixPower, &[&matrix_power::MatrixPower]),
    auto(Method::Backward, &[&stencil::WideRange]),
];

/// Where such a walk ends.
pub static LEGAL_GRID: &[Line<GridTask>] = &[
    unnamed(&[&legal::StationaryLimit]),
    unnamed(&[&legal::Averaging]),
    unnamed(&[&legal::Chebyshev]),
    unnamed(&[&matrix_power::MatrixPower]),
];
