//! What would fit, for a question that is too costly.
//!
//! It edits the canonical query one parameter at a time, and plans the result as any request would
//! be planned. So it knows no solver, and whatever it suggests is admitted.

use super::{
    ParsedQuestion,
    params::{Param, ParamType, Params},
};
use crate::{
    domain::{Code, Refusal},
    engine::Limits,
    solver::Cost,
};

/// About what [`advise`] takes.
pub const COST: Cost = Cost { nanos: 1e6, bytes: 0.0, answer_bytes: 0.0 };

/// Enough to find three digits of any `u64`.
const BISECTIONS: usize = 16;

/// Adds to a `too_costly` refusal the changes that would each get `asked` admitted.
#[must_use]
pub fn advise(asked: &ParsedQuestion, limits: Limits, mut refusal: Refusal) -> Refusal {
    let mut params = asked.endpoint.params();
    if refusal.code != Code::TooCostly || params.add_query(asked.query()).is_err() {
        return refusal;
    }
    let trial = Trial { asked, limits, params };
    let sent = asked.endpoint.route.params.iter().filter(|param| trial.params.has(param));
    let changes: Vec<_> = sent.filter_map(|param| trial.change(param)).collect();
    refusal.detail = if changes.is_empty() {
        format!("{} No one change would make it fit: ask a smaller question.", refusal.detail)
    } else {
        format!("{} It would fit {}.", refusal.detail, changes.join(", or "))
    };
    refusal
}

struct Trial<'a> {
    asked: &'a ParsedQuestion,
    limits: Limits,
    params: Params,
}

impl Trial<'_> {
    fn change(&self, param: &Param) -> Option<String> {
        // These choose how the answer is found or shown, and leave the question the same.
        let is_optional = matches!(param.name, "method" | "exact");
        match param.kind {
            ParamType::Integer { min, .. } if param.sizes_work => {
                Some(format!("with `{}={}`", param.name, self.largest(param, min)?))
            }
            _ if is_optional => self.run(param, None).ok().map(|()| format!("without `{}`", param.name)),
            _ => None,
        }
    }

    /// A value that fits, near the largest. Costs are polynomial, so the bisection is geometric.
    fn largest(&self, param: &Param, min: u64) -> Option<u64> {
        let (mut low, mut high) = (min, self.params.integer(param).ok()?);
        let mut best = None;
        for _ in 0..BISECTIONS {
            if low >= high {
                break;
            }
            let mean = (u128::from(low.max(1)) * u128::from(high)).isqrt();
            let middle = u64::try_from(mean).ok()?.clamp(low, high - 1);
            match self.run(param, Some(middle)) {
                Ok(()) => (low, best) = (middle + 1, Some(middle)),
                // Too small for another parameter: a board must hold its start.
                Err(Code::InvalidParameter) => low = middle + 1,
                Err(_) => high = middle,
            }
        }
        let best = best?;
        let unit = 10u64.pow(best.max(100).ilog10() - 2);
        let round = best / unit * unit;
        Some(if self.run(param, Some(round)).is_ok() { round } else { best })
    }

    /// Plans the question with another value for `param`, or with none.
    fn run(&self, param: &Param, value: Option<u64>) -> Result<(), Code> {
        let mut params = self.params.clone();
        params.remove(param);
        let added = value.map_or(Ok(()), |value| params.add(param, &value.to_string()));
        let asked = added.and_then(|()| self.asked.endpoint.ask(&params));
        asked.and_then(|asked| self.limits.admit(&asked)).map(drop).map_err(|refusal| refusal.code)
    }
}
