//! The tuned sweep: backward, on the folded board, with vector instructions.
//!
//! It counts walks without dividing, and now and then rescales by a power of two, which does not
//! round. Cost: O(k × squares × leaps) with a small constant. The relative error is a few roundings
//! for each move, and there is none while the counts stay below 2⁵³.
//!
//! [`Sweep`] is the general case. [`SmallMatrix`] and [`Halfway`] are quicker where they apply, and
//! [`BothEnds`] and [`WideRange`] reach probabilities that are too small for it.
//! [`Outward`] stands in for it among blocked squares, where no fold is left to gain from going backward.

mod halves;
mod small_matrix;
mod sweep;
mod sweeper;
mod wide_range;

pub use halves::{BothEnds, Halfway};
pub use small_matrix::SmallMatrix;
pub use sweep::{Outward, Sweep};
pub use wide_range::WideRange;
