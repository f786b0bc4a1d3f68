//! What the questions are about. Each value is valid because it exists.

pub mod big;
mod board;
pub mod integer;
pub mod keypad;
mod modulus;
mod piece;
mod prime;
mod refusal;

pub use board::{Board, Square};
pub use modulus::Modulus;
pub use piece::{Leap, Leaper, Leaps, Piece};
pub use refusal::{Code, Refusal, quote};
