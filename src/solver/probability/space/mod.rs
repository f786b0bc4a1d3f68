//! Where the piece walks, and how much of that an algorithm needs to look at.

mod class_graph;
mod component;
mod far_edges;
mod fold;
mod lattice;
mod moves;
mod periodic;
mod walk;
mod window;

pub use class_graph::ClassGraph;
pub use component::Component;
pub use fold::Fold;
pub use periodic::{PeriodicComponent, Residues};
pub use walk::Walk;
pub use window::Margin;
