//! Graphs, whatever they stand for.

pub mod search;
