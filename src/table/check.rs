//! `check`: holds a column of someone else's answers against the service's own.

use std::borrow::Cow;

use super::{
    columns::AnswerColumns,
    fields::{Cell, cell_named},
    numbers::{self, RealNumber},
};
use crate::{
    api::{
        Endpoint,
        params::{Param, ParamType, normalize_name},
    },
    domain::{
        Code, Refusal,
        integer::{self, Fault},
        quote,
    },
};

/// The parameter that names the column to compare.
pub const CHECK: Param = Param::new(
    "check",
    ParamType::Text,
    "A column of your own answers. Each row gains `ok`, which says whether that column agrees with its \
     `probability`, `count`, `expected_moves` or `moves`.",
);

/// The parameter that says how close a checked value must be.
pub const TOLERANCE: Param = Param::new(
    "tolerance",
    ParamType::Text,
    "With `check`: the relative difference that is allowed. Whole numbers must be equal.",
)
.default("1e-6");

/// The fields that can be an answer's main one: those that are whole numbers, and the others.
const WHOLE_ANSWERS: [&str; 2] = ["count", "moves"];
const REAL_ANSWERS: [&str; 2] = ["probability", "expected_moves"];

/// Which column is compared with which field of the answers, and how closely.
pub struct Comparison {
    column: String,
    field: &'static str,
    tolerance: f64,
}

impl Comparison {
    /// The comparison that the values of [`CHECK`] and [`TOLERANCE`] ask for, if any.
    ///
    /// Refuses a route that has no main answer, and a tolerance that is invalid or has no column.
    pub fn new(
        endpoint: &Endpoint,
        column: Option<&str>,
        tolerance: Option<&str>,
    ) -> Result<Option<Self>, Refusal> {
        let [column, tolerance] =
            [column, tolerance].map(|text| text.map(str::trim).filter(|text| !text.is_empty()));
        let Some(column) = column else {
            let detail =
                "`tolerance` is for a column that is checked. Send `check` with it, or leave it out.";
            let refusal = Refusal::new(Code::ConflictingParameters, detail).on(TOLERANCE.name);
            return tolerance.map_or(Ok(None), |_| Err(refusal));
        };
        let text = tolerance.or(TOLERANCE.default).unwrap_or_default();
        let tolerance = text.parse().ok().filter(|value| (0.0..f64::INFINITY).contains(value));
        let tolerance = tolerance.ok_or_else(|| {
            let detail = format!("`tolerance` is {}. Send a number from 0, such as 1e-9.", quote(text));
            Refusal::invalid(TOLERANCE.name, detail)
        })?;
        Ok(Some(Self { column: column.to_owned(), field: main_answer(endpoint)?, tolerance }))
    }

    /// Whether the column called `name` is the one that is compared.
    pub(super) fn is_of(&self, name: &str) -> bool {
        normalize_name(name) == normalize_name(&self.column)
    }

    /// The refusal for a table whose header lacks the column.
    pub(super) fn no_column(&self) -> Refusal {
        let detail = format!(
            "`check` is {}, and the table has no such column of its own. Name the column that holds your \
             answers.",
            quote(&self.column),
        );
        Refusal::invalid(CHECK.name, detail)
    }

    /// Whether `cell` agrees with the `answer`. Refuses a cell that could be either of two numbers.
    pub(super) fn agrees(
        &self,
        cell: &str,
        decimal_comma: bool,
        answer: &[Cell<'_>],
    ) -> Result<bool, Refusal> {
        let (cell, field) = (&*numbers::narrowed(cell.trim()), |name| cell_named(answer, name));
        let agrees = match field(self.field).unwrap_or_default() {
            "" => Ok(RealNumber::parse(cell) == Err(Fault::Malformed)),
            whole if WHOLE_ANSWERS.contains(&self.field) => {
                digits(cell, decimal_comma).map(|digits| digits == field("exact").unwrap_or(whole))
            }
            real => {
                let agrees =
                    |text| RealNumber::parse(text).map(|theirs| self.is_close(theirs, real, field("log10")));
                // Beside decimal commas, `3.248` may be 3248. That matters only if 3248 is right.
                let may_be_grouped =
                    decimal_comma && !cell.starts_with('0') && integer::parse(cell) == Err(Fault::Ambiguous);
                let ungrouped = cell.replace('.', "");
                if may_be_grouped && agrees(&ungrouped) == Ok(true) {
                    Err(Fault::Ambiguous)
                } else {
                    agrees(cell)
                }
            }
        };
        if agrees != Err(Fault::Ambiguous) {
            return Ok(agrees == Ok(true));
        }
        let detail = format!(
            "The checked cell is {}, which {}. Write it with no mark between thousands, and with a decimal \
             point only if it has decimals.",
            quote(cell),
            Fault::Ambiguous,
        );
        Err(Refusal::invalid(CHECK.name, detail))
    }

    fn is_close(&self, theirs: RealNumber, ours: &str, our_log10: Option<&str>) -> bool {
        let ours: f64 = ours.parse().unwrap_or(f64::NAN);
        if ours.is_normal() {
            return (theirs.value - ours).abs() <= self.tolerance * ours;
        }
        match our_log10.and_then(|log10| log10.parse::<f64>().ok()) {
            Some(log10) => (10f64.powf(theirs.log10 - log10) - 1.0).abs() <= self.tolerance,
            // The event is impossible, and only a true zero says so.
            None => theirs.log10 == f64::NEG_INFINITY,
        }
    }
}

/// The one number that a route answers, as opposed to a list of them.
fn main_answer(endpoint: &Endpoint) -> Result<&'static str, Refusal> {
    let columns = AnswerColumns::of(endpoint, |_| false);
    let mut known = WHOLE_ANSWERS.into_iter().chain(REAL_ANSWERS);
    let main = known.find(|&field| !columns.has_items && columns.names.iter().any(|name| name == field));
    main.ok_or_else(|| {
        let detail = format!(
            "{} has no one number to check: a `probability`, `count`, `expected_moves` or `moves`. Leave out \
             `check`.",
            endpoint.route.path,
        );
        Refusal::unsupported(CHECK.name, detail)
    })
}

/// A whole number in plain digits. An exact count can be far longer than any integer that is parsed.
fn digits(cell: &str, decimal_comma: bool) -> Result<Cow<'_, str>, Fault> {
    let text = numbers::integer_text(cell, decimal_comma)?;
    let is_plain = integer::is_digits(text) && !text.starts_with('0');
    Ok(if is_plain { text.into() } else { integer::parse(text)?.to_string().into() })
}
