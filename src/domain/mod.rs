//! What the questions are about. Each type checks its value when it is made, so any value is valid.

pub mod big;
mod blocked;
mod board;
pub mod integer;
pub mod keypad;
mod modulus;
mod piece;
mod refusal;

pub use blocked::Blocked;
pub use board::{Board, Square, parse_coordinate};
pub use modulus::Modulus;
pub use piece::{Leap, MoveSet, Piece};
pub use refusal::{Code, Refusal, quote};
