//! The fewest moves from the start to a target, or to every square.
//!
//! - `formulas`: what needs no search, such as a knight on an empty board.
//! - `two_moves`: a rook, bishop or queen that arrives in one move or two.
//! - `search`: any piece on any board, within a `region` that grows until it is sure to hold the answer.
//! - `depth_grid`: that region as a grid of bytes, on which the search runs and the paths are counted.

mod depth_grid;
mod formulas;
mod region;
mod search;
mod two_moves;

pub use formulas::{EmptyBoard, Evident};
pub use search::{BoardSearch, moves_to_each, moves_to_each_cost};
pub use two_moves::TwoMoves;
