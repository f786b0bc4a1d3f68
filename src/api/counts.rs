//! What the counts on the board and on the keypad share: two parameters, and a part of an answer.

use serde::Serialize;
use utoipa::ToSchema;

use super::params::{Param, ParamType, Params, Query};
use crate::{
    domain::{Modulus, Refusal, big::Integer},
    solver::counting::{Notation, ShortestRecurrence},
};

/// The number by which counts are reduced.
pub const MODULUS: Param = Param::new(
    "modulus",
    ParamType::Integer { min: 1, max: Modulus::LARGEST },
    "Counts are given modulo this number, which need not be prime.",
)
.aliases(&["mod"])
.default("1000000007");

pub const EXACT: Param =
    Param::new("exact", ParamType::Boolean, "Also give whole counts, as decimal strings.");

/// Reads `modulus` and `exact`.
pub fn notation(params: &Params) -> Result<Notation, Refusal> {
    let modulus = params.optional_integer(&MODULUS)?.and_then(Modulus::new).unwrap_or(Modulus::DEFAULT);
    Ok(Notation { modulus, exact: params.boolean(&EXACT)? })
}

/// Adds them to `query`.
pub fn with_notation(query: Query, notation: Notation) -> Query {
    query.with(&MODULUS, notation.modulus.get()).with_flag(&EXACT, notation.exact)
}

/// Σ a(n)·xⁿ, in lowest terms. Each list has the coefficients from x⁰ up, in decimal, without trailing zeros.
#[derive(Serialize, ToSchema)]
pub struct GeneratingFunction {
    /// The polynomial above the line.
    numerator: Vec<String>,
    /// The polynomial below the line, which begins with 1.
    denominator: Vec<String>,
}

impl GeneratingFunction {
    /// That of the sequence whose first term is a(`first`).
    pub fn of(found: &ShortestRecurrence, first: usize) -> Self {
        let shift = if found.numerator.is_empty() { 0 } else { first };
        let negated = found.recurrence.coefficients().iter().map(|coefficient| (-coefficient).to_string());
        Self {
            numerator: [vec!["0".to_owned(); shift], decimals(&found.numerator)].concat(),
            denominator: std::iter::once("1".to_owned()).chain(negated).collect(),
        }
    }
}

pub fn decimals(integers: &[Integer]) -> Vec<String> {
    integers.iter().map(Integer::to_string).collect()
}
