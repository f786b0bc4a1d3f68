//! Fitted times and sizes for the board's algorithms.

/// The squares from which two sets of a grid's cells outgrow a core's level 2 cache.
pub const BEYOND_L2_SQUARES: u64 = 35_000;
/// The squares from which they outgrow a core's share of the level 3 cache.
pub const BEYOND_L3_SQUARES: u64 = 220_000;
/// The squares from which a second thread saves more time than the handovers take.
pub const TWO_THREADS_SQUARES: u64 = 40_000;
/// The columns up to which AVX2 beats AVX-512, whose vectors would be mostly empty or in the halo.
pub const NARROW_COLUMNS: u32 = 16;
/// The cells past which the allocator takes a set of them fresh from the operating system.
pub const FRESH_PAGES_CELLS: usize = 16_000;

cost_model! {
    /// The work around an algorithm.
    overhead {
        /// The estimate below which no other algorithm could save the time that it takes to ask them all.
        PLANNING_NANOS = 30_000.0;
        /// Planning a probability, and writing its answer.
        SURVIVAL_NANOS = 3000.0;
        /// Planning any other question, and writing a short answer.
        ANSWER_NANOS = 2000.0;
        /// The same for a lifetime that needs no algorithm.
        TRIVIAL_NANOS = 500.0;
        /// Moving one blocked square into a window, and indexing it.
        BLOCKED_SQUARE_NANOS = 60.0;
        /// Keeping track of one point of a curve.
        POINT_NANOS = 450.0;
        /// Unfolding and scaling one cell of a map or a distribution.
        CELL_NANOS = 110.0;
        /// Writing one double as JSON.
        DOUBLE_NANOS = 60.0;
    }
}

cost_model! {
    /// The breadth-first search for a component, and the graph that is built from it.
    search {
        /// Visiting one square.
        SQUARE_NANOS = 20.0;
        /// Following one leap from it.
        LEAP_NANOS = 12.0;
        /// Looking that leap's square up among the blocked ones.
        BLOCKED_TEST_NANOS = 20.0;
        /// Numbering one class of squares.
        CLASS_NANOS = 40.0;
        /// Listing one move of a class.
        MOVE_NANOS = 8.0;
    }
}

cost_model! {
    /// The textbook sweeps.
    textbook {
        /// Starting one sweep.
        SWEEP_NANOS = 10.0;
        /// Visiting one square.
        SQUARE_NANOS = 9.0;
        /// Adding the walks along one leap.
        LEAP_NANOS = 8.5;
    }
}

cost_model! {
    /// The matrix power.
    matrix_power {
        /// Starting one matrix.
        MATRIX_NANOS = 4000.0;
        /// Converting one entry to a double, or back.
        ENTRY_NANOS = 25.0;
        /// One multiplication and addition of doubles.
        PRODUCT_NANOS = 0.12;
        /// Entering one pair of moves into the first matrix.
        MOVE_PAIR_NANOS = 15.0;
    }
}

cost_model! {
    /// The stencil on a board whose classes fit in registers.
    small_matrix {
        /// Clearing the matrix, and squaring it.
        SETUP_NANOS = 800.0;
        /// Entering one move into the matrix.
        ENTRY_NANOS = 6.0;
        /// Starting one move.
        MOVE_NANOS = 6.0;
        /// One class in one move.
        CLASS_NANOS = 1.6;
    }
}

cost_model! {
    /// The sweep with an exponent in every cell.
    wide_range {
        /// Starting one sweep.
        SWEEP_NANOS = 10.0;
        /// Visiting one class.
        CLASS_NANOS = 5.0;
        /// Dividing its sum by its degree, for a legal walk.
        DIVISION_NANOS = 12.0;
        /// Adding the walks along one leap.
        LEAP_NANOS = 4.0;
    }
}

