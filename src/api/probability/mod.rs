//! The questions about a piece on a board.

mod answers;
mod arrival;
mod curve;
mod grids;
mod lifetime;
mod params;
mod survival;

pub use arrival::ArrivalQuestion;
pub use curve::Curve;
pub use grids::{Distribution, Map};
pub use lifetime::LifetimeQuestion;
pub use survival::Survival;
