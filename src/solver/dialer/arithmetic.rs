//! The two ways of counting, so that each method is written once.

use crate::{
    domain::{Modulus, big::Natural},
    solver::big,
};

/// Addition, which is all that counting walks needs.
pub trait Arithmetic: Copy {
    /// The default is zero.
    type Count: Clone + Default + Into<Natural>;

    /// One if `condition` holds, and zero if not.
    fn one_if(self, condition: bool) -> Self::Count;

    /// Adds `term` to `sum`.
    fn add(self, sum: &mut Self::Count, term: &Self::Count);

    /// The sum of at most one count for each key.
    fn sum<'a>(self, terms: impl Iterator<Item = &'a Self::Count>) -> Self::Count
    where
        Self::Count: 'a,
    {
        let mut sum = Self::Count::default();
        terms.for_each(|term| self.add(&mut sum, term));
        sum
    }
}

impl Arithmetic for Modulus {
    type Count = u64;

    fn one_if(self, condition: bool) -> u64 {
        u64::from(condition) % self.get()
    }

    #[inline]
    fn add(self, sum: &mut u64, term: &u64) {
        let total = *sum + term;
        *sum = total.checked_sub(self.get()).unwrap_or(total);
    }

    /// So few residues fit a word, and are reduced only once.
    #[inline]
    fn sum<'a>(self, terms: impl Iterator<Item = &'a u64>) -> u64 {
        self.reduce(terms.sum::<u64>().into())
    }
}

/// Counting in big integers.
#[derive(Clone, Copy)]
pub struct Exact;

impl Arithmetic for Exact {
    type Count = Natural;

    fn one_if(self, condition: bool) -> Natural {
        condition.into()
    }

    fn add(self, sum: &mut Natural, term: &Natural) {
        *sum += term;
    }
}

/// How large the counts are, on average, as far as costs go.
#[derive(Clone, Copy)]
pub enum Width {
    Modular,
    Bits(f64),
}

impl Width {
    /// The time to add up one count from so many others.
    pub fn sum_nanos(self, terms: f64) -> f64 {
        match self {
            Self::Modular => 4.5 + 2.0 * terms,
            Self::Bits(bits) if bits <= 64.0 => 20.0 + 12.0 * terms,
            Self::Bits(bits) => 100.0 + terms * (25.0 + bits / 32.0),
        }
    }

    /// The memory that one count holds.
    pub fn bytes(self) -> f64 {
        match self {
            Self::Modular => 16.0,
            Self::Bits(bits) => big::bytes(bits),
        }
    }
}
