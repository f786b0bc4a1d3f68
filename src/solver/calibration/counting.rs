//! Fitted times for the counts of walks, on a board or a keypad.

cost_model! {
    /// The sweep, and the sums of residues that fill its table.
    sweep {
        /// Starting one row.
        ROW_NANOS = 5.0;
        /// Reducing and storing one sum of residues.
        RESIDUE_SUM_NANOS = 4.5;
        /// Adding one residue to a sum.
        RESIDUE_TERM_NANOS = 2.0;
    }
}

cost_model! {
    /// Sums of exact counts.
    exact_sum {
        /// Storing one sum that fits a word.
        WORD_SUM_NANOS = 20.0;
        /// Adding one term to such a sum.
        WORD_TERM_NANOS = 12.0;
        /// Allocating and storing one longer sum.
        BIG_SUM_NANOS = 100.0;
        /// Adding one term to such a sum, apart from its bits.
        BIG_TERM_NANOS = 25.0;
        /// Adding one bit of such a term.
        BIT_NANOS = 1.0 / 32.0;
    }
}

cost_model! {
    /// The Faddeev–LeVerrier algorithm, which gives the recurrence's coefficients.
    characteristic_polynomial {
        /// What any matrix takes, however small.
        SETUP_NANOS = 2000.0;
        /// Storing one entry of a matrix product.
        ENTRY_NANOS = 7.0;
        /// Adding one term to that entry.
        TERM_NANOS = 2.0;
        /// Finding one coefficient of the product of the polynomials.
        COEFFICIENT_NANOS = 500.0;
        /// Keeping one initial term of one recurrence.
        INITIAL_TERM_NANOS = 40.0;
    }
}

cost_model! {
    /// The counts for every number of steps, apart from the table.
    sequence {
        /// Keeping one residue, and writing it in the answer.
        RESIDUE_NANOS = 40.0;
    }
}

cost_model! {
    /// Finding the vertices that matter at each step of a sweep.
    pruning {
        /// Queueing one vertex in each search, and sorting it.
        VERTEX_NANOS = 120.0;
        /// Reversing one edge, and following it up to twice in each search.
        EDGE_NANOS = 40.0;
    }
}

cost_model! {
    /// Partition refinement.
    refinement {
        /// Giving one vertex a class of its own.
        VERTEX_NANOS = 300.0;
        /// Following one edge, once for each doubling of the vertices.
        EDGE_NANOS = 10.0;
    }
}
