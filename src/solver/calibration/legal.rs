//! Fitted times for the walks that make only legal moves. Their sweep is priced by [`grid`](super::board::grid).

cost_model! {
    /// Turning the probabilities of reaching the start into a distribution.
    distribution {
        /// Trying one leap from one square, to find its degree.
        LEAP_NANOS = 3.0;
    }
}

cost_model! {
    /// The sweep with an exponent in every cell.
    wide_averaging {
        /// Dividing one class's sum by its degree.
        CLASS_NANOS = 15.0;
        /// Adding the probability along one leap.
        LEAP_NANOS = 5.0;
    }
}

cost_model! {
    /// The matrix power.
    squaring {
        /// Starting the two products for one bit of k.
        SETUP_NANOS = 1500.0;
        /// Entering one pair of leaps into the first matrix.
        LEAP_PAIR_NANOS = 50.0;
        /// Clearing, summing and scaling one entry.
        ENTRY_NANOS = 5.0;
        /// One multiplication and addition.
        PRODUCT_NANOS = 0.1;
    }
}
