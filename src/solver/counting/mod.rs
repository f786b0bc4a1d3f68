//! Counts of walks. Every exact count of the service, and every residue of one, is made here.
//!
//! Each is sᵀ·Aᵏ·e: the walks of k steps, in a graph with the adjacency matrix A, from some starts s to
//! some ends e. A board or a keypad only builds that graph, and bounds its size beforehand ([`Counting`]).
//!
//! - `task` and `walks`: what they supply, and the graph itself with its starts and ends.
//! - `sweep`: takes every step, on only the vertices that matter at that step (`live`).
//! - `jump`: takes a few steps, and then jumps along the linear recurrence of the counts.
//! - `sequence` and `shortest`: the count for every k, as a list and as a recurrence.
//! - `arithmetic` and `cost`: residues or big integers, and what a sweep takes in each.

mod arithmetic;
mod cost;
mod jump;
mod live;
mod sequence;
mod shortest;
mod sweep;
mod task;
mod walks;

pub(crate) use arithmetic::{Arithmetic, Exact};
pub use arithmetic::{CountValue, Notation};
pub(crate) use cost::CountSize;
pub use jump::Jump;
pub(crate) use jump::{derived_recurrences, far_terms, far_terms_cost};
pub use sequence::CountList;
pub(crate) use sequence::sequence;
pub use shortest::ShortestRecurrence;
pub(crate) use shortest::shortest_recurrence;
pub use sweep::CountingSweep;
pub(crate) use sweep::next_row;
pub use task::{Counting, Goal, TableSize};
pub(crate) use walks::Layer;
pub use walks::Walks;
