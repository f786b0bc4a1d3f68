//! The one stored graph type, and what can be learned from a graph whatever it stands for.
//!
//! A keypad under its rules, a board, and a board under `legal` each only build a `Digraph`.
//!
//! - `digraph`: the adjacency lists.
//! - [`search`]: breadth-first search, which also runs on a graph that is not stored.
//! - `partition`: the classes of vertices from which equally many walks begin.
//! - `condensation` and `matrix`: the strongly connected components, which say how the counts of walks
//!   grow and which recurrence they obey.

mod condensation;
mod digraph;
mod matrix;
mod partition;
pub mod search;

pub(crate) use condensation::Condensation;
pub(crate) use digraph::{Digraph, Targets};
pub(crate) use matrix::ComponentMatrix;
pub(crate) use partition::Partition;
