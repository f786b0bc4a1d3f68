//! Bounds on the memory that slow or greedy callers can make the HTTP side hold.

pub mod bodies;
pub mod responses;
pub mod streams;
