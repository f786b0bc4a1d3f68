//! Where the piece walks, and how much of that a method needs to look at.

mod classes;
mod fold;
mod lattice;
mod reach;
mod walk;
mod window;

pub use classes::Classes;
pub use fold::Fold;
pub use reach::Reach;
pub use walk::Walk;
pub use window::Margin;
