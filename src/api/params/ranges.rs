//! Values that stand for several: `1..25` for an integer, and `knight|king` for any parameter.

use super::{
    param::{Param, ParamType},
    values::Params,
};
use crate::domain::{Refusal, quote};

/// What parts the alternatives. No single value holds one.
pub(super) const OR: char = '|';

impl Param {
    fn is_range(&self, text: &str) -> bool {
        text.contains(OR)
            || matches!(self.kind, ParamType::Integer { .. } | ParamType::Natural) && text.contains("..")
    }
}

impl Params {
    /// Whether any value is a range.
    pub fn has_ranges(&self) -> bool {
        self.values.iter().any(|value| self.varied(value).is_some())
    }

    /// Removes the ranges, and returns them in the order in which they were sent.
    pub fn take_ranges(&mut self) -> Vec<(&'static Param, String)> {
        let mut ranges = Vec::new();
        for value in std::mem::take(&mut self.values) {
            match self.varied(&value) {
                Some(param) => ranges.push((param, value.1)),
                None => self.values.push(value),
            }
        }
        ranges
    }

    /// Refuses a range where the route at `path` is asked one question, and says where to send it.
    pub fn refuse_ranges(&self, path: &str) -> Result<(), Refusal> {
        let mut ranges = self.values.iter().filter_map(|value| Some((self.varied(value)?.name, &value.1)));
        let Some((name, text)) = ranges.next() else { return Ok(()) };
        let detail = format!(
            "`{name}` is {}, a range, which makes a table of its own. Send one value, or send the range to \
             `GET /batch?path={path}&{name}=…`, or give it on the command line with no file.",
            quote(text),
        );
        Err(Refusal::invalid(name, detail))
    }

    /// The parameter of a value that is a range.
    fn varied(&self, (name, text): &(&str, String)) -> Option<&'static Param> {
        // Most values are ruled out without looking for their parameter.
        let declared = if text.contains([OR, '.']) { self.declared } else { &[] };
        declared.iter().find(|param| param.name == *name).filter(|param| param.is_range(text))
    }
}
