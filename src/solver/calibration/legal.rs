//! Fitted times for the walks that make only legal moves. Their sweep is priced by [`grid`](super::board::grid).

cost_model! {
    /// Turning the probabilities of reaching the start into a distribution.
    distribution {
        /// Trying one leap from one square, to find its degree.
        LEAP_NANOS = 3.0;
    }
}

cost_model! {
    /// The search of an empty board's residue classes.
    periodic {
        /// One leap from one class, in the search and in the sum of the degrees.
        LEAP_NANOS = 100.0;
    }
}

cost_model! {
    /// The moves of a piece that slides.
    sliding {
        /// One direction or leap from one square.
        STEP_NANOS = 14.0;
    }
}

cost_model! {
    /// The expansion in Chebyshev polynomials, beside its sweeps.
    chebyshev {
        /// Correcting one square of the border for its degree, in one sweep.
        EDGE_NANOS = 7.0;
        /// One degree of the expansion, in the sum for one point of a curve.
        TERM_NANOS = 8.0;
    }
}

cost_model! {
    /// Conjugate gradients on the border, with their solves on the mirrored board.
    border {
        /// Tabulating one cosine.
        COSINE_NANOS = 20.0;
        /// Trying one leap from one square of the border.
        LEAP_NANOS = 25.0;
        /// The same in one iteration.
        ENTRY_NANOS = 3.5;
        /// Dividing one mode by its eigenvalue, or fetching one cosine, in one solve.
        MODE_NANOS = 1.6;
        /// One multiplication and addition.
        PRODUCT_NANOS = 0.2;
    }
}
