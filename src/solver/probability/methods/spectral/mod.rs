//! The spectral method: sine modes with a correction on the edges, whose cost grows only with log n.
//!
//! Sines almost diagonalise the matrix A of one move. A few hundred of them stand for a whole side,
//! which makes a solve with (shift − A) cheap, and some dozens of such solves give any power of A.
//! Cost: O(m³) for m modes a side, where m is about 12·ln n, whatever k is. It applies to short
//! leaps, on a board large enough that its top eigenvalues cannot nearly tie. Each result carries an
//! estimate of its error, and is withheld where that is too large.
//! `docs/spectral.md` has the formulas.
//!
//! Each module uses only those below it in this list:
//!
//! - `survival` and `lifetime`: the two tasks.
//! - `krylov`: shift-and-invert Lanczos, which turns solves into a sum of exponentials in k.
//! - `resolvent`: the solve on the board, by Woodbury's identity on its two ends.
//! - `strip`: the solve on the endless strip that is as high as the board.
//! - `axis`: the basis along one side.
//! - `resolution`: how many modes an accuracy needs, and what they cost.
//! - `reduced`: the walk in lowest terms, and the colourings of the board that it respects.
//! - `exponentials` and `quadrature`: sums of exponentials, and Gauss rules.

mod axis;
mod exponentials;
mod krylov;
mod lifetime;
mod quadrature;
mod reduced;
mod resolution;
mod resolvent;
mod strip;
mod survival;

/// What the method needs of a question, in the words of a refusal.
pub const NEEDS: &str = "It needs leaps of up to 6 squares, a board with room for them, some hundreds of moves, \
                         and a target within about four standard deviations of the start.";

/// Finds probabilities and lifetimes.
pub struct Spectral;
