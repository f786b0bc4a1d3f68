//! A piece makes random leaps on a board: how likely is it to stay on, and what follows from that.
//!
//! Each module uses only those below it in this list:
//!
//! - [`plans`]: what the API calls, with a function for each question.
//! - [`methods`]: the algorithms, each with `estimate` and `run`, and the tables that list them.
//! - `count_task`: a count of paths, as a graph for the one count of walks.
//! - `task`: what those algorithms are given, and what they return.
//! - `grid`: the vectorised sweep that the stencil and the Krylov methods share.
//! - `space`: the walk, and its reduction to the squares that matter.

mod count_task;
mod fraction;
mod grid;
pub mod methods;
pub mod plans;
mod probability_grid;
mod space;
mod task;

pub use super::scaled::Scaled;
pub use count_task::CountTask;
pub use fraction::Fraction;
pub use probability_grid::ProbabilityGrid;
pub use space::Walk;
pub use task::{
    ArrivalTask, ExactCount, GridTask, HittingTime, Lifetime, LifetimeTask, Method, ShortestPaths,
    ShortestWay, SurvivalTask, tolerance,
};
