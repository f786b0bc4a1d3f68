//! The one stored graph type, and what can be learned from a graph whatever it stands for.
//!
//! A keypad under its rules, a board, and a board under `legal` each only build a [`Digraph`].
//!
//! - `digraph`: the adjacency lists.
//! - `partition`: the classes of vertices from which equally many walks begin.
//! - `condensation` and `matrix`: the strongly connected components, which say how the counts of walks
//!   grow and which recurrence they obey.

mod condensation;
mod digraph;
mod matrix;
mod partition;

pub use condensation::Condensation;
pub use digraph::{Digraph, Targets};
pub use matrix::ComponentMatrix;
pub use partition::Partition;