cost_model! {
    /// The vectorised grid, which the stencil and the Krylov methods share.
    grid {
        /// Laying out the smallest grid.
        LAYOUT_NANOS = 1500.0;
        /// Listing one cell of the halo.
        LAYOUT_HALO_NANOS = 30.0;
        /// Giving one cell its first value.
        FILL_NANOS = 4.0;
        /// Clearing one cell of memory that the allocator already has.
        REUSED_CELL_NANOS = 0.5;
        /// One cell's share of the page faults on fresh memory.
        FRESH_CELL_NANOS = 5.0;
        /// Starting one sweep or pass.
        SWEEP_NANOS = 50.0;
        /// One cell of a sweep, in the knight's kernel.
        KNIGHT_CELL_NANOS = 1.5;
        /// One cell of a sweep, in the kernel for any piece.
        ANY_CELL_NANOS = 0.6;
        /// Each leap of that cell.
        LEAP_NANOS = 0.36;
        /// Copying one cell of the halo by itself.
        HALO_CELL_NANOS = 1.5;
        /// Copying one cell of the halo as part of a row.
        HALO_ROW_CELL_NANOS = 0.5;
        /// One cell of a pass of arithmetic.
        PASS_CELL_NANOS = 1.0;
        /// The wait for one cell from the level 3 cache.
        L3_CELL_NANOS = 0.4;
        /// The wait for one cell from main memory.
        MEMORY_CELL_NANOS = 1.3;
        /// Multiplying the walks from both ends, on one square.
        MEETING_SQUARE_NANOS = 60.0;
    }
}

cost_model! {
    /// The Lanczos method's work on its tridiagonal matrix. Its sweeps are priced by [`grid`].
    lanczos {
        /// Adding one row.
        STEP_NANOS = 100.0;
        /// One step's share of the tests for convergence in a long run on a maze.
        LATE_STEP_NANOS = 10_000.0;
        /// Starting one test for convergence.
        TEST_NANOS = 600.0;
        /// One row in such a test.
        TEST_ROW_NANOS = 450.0;
        /// Starting one product of the matrix with a vector.
        PRODUCT_NANOS = 10.0;
        /// One row in such a product.
        PRODUCT_ROW_NANOS = 1.5;
        /// Starting to read one probability.
        SAMPLE_NANOS = 400.0;
        /// One row in such a sample.
        SAMPLE_ROW_NANOS = 6.0;
    }
}

cost_model! {
    /// The spectral method.
    spectral {
        /// Starting one resolvent.
        SETUP_NANOS = 80_000.0;
        /// Finding the Gauss rule of one panel.
        RULE_NANOS = 60_000.0;
        /// Solving one column mode's small system, for each cell of the edge.
        BLOCK_NANOS = 5000.0;
        /// One product in forming and factoring the dense system.
        PRODUCT_NANOS = 0.25;
        /// Starting one column mode in a solve.
        COLUMN_NANOS = 200.0;
        /// One coefficient in a solve, with the arithmetic of its Lanczos step.
        CELL_NANOS = 4.5;
        /// The same, for each cell of the edges' depth.
        CELL_DEPTH_NANOS = 1.3;
        /// One entry of the dense system in a solve.
        ENTRY_NANOS = 1.2;
        /// The tests for convergence, for each entry of the small matrix.
        RITZ_NANOS = 500.0;
        /// Evaluating one point of a curve in those tests.
        POINT_NANOS = 4000.0;
    }
}

cost_model! {
    /// Conjugate gradients. Their sweeps are priced by [`grid`].
    conjugate_gradients {
        /// Counting the legal moves of one square.
        DEGREE_NANOS = 40.0;
    }
}

cost_model! {
    /// Dixon's p-adic lifting.
    dixon {
        /// The smallest solve.
        SETUP_NANOS = 20_000.0;
        /// Inverting one pivot.
        PIVOT_NANOS = 500.0;
        /// Reducing one entry of the band.
        ENTRY_NANOS = 50.0;
        /// Looking at one leap for that entry.
        ENTRY_LEAP_NANOS = 3.0;
        /// One product in the factorisation.
        FACTOR_PRODUCT_NANOS = 1.2;
        /// Lifting one equation by one digit.
        LIFT_NANOS = 70.0;
        /// Each leap of that equation.
        LIFT_LEAP_NANOS = 2.0;
        /// Each entry of its band.
        LIFT_ENTRY_NANOS = 2.4;
        /// Euclid's algorithm, for each bit of the fraction.
        EUCLID_BIT_NANOS = 150.0;
        /// The same, for each bit and each word.
        EUCLID_WORD_NANOS = 4.0;
    }
}
