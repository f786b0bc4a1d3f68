//! What a solve will take, known before it starts.

use std::ops::{Add, Mul};

/// Upper bounds on a solve, from counts of operations. They are floats so that no size overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    /// Time on one core of the reference machine, writing the answer included.
    pub nanos: f64,
    /// The most memory held at once, the answer included.
    pub bytes: f64,
    /// The size of the answer as JSON.
    pub answer_bytes: f64,
}

impl Cost {
    /// The longest estimated time of [quick](Self::is_quick) work, which then takes about a millisecond.
    pub const QUICK_NANOS: f64 = 2e6;
    /// The most memory of [quick](Self::is_quick) work: 2 MiB.
    pub const QUICK_BYTES: f64 = 2.0 * 1024.0 * 1024.0;

    /// Work whose answer is a few numbers.
    pub fn new(nanos: f64, bytes: f64) -> Self {
        Self { nanos, bytes, answer_bytes: 0.0 }
    }

    /// Whether the work is so short and so small that it need not wait its turn behind heavy work.
    pub fn is_quick(self) -> bool {
        self.nanos <= Self::QUICK_NANOS && self.bytes <= Self::QUICK_BYTES
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            nanos: self.nanos + other.nanos,
            bytes: self.bytes + other.bytes,
            answer_bytes: self.answer_bytes + other.answer_bytes,
        }
    }
}

impl std::iter::Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::default(), Add::add)
    }
}

/// So many pieces of the same work, all of whose results are kept.
impl Mul<f64> for Cost {
    type Output = Self;

    fn mul(self, times: f64) -> Self {
        Self { nanos: self.nanos * times, bytes: self.bytes * times, answer_bytes: self.answer_bytes * times }
    }
}
