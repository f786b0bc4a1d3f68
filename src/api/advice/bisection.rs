//! The search for the size that is nearest to what was asked, among those that fit.
//!
//! Sizes span many orders of magnitude, so it bisects the list of round numbers: those with only a few
//! significant digits. Three digits take at most 14 rounds, whatever the size.

use std::ops::Range;

/// How many sizes in a row are tried to find one whose answer is not trivial, as for a target's colour.
const NEIGHBOURS: u64 = 4;

/// What a changed question is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It would be answered, and is worth asking.
    Fits,
    /// It is invalid, or its answer is trivial. Either is taken to mean that the size is too small.
    Pointless,
    /// It would be refused.
    Refused,
}

/// A bisection that is taken one verdict at a time, so that it can pause between any two.
pub struct Bisection {
    digits: u32,
    /// The places, in the list of round numbers, that are still open.
    places: Range<u64>,
    /// The size at which the range ends.
    end: u64,
    /// Whether it looks for the least size that fits, and not the largest.
    least: bool,
    /// How many sizes from the present round number on have been pointless.
    skipped: u64,
}

impl Bisection {
    /// A search among the `sizes` that have so many significant `digits`.
    pub fn new(sizes: Range<u64>, digits: u32, least: bool) -> Self {
        let places = place_from(sizes.start, digits)..place_from(sizes.end, digits);
        Self { digits, places, end: sizes.end, least, skipped: 0 }
    }

    /// The size to judge next, unless the search has ended. The last one that fits is its result.
    pub fn size(&self) -> Option<u64> {
        (!self.places.is_empty()).then(|| round_number(self.middle(), self.digits) + self.skipped)
    }

    /// Takes the verdict on the present [`size`](Self::size).
    pub fn record(&mut self, verdict: Verdict) {
        let has_neighbour =
            self.skipped + 1 < NEIGHBOURS && self.size().is_some_and(|size| size + 1 < self.end);
        let go_up = match verdict {
            Verdict::Pointless if has_neighbour => return self.skipped += 1,
            Verdict::Pointless => true,
            Verdict::Fits => !self.least,
            Verdict::Refused => self.least,
        };
        let middle = self.middle();
        self.places = if go_up { middle + 1..self.places.end } else { self.places.start..middle };
        self.skipped = 0;
    }

    fn middle(&self) -> u64 {
        self.places.start.midpoint(self.places.end - 1)
    }
}

/// The number at this `place` in the list of all with so many significant `digits`: 0 to 9, 10, 20…
fn round_number(place: u64, digits: u32) -> u64 {
    let least = 10_u64.pow(digits - 1);
    let Some(past) = place.checked_sub(least) else { return place };
    let decade = u32::try_from(past / (9 * least)).unwrap_or(u32::MAX);
    (least + past % (9 * least)).saturating_mul(10_u64.saturating_pow(decade))
}

/// The place of the first round number that is at least `size`.
fn place_from(size: u64, digits: u32) -> u64 {
    let decade = (size.max(1).ilog10() + 1).saturating_sub(digits);
    size.div_ceil(10_u64.pow(decade)) + u64::from(decade) * 9 * 10_u64.pow(digits - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn search(sizes: Range<u64>, least: bool, judge: impl Fn(u64) -> Verdict) -> Option<u64> {
        let (mut bisection, mut best) = (Bisection::new(sizes.clone(), 3, least), None);
        while let Some(size) = bisection.size() {
            assert!(sizes.contains(&size), "{size} is outside {sizes:?}");
            best = (judge(size) == Verdict::Fits).then_some(size).or(best);
            bisection.record(judge(size));
        }
        best
    }

    #[test]
    fn it_finds_three_digits_of_the_bound_from_either_side() {
        let fits_if = |holds| if holds { Verdict::Fits } else { Verdict::Refused };
        let all = 0..10_u64.pow(18) + 1;
        for (bound, below, above) in [(0, 0, 0), (7, 7, 7), (999, 999, 999), (99_951, 99_900, 100_000)] {
            assert_eq!(search(all.clone(), false, |size| fits_if(size <= bound)), Some(below));
            assert_eq!(search(all.clone(), true, |size| fits_if(size >= bound)), Some(above));
        }
        assert_eq!(search(all.clone(), true, |size| fits_if(size + 1 == all.end)), Some(all.end - 1));
        assert_eq!(search(1234..5678, false, |_| Verdict::Refused), None);
    }

    #[test]
    fn it_steps_past_sizes_of_the_wrong_parity_and_above_those_too_small() {
        let judge = |size| match size {
            _ if size % 2 == 0 || size < 50_000 => Verdict::Pointless,
            ..=54_321 => Verdict::Fits,
            _ => Verdict::Refused,
        };
        assert_eq!(search(0..1 << 40, false, judge), Some(54_301));
    }
}
