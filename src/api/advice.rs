//! Advice for a question that is too costly: which change to its parameters would make it fit.
//!
//! The advisor edits the question, and has each result parsed and planned as any request would be.
//! So it knows no solver, and whatever it suggests will be admitted. It never suggests a question
//! that fits only because its answer is trivial, such as a target of the wrong colour.

use super::params::{Param, ParamType, Params};

/// This many geometric bisections find the first three digits of any `u64`.
const BISECTIONS: usize = 16;
/// How many sizes in a row are tried to find one whose answer is not trivial.
const NEIGHBOURS: u64 = 4;

/// A new value for a parameter, or `None` to leave it out.
pub type Edit = (Param, Option<String>);

/// What a changed question is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It would be admitted, and is worth asking.
    Fits,
    /// It is invalid, or the change made its answer trivial. A board may be too small for its start, or for
    /// any move.
    Pointless,
    /// It would be refused for its cost.
    TooCostly,
}

/// Searches for a cheaper version of one question.
pub struct Advisor<'a> {
    /// The parameters of the question that is too costly.
    pub params: Params,
    /// Parses and plans a changed question.
    pub judge: &'a dyn Fn(&Params) -> Verdict,
    /// The edits that shrink the whole question to a size, as [`Question::shrink`](super::Question::shrink) gives them.
    pub shrink: &'a dyn Fn(u64) -> Vec<Edit>,
}

impl Advisor<'_> {
    /// A sentence that lists the changes which would each get the question admitted.
    pub fn advice(&self) -> String {
        let sent = || self.params.declared().iter().filter(|param| self.params.has(param));
        let mut changes: Vec<_> = sent().filter_map(|param| self.smaller_value(param)).collect();
        if changes.is_empty() {
            let largest = sent().filter_map(|param| self.size(param)).map(|(_, size)| size).max();
            changes.extend(largest.and_then(|largest| self.largest_that_fits(1, largest, self.shrink)));
        }
        // These two choose how the answer is found or shown, so the question is the same without them.
        let optional = sent().filter(|param| matches!(param.name, "method" | "exact"));
        let dropped = optional.filter(|&&param| self.verdict(&[(param, None)]) == Verdict::Fits);
        changes.extend(dropped.map(|param| format!("without `{}`", param.name)));
        if changes.is_empty() {
            "No one change would make it fit: ask a smaller question.".to_owned()
        } else {
            format!("It would fit {}.", changes.join(", or "))
        }
    }

    /// The least value of `param` and its present one, if a smaller value makes less work.
    fn size(&self, param: &Param) -> Option<(u64, u64)> {
        match param.kind {
            ParamType::Integer { min, .. } if param.drives_cost => {
                Some((min, self.params.integer(param).ok()?))
            }
            _ => None,
        }
    }

    fn smaller_value(&self, param: &Param) -> Option<String> {
        let (min, value) = self.size(param)?;
        self.largest_that_fits(min, value, &|size| vec![(*param, Some(size.to_string()))])
    }

    /// Describes the `edits` for about the largest size in `low..high` that fits, rounded down to three
    /// digits if that fits too. Sizes span many orders of magnitude, so it bisects at the geometric mean.
    fn largest_that_fits(
        &self,
        mut low: u64,
        mut high: u64,
        edits: &dyn Fn(u64) -> Vec<Edit>,
    ) -> Option<String> {
        let first_with_a_point = |from: u64, below: u64| {
            let verdicts =
                (from..below.min(from + NEIGHBOURS)).map(|size| (size, self.verdict(&edits(size))));
            verdicts.into_iter().find(|&(_, verdict)| verdict != Verdict::Pointless)
        };
        let mut best = None;
        for _ in 0..BISECTIONS {
            if low >= high {
                break;
            }
            let mean = (u128::from(low.max(1)) * u128::from(high)).isqrt();
            let middle = u64::try_from(mean).ok()?.clamp(low, high - 1);
            match first_with_a_point(middle, high) {
                Some((size, Verdict::Fits)) => (low, best) = (size + 1, Some(size)),
                Some(_) => high = middle,
                None => low = middle + 1,
            }
        }
        let best = best?;
        let unit = 10u64.pow(best.max(100).ilog10() - 2);
        let rounded =
            first_with_a_point(best / unit * unit, best).filter(|&(_, verdict)| verdict == Verdict::Fits);
        let values = edits(rounded.map_or(best, |(size, _)| size));
        let values =
            values.iter().filter_map(|(param, value)| Some(format!("`{}={}`", param.name, value.as_ref()?)));
        Some(format!("with {}", values.collect::<Vec<_>>().join(" and ")))
    }

    fn verdict(&self, edits: &[Edit]) -> Verdict {
        let mut params = self.params.clone();
        for (param, value) in edits {
            params.remove(param);
            if value.as_ref().is_some_and(|value| params.add(param, value).is_err()) {
                return Verdict::Pointless;
            }
        }
        (self.judge)(&params)
    }
}
