//! From a caller's parameters to the bytes of an answer, with no knowledge of HTTP.

pub mod params;
mod question;
pub mod questions;

pub use question::{Asked, Question, Route, Schemas, Solution, Topic, Work};
