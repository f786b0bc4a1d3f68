//! The Lanczos method: a Krylov method, whose cost stops growing with k.
//!
//! The process projects two moves onto a small tridiagonal matrix, and the power is taken there.
//! Cost: about min(8√k, n) sweeps for a knight, in place of k. An answer is a sum of terms of both
//! signs, so it carries an estimate of its error, and is withheld where that is too large. Whether
//! it is 0 is settled by a search, never by its size.
//!
//! A small residual proves nothing without a gap below the top eigenvalue. Where the board's shape
//! does not guarantee one, `ties` looks for it.

mod forecast;
mod grids;
mod lifetime;
mod process;
mod projection;
mod survival;
mod ties;
mod tridiagonal;

pub(super) use tridiagonal::Tridiagonal;

/// Finds probabilities, grids and lifetimes.
pub struct Lanczos;
