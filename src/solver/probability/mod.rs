//! A piece makes random leaps on a board: how likely is it to stay on, and what follows from that.
//!
//! [`space`] reduces a question to the squares that matter. The [planner](Itinerary) then picks
//! among the [`classic`] methods, the [`stencil`] and [`lanczos`], of which the last two sweep a
//! [`grid`]. [`exact`] works in big integers.

mod arrival;
pub mod classic;
pub mod exact;
pub mod grid;
pub mod lanczos;
mod lifetime;
mod method;
mod planner;
mod scaled;
pub mod space;
pub mod stencil;
mod survey;

pub use arrival::Arrival;
pub use lifetime::Lifetime;
pub use method::Method;
pub use planner::Itinerary;
pub use scaled::Scaled;
pub use space::Walk;
pub use survey::{Field, Survey};

/// The error that is promised for the natural logarithm of a probability after `moves` moves.
#[must_use]
pub fn tolerance(moves: u64) -> f64 {
    1e-10 + 1e-14 * moves as f64
}
