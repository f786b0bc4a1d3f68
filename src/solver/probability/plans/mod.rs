//! The plan for each question about a board.
//!
//! Each function turns its question into a task, has the planner choose an algorithm from that task's
//! table, and adds the cost of the work around it.

mod counts;
mod distances;
mod grids;
mod percentile;
mod survival;
mod times;

pub use counts::{exact, grid_of_counts, paths, recurrence, sequence};
pub use distances::{distance, reach};
pub use grids::grid;
pub use percentile::percentile;
pub use survival::{first_method, survival};
pub use times::{arrival, lifetime};
