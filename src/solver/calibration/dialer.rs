//! Fitted times for the dialer's algorithms.

/// The time to choose a key of a sampled number, as a share of the time to add up all the choices.
pub const CHOICE_TO_SUM_RATIO: f64 = 0.45;

cost_model! {
    /// Building a small graph while planning, and finding its components.
    graph {
        /// What any graph takes, however small.
        SETUP_NANOS = 10_000.0;
        /// Testing one pair of keys for a hop, and its share of the partition.
        KEY_PAIR_NANOS = 35.0;
        /// The work on one state.
        STATE_NANOS = 400.0;
        /// The work on one hop between states.
        HOP_NANOS = 30.0;
    }
}

cost_model! {
    /// Building a large graph, one layer after another.
    unrolling {
        /// What any graph takes, however small. This includes the attempt to build it while planning.
        SETUP_NANOS = 100_000.0;
        /// Finding one state, and later its index.
        STATE_NANOS = 400.0;
        /// Storing one hop.
        HOP_NANOS = 15.0;
    }
}

cost_model! {
    /// Plain recursion.
    recursion {
        /// One call that counts in residues.
        MODULAR_CALL_NANOS = 14.0;
        /// One call that counts in big integers.
        EXACT_CALL_NANOS = 28.0;
    }
}

cost_model! {
    /// Recursion with a memo, apart from its sums.
    memo {
        /// Adding one empty row to the memo.
        ROW_NANOS = 5.0;
        /// Pushing and popping the call that fills one entry.
        ENTRY_NANOS = 25.0;
        /// Looking up the entry behind one hop.
        LOOKUP_NANOS = 6.0;
        /// Filling one byte of fresh memory.
        BYTE_NANOS = 0.5;
    }
}

cost_model! {
    /// Listing numbers, apart from the table's sums.
    numbers {
        /// Keeping one count of the table, apart from its bytes.
        KEPT_COUNT_NANOS = 30.0;
        /// Copying one byte of that count.
        KEPT_BYTE_NANOS = 0.4;
        /// Listing one number, apart from its keys.
        NUMBER_NANOS = 200.0;
        /// Writing one key that a number shares with the number before it.
        SHARED_KEY_NANOS = 12.0;
        /// Finding one key that it does not share.
        NEW_KEY_NANOS = 12.0;
        /// Passing over one hop in the search for that key.
        HOP_NANOS = 3.0;
        /// Writing one key of a sampled number.
        SAMPLED_KEY_NANOS = 35.0;
    }
}

cost_model! {
    /// The depth-first search through the numbers that repeat no key.
    depth_first {
        /// Bounding the table that it does without, and estimating its own size.
        SETUP_NANOS = 300_000.0;
        /// Trying one key after one prefix.
        PRESS_NANOS = 30.0;
    }
}
