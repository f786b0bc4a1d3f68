//! Linear recurrences over the integers: finding the shortest one that a sequence obeys, and
//! jumping along it to a far term, exactly or modulo any number.

mod bounds;
mod exact;
mod modular;
mod shortest;

pub use bounds::Bounds;

use crate::domain::big::Integer;

/// A sequence a(0), a(1), … given by its first terms, and after them by
/// a(k) = Σ `coefficients[i]` · a(k−1−i).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recurrence {
    /// The last coefficient is not zero.
    coefficients: Vec<Integer>,
    /// There are at least as many initial terms as coefficients.
    initial: Vec<Integer>,
    /// Each term depends only on those that are a multiple of this many places before it.
    stride: usize,
}

/// Where a term comes from.
enum TermSource<'a> {
    /// It is one of the initial terms.
    Initial(&'a Integer),
    /// The recurrence has no coefficients, and the initial terms have run out.
    Zero,
    /// It must be computed.
    Jump(Subsequence<'a>),
}

/// The subsequence that leads to a far term. It leaves out the early terms that the rule does not
/// look back to, and those that the stride steps over.
#[derive(Clone, Copy)]
struct Subsequence<'a> {
    recurrence: &'a Recurrence,
    /// The index of its first term in the whole sequence.
    first: usize,
    /// The index of the wanted term in the subsequence.
    index: u64,
    /// The order of the recurrence that the subsequence obeys.
    order: usize,
}

impl Recurrence {
    /// The sequence with that rule and those first terms.
    ///
    /// # Panics
    /// If the rule looks back further than the first terms reach.
    pub fn new(mut coefficients: Vec<Integer>, initial: Vec<Integer>) -> Self {
        while coefficients.pop_if(|last| *last == 0).is_some() {}
        assert!(coefficients.len() <= initial.len(), "too few initial terms");
        let lags = (1..).zip(&coefficients).filter(|(_, coefficient)| **coefficient != 0);
        let stride = lags.map(|(lag, _)| lag).fold(0, num_integer::gcd).max(1);
        Self { coefficients, initial, stride }
    }

    /// The weights of the earlier terms, nearest first, without trailing zeros.
    pub fn coefficients(&self) -> &[Integer] {
        &self.coefficients
    }

    /// The terms that the rule does not give.
    pub fn initial(&self) -> &[Integer] {
        &self.initial
    }

    #[inline]
    fn source(&self, k: u64) -> TermSource<'_> {
        if let Some(term) = usize::try_from(k).ok().and_then(|k| self.initial.get(k)) {
            return TermSource::Initial(term);
        }
        if self.coefficients.is_empty() {
            return TermSource::Zero;
        }
        let transient = self.initial.len() - self.coefficients.len();
        let (index, phase) = num_integer::div_rem(k - transient as u64, self.stride as u64);
        #[expect(clippy::cast_possible_truncation, reason = "it is less than the stride")]
        let first = transient + phase as usize;
        TermSource::Jump(Subsequence {
            recurrence: self,
            first,
            index,
            order: self.coefficients.len() / self.stride,
        })
    }

    /// The jump to term `k` of the first of `sequences`, if there are several and that term needs one.
    fn shared_jump(sequences: &[Self], k: u64) -> Option<Subsequence<'_>> {
        let [first, _, ..] = sequences else { return None };
        debug_assert!(
            sequences.iter().all(|other| other.coefficients == first.coefficients
                && other.initial.len() == first.initial.len())
        );
        if let TermSource::Jump(jump) = first.source(k) { Some(jump) } else { None }
    }
}

impl<'a> Subsequence<'a> {
    /// The same jump, along a sequence that differs only in the values of its initial terms.
    fn along(self, recurrence: &'a Recurrence) -> Self {
        Self { recurrence, ..self }
    }

    /// The first terms, which are as many as the order.
    fn initial_terms(self) -> impl Iterator<Item = &'a Integer> {
        (0..self.order).map(move |place| self.initial(place))
    }

    /// The weight of the term that is `lag` places back, from 1 to the order.
    #[inline]
    fn coefficient(self, lag: usize) -> &'a Integer {
        &self.recurrence.coefficients[lag * self.recurrence.stride - 1]
    }

    /// One of the first terms, from 0 to just under the order.
    #[inline]
    fn initial(self, place: usize) -> &'a Integer {
        &self.recurrence.initial[self.first + place * self.recurrence.stride]
    }
}
