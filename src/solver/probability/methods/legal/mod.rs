//! Where a piece is after k moves, if it draws each among the moves that stay on the board.
//!
//! That is the simple random walk on the graph of moves. Its matrix is P = D⁻¹A, where D holds each
//! square's degree, its number of legal moves. The algorithms find Pᵏ·e, where e marks the target:
//! the probability of ending on the target, from every square. `docs/counting.md` has the proofs.

mod chain;
mod limit;
mod propagator;
mod sweep;

pub use limit::StationaryLimit;
pub use propagator::Legal;
pub use sweep::Averaging;
