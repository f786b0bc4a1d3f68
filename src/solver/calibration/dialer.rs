//! Fitted times for the dialer's algorithms.
