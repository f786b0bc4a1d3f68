//! A piece makes random leaps on a board: how likely is it to stay on, and what follows from that.
//!
//! Each module uses only those below it in this list:
//!
//! - `percentile`: a search that asks for one curve after another.
//! - `counting_plans` and `plans`: what the API calls. Each question has a type with `plan` and `run`.
//! - `planner`: the table of algorithms, and the choice among them.
//! - [`methods`]: the algorithms, each with `estimate` and `run`.
//! - `algorithm`: the trait that they implement, and the tasks that they are given.
//! - `grid`: the vectorised sweep that the stencil and the Krylov methods share.
//! - `space`: the walk, and its reduction to the squares that matter.

mod algorithm;
mod counting_plans;
mod fraction;
mod grid;
pub mod methods;
mod percentile;
mod planner;
mod plans;
mod probability_grid;
mod scaled;
mod space;

pub use algorithm::{
    Algorithm, ExactCount, HittingTime, Lifetime, LifetimeTask, Method, PathsTask, SurvivalTask, tolerance,
};
pub use counting_plans::{LegalExactPlan, PathsPlan};
pub use fraction::Fraction;
pub use percentile::PercentilePlan;
pub use plans::{ArrivalPlan, ExactPlan, GridPlan, LifetimePlan, SurvivalPlan};
pub use probability_grid::ProbabilityGrid;
pub use scaled::Scaled;
pub use space::Walk;
