//! Fitted times for big integers and linear recurrences. A word has 64 bits.

/// The time of a square, as a share of the time of a product of the same size.
pub const SQUARE_TO_PRODUCT_RATIO: f64 = 0.8;
/// The half-size products that a conversion to decimal takes for each doubling of the number's words.
pub const DECIMAL_PRODUCTS_PER_DOUBLING: f64 = 1.5;
/// The doublings, from one word, that add no products because the library divides by single words.
pub const DECIMAL_FREE_DOUBLINGS: f64 = 4.0;
/// The fewest half-size products that a conversion to decimal is charged.
pub const DECIMAL_FEWEST_PRODUCTS: f64 = 2.0;

cost_model! {
    /// A product of big integers, for each word of the longer factor. The shorter has s words.
    product {
        /// What any product takes, once, however small.
        SETUP_NANOS = 100.0;
        /// Storing one word.
        WORD_NANOS = 1.5;
        /// The schoolbook method takes this times s.
        SCHOOLBOOK_NANOS = 2.4;
        /// The Toom–Cook method takes this times √s.
        TOOM_COOK_NANOS = 15.0;
        /// The fast Fourier transform takes this times (log₂ s)².
        FFT_NANOS = 1.8;
        /// Splitting one word for the transform, and joining it again.
        FFT_WORD_NANOS = 190.0;
    }
}

cost_model! {
    /// A conversion to decimal, apart from its products.
    decimal {
        /// What any number takes, however small.
        SETUP_NANOS = 100.0;
        /// Writing one digit, and copying it into the answer.
        DIGIT_NANOS = 6.0;
    }
}

cost_model! {
    /// The Berlekamp–Massey algorithm modulo one prime, for a recurrence of order d.
    berlekamp_massey {
        /// Finding the prime.
        PRIME_NANOS = 15_000.0;
        /// Inverting one discrepancy, and extending one coefficient by the Chinese remainder theorem.
        COEFFICIENT_NANOS = 400.0;
        /// Reducing one word of each of two terms.
        WORD_NANOS = 8.0;
        /// The modular products take this times d².
        PRODUCT_NANOS = 4.0;
    }
}

cost_model! {
    /// The Bostan–Mori algorithm, which jumps along a recurrence modulo a number.
    modular_jump {
        /// What any jump takes, however short.
        SETUP_NANOS = 100.0;
        /// Reducing one coefficient of the numerator and one of the denominator.
        COEFFICIENT_NANOS = 15.0;
        /// Multiplying two residues, and adding the product to a sum.
        PRODUCT_NANOS = 2.2;
    }
}

cost_model! {
    /// Fiduccia's algorithm, which jumps along a recurrence in big integers, apart from its products.
    exact_jump {
        /// What any jump takes, however short.
        SETUP_NANOS = 500.0;
        /// Starting one squaring of a polynomial.
        SQUARING_NANOS = 1000.0;
        /// Packing one coefficient into an integer for that squaring, and unpacking it.
        PACKING_NANOS = 300.0;
    }
}
