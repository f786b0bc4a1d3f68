//! Counting modulo a number or in big integers, behind one trait, so that each method is written once.

use crate::{
    domain::{
        Modulus,
        big::{Natural, prelude::*},
    },
    solver::{
        Halt, Job, big,
        calibration::dialer::{bottom_up, exact_sum},
        recurrence::Recurrence,
    },
};

/// The memory of one residue, with room for the tag that a memo adds to it.
const RESIDUE_BYTES: f64 = 16.0;

/// The operations that counting walks needs.
pub trait Arithmetic: Copy {
    /// A count. Its default is zero.
    type Element: Clone + Default + Into<Natural>;

    /// One if `condition` holds, and zero if not.
    fn one_if(self, condition: bool) -> Self::Element;

    /// Adds `term` to `sum`.
    fn add(self, sum: &mut Self::Element, term: &Self::Element);

    /// The sum of at most 2,000 counts.
    fn sum<'a>(self, terms: impl Iterator<Item = &'a Self::Element>) -> Self::Element
    where
        Self::Element: 'a,
    {
        let mut sum = Self::Element::default();
        terms.for_each(|term| self.add(&mut sum, term));
        sum
    }

    /// Term `k` of a recurrence whose terms are counts.
    fn term(self, recurrence: &Recurrence, k: u64, job: &Job) -> Result<Self::Element, Halt>;

    /// Term `k` of each of some sequences of counts, which obey the same recurrence.
    fn terms(self, sequences: &[Recurrence], k: u64, job: &Job) -> Result<Vec<Self::Element>, Halt>;
}

impl Arithmetic for Modulus {
    type Element = u64;

    fn one_if(self, condition: bool) -> u64 {
        u64::from(condition && self.get() > 1)
    }

    #[inline]
    fn add(self, sum: &mut u64, term: &u64) {
        let total = *sum + term;
        *sum = total.checked_sub(self.get()).unwrap_or(total);
    }

    /// Such a sum of residues fits a word, so it is reduced only once.
    #[inline]
    fn sum<'a>(self, terms: impl Iterator<Item = &'a u64>) -> u64 {
        self.reduce(terms.sum::<u64>().into())
    }

    #[inline]
    fn term(self, recurrence: &Recurrence, k: u64, job: &Job) -> Result<u64, Halt> {
        recurrence.term_modulo(k, self, job)
    }

    fn terms(self, sequences: &[Recurrence], k: u64, job: &Job) -> Result<Vec<u64>, Halt> {
        Recurrence::terms_modulo(sequences, k, self, job)
    }
}

/// Counting in big integers.
#[derive(Clone, Copy)]
pub struct Exact;

impl Arithmetic for Exact {
    type Element = Natural;

    fn one_if(self, condition: bool) -> Natural {
        condition.into()
    }

    fn add(self, sum: &mut Natural, term: &Natural) {
        *sum += term;
    }

    fn term(self, recurrence: &Recurrence, k: u64, job: &Job) -> Result<Natural, Halt> {
        Ok(recurrence.term(k, job)?.unsigned_abs())
    }

    fn terms(self, sequences: &[Recurrence], k: u64, job: &Job) -> Result<Vec<Natural>, Halt> {
        Ok(Recurrence::terms(sequences, k, job)?.into_iter().map(UnsignedAbs::unsigned_abs).collect())
    }
}

/// The average size of the counts, which decides what it costs to add and to hold them.
#[derive(Clone, Copy)]
pub enum CountSize {
    /// They are residues.
    Modular,
    /// They are big integers of this many bits.
    Bits(f64),
}

impl CountSize {
    /// The time to add up one count from so many others.
    pub fn sum_nanos(self, terms: f64) -> f64 {
        match self {
            Self::Modular => bottom_up::RESIDUE_SUM_NANOS + bottom_up::RESIDUE_TERM_NANOS * terms,
            Self::Bits(bits) if bits <= 64.0 => {
                exact_sum::WORD_SUM_NANOS + exact_sum::WORD_TERM_NANOS * terms
            }
            Self::Bits(bits) => {
                exact_sum::BIG_SUM_NANOS + terms * (exact_sum::BIG_TERM_NANOS + bits * exact_sum::BIT_NANOS)
            }
        }
    }

    /// The time to add one more count to a sum.
    pub fn term_nanos(self) -> f64 {
        self.sum_nanos(1.0) - self.sum_nanos(0.0)
    }

    /// The memory that the largest count holds. It is twice the average size, and a sum that has grown
    /// may have doubled its buffer.
    pub fn largest_bytes(self) -> f64 {
        match self {
            Self::Bits(bits) if bits > 64.0 => big::bytes(4.0 * bits),
            Self::Bits(bits) => big::bytes(2.0 * bits),
            Self::Modular => RESIDUE_BYTES,
        }
    }

    /// The memory that one count holds.
    pub fn bytes(self) -> f64 {
        match self {
            Self::Modular => RESIDUE_BYTES,
            Self::Bits(bits) => big::bytes(bits),
        }
    }
}
