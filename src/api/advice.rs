//! Advice for a question that is too costly: which change to one parameter would make it fit.
//!
//! The advisor edits the question one parameter at a time, and has each result parsed and planned
//! as any request would be. So it knows no solver, and whatever it suggests will be admitted.

use super::params::{Param, ParamType, Params};
use crate::domain::{Code, Refusal};

/// This many geometric bisections find the first three digits of any `u64`.
const BISECTIONS: usize = 16;

/// Searches for a cheaper version of one question.
pub struct Advisor<'a> {
    /// The parameters of the question that is too costly.
    pub params: Params,
    /// Parses and plans a changed question, and refuses it as a request would be refused.
    pub admit: &'a dyn Fn(&Params) -> Result<(), Refusal>,
}

impl Advisor<'_> {
    /// A sentence that lists the changes which would each get the question admitted.
    pub fn advice(&self) -> String {
        let sent = self.params.declared().iter().filter(|param| self.params.has(param));
        let changes: Vec<_> = sent.filter_map(|param| self.change(param)).collect();
        if changes.is_empty() {
            "No one change would make it fit: ask a smaller question.".to_owned()
        } else {
            format!("It would fit {}.", changes.join(", or "))
        }
    }

    /// The change to `param` that makes the question fit, if there is one.
    fn change(&self, param: &Param) -> Option<String> {
        // These two choose how the answer is found or shown, so the question is the same without them.
        let can_be_dropped = matches!(param.name, "method" | "exact");
        match param.kind {
            ParamType::Integer { min, .. } if param.sizes_work => {
                Some(format!("with `{}={}`", param.name, self.largest_that_fits(param, min)?))
            }
            _ if can_be_dropped => {
                self.try_with(param, None).ok().map(|()| format!("without `{}`", param.name))
            }
            _ => None,
        }
    }

    /// About the largest value of `param` that fits, rounded down to three digits if that fits too.
    /// Values span many orders of magnitude, so the search bisects at the geometric mean.
    fn largest_that_fits(&self, param: &Param, min: u64) -> Option<u64> {
        let (mut low, mut high) = (min, self.params.integer(param).ok()?);
        let mut best = None;
        for _ in 0..BISECTIONS {
            if low >= high {
                break;
            }
            let mean = (u128::from(low.max(1)) * u128::from(high)).isqrt();
            let middle = u64::try_from(mean).ok()?.clamp(low, high - 1);
            match self.try_with(param, Some(middle)) {
                Ok(()) => (low, best) = (middle + 1, Some(middle)),
                // The value is too small for another parameter: a board must hold its start square.
                Err(Code::InvalidParameter) => low = middle + 1,
                Err(_) => high = middle,
            }
        }
        let best = best?;
        let unit = 10u64.pow(best.max(100).ilog10() - 2);
        let rounded = best / unit * unit;
        Some(if self.try_with(param, Some(rounded)).is_ok() { rounded } else { best })
    }

    /// Tries the question with another value for `param`, or with none.
    fn try_with(&self, param: &Param, value: Option<u64>) -> Result<(), Code> {
        let mut params = self.params.clone();
        params.remove(param);
        let added = value.map_or(Ok(()), |value| params.add(param, &value.to_string()));
        added.and_then(|()| (self.admit)(&params)).map_err(|refusal| refusal.code)
    }
}
