//! Fitted times for the board's algorithms.
