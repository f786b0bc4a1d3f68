//! Fitted times for the walks that make only legal moves. Their sweep is priced by [`grid`](super::board::grid).

cost_model! {
    /// Turning the probabilities of reaching the start into a distribution.
    distribution {
        /// Trying one leap from one square, to find its degree.
        LEAP_NANOS = 3.0;
    }
}
