//! Counting modulo a number or in big integers, behind one trait, so that each method is written once.

use crate::{
    domain::{
        Modulus,
        big::{Natural, prelude::*},
    },
    solver::{Halt, Job, big},
};

/// The operations that counting walks needs.
pub trait Arithmetic: Copy {
    /// A count. Its default is zero.
    type Element: Clone + Default + Into<Natural>;

    /// One if `condition` holds, and zero if not.
    fn one_if(self, condition: bool) -> Self::Element;

    /// Adds `term` to `sum`.
    fn add(self, sum: &mut Self::Element, term: &Self::Element);

    /// Multiplies `count` by `weight`.
    fn scale(self, count: &mut Self::Element, weight: &Natural);

    /// The sum of some counts.
    fn sum<'a>(self, terms: impl Iterator<Item = &'a Self::Element>) -> Self::Element
    where
        Self::Element: 'a;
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

    fn scale(self, count: &mut u64, weight: &Natural) {
        *count = self.multiply(*count, self.residue(weight));
    }

    /// The sum is reduced only once. Only a piece that slides has so many terms that it outgrows a word.
    #[inline]
    fn sum<'a>(self, terms: impl Iterator<Item = &'a u64>) -> u64 {
        if terms.size_hint().1.is_some_and(|most| most as u64 <= u64::MAX / Self::LARGEST) {
            return self.reduce(terms.sum::<u64>().into());
        }
        self.reduce(terms.map(|&term| u128::from(term)).sum())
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

    fn scale(self, count: &mut Natural, weight: &Natural) {
        *count *= weight;
    }

    fn sum<'a>(self, terms: impl Iterator<Item = &'a Natural>) -> Natural {
        let mut sum = Natural::ZERO;
        terms.for_each(|term| sum += term);
        sum
    }
}

/// How an answer gives its counts.
#[derive(Clone, Copy, Debug)]
pub struct Notation {
    /// What to reduce each by.
    pub modulus: Modulus,
    /// Whether the whole count is wanted too.
    pub exact: bool,
}

/// One count, as an answer gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CountValue {
    /// The count, modulo the modulus.
    pub residue: u64,
    /// The whole count in decimal, if it was wanted.
    pub exact: Option<String>,
}

impl Notation {
    /// The modulus in which to count, unless that takes big integers.
    #[inline]
    pub fn working_modulus(self) -> Option<Modulus> {
        (!self.exact).then_some(self.modulus)
    }

    /// Writes a count that was found in the [working modulus](Self::working_modulus).
    #[inline]
    pub fn write(self, count: &Natural, job: &Job) -> Result<CountValue, Halt> {
        let exact = self.exact.then(|| big::decimal(count, job)).transpose()?;
        Ok(CountValue { residue: self.modulus.residue(count), exact })
    }
}
