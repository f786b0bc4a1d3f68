//! How many numbers a piece can dial, and which.
//!
//! A number is a walk in a graph whose states are a key and the presses of the quota spent so far.
//! The planners work on that graph as sets of keys (`moves`, `survey`), which takes microseconds;
//! the solvers spell it out (`graph`).

mod arithmetic;
mod bottom_up;
mod classes;
mod count;
mod directory;
mod formula;
mod graph;
mod growth;
mod memo;
mod moves;
mod numbers;
mod recurrence;
mod recursion;
mod sequence;
mod survey;

pub use count::{Count, CountSteps, Method, Tally};
pub use formula::Formula;
pub use numbers::{Listing, Numbers, Pick};
pub use sequence::{Sequence, Terms};
pub use survey::Survey;
