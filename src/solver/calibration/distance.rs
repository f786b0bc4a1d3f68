//! Fitted times for the fewest moves.

cost_model! {
    /// The search across a grid of bytes.
    search {
        /// Planning it, and writing a short answer.
        SETUP_NANOS = 4000.0;
        /// Filling one cell of the grid or of its walls.
        CELL_NANOS = 0.6;
        /// Marking one blocked square.
        BLOCKED_NANOS = 40.0;
        /// Passing one square through the queue.
        SQUARE_NANOS = 8.0;
        /// Following one leap from it.
        LEAP_NANOS = 2.0;
        /// Following one direction of sliding from it.
        SLIDE_NANOS = 9.0;
        /// Putting one square's distance in its place in a grid, and writing it.
        LISTED_SQUARE_NANOS = 40.0;
    }
}

cost_model! {
    /// The count of shortest paths.
    path_count {
        /// Finding a square's count, and starting an addition to it.
        ADDITION_NANOS = 75.0;
        /// One word of an addition.
        WORD_NANOS = 2.2;
        /// Choosing one square of the first path, and writing it.
        PATH_SQUARE_NANOS = 400.0;
    }
}

cost_model! {
    /// The test for a way of one move or two.
    two_moves {
        /// Trying each square between the two moves.
        SETUP_NANOS = 8000.0;
        /// Testing whether one blocked square lies on any of the slides.
        BLOCKED_NANOS = 100.0;
    }
}
