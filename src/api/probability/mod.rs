//! The questions about a piece on a board.

mod answers;
mod arrival;
mod curve;
mod distance;
mod grids;
mod lifetime;
mod params;
mod paths;
mod position;
mod series;
mod shrink;
mod spacing;
mod survival;

pub use arrival::ArrivalQuestion;
pub use curve::Curve;
pub use distance::{Distance, Reach};
pub use grids::{Distribution, Map};
pub use lifetime::LifetimeQuestion;
pub use paths::Paths;
pub use series::{RecurrenceOfPaths, SequenceOfPaths};
pub use survival::Survival;
