//! Fitted times for lifetimes and times of arrival in a maze.

cost_model! {
    /// Conjugate gradients and the Lanczos process on the stored graph.
    iteration {
        /// Starting one iteration, with its share of the tests for convergence.
        ITERATION_NANOS = 1200.0;
        /// One class in an iteration's passes of arithmetic.
        CLASS_NANOS = 18.0;
        /// Adding the value along one move.
        MOVE_NANOS = 1.8;
    }
}
