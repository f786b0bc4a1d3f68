//! Where a piece is after k moves, if it draws each among the moves that stay on the board.
//!
//! That is the simple random walk on the graph of moves. Its matrix is P = D⁻¹A, where D holds each
//! square's degree, its number of legal moves. The algorithms find Pᵏ·e, where e marks the target:
//! the probability of ending on the target, from every square. `docs/legal.md` has the proofs.
//!
//! - `limit`: the stationary distribution, where a bound proves that it is reached.
//! - `chebyshev`: about 9√k sweeps in place of k, on an empty board.
//! - `averaging`: every move, until the walk has mixed, on any board. `means` makes the moves.
//! - `chain`: what they share: the limit, and a forecast of when it is reached.
//!
//! The matrix power and the sweep with an exponent in every cell take legal walks too.

mod averaging;
mod chain;
mod chebyshev;
mod limit;
mod means;

pub use averaging::Averaging;
pub use chebyshev::Chebyshev;
pub use limit::StationaryLimit;
