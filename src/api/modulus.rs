//! The parameter by which counts are reduced, on the board and on the keypad.

use super::params::{Param, ParamType, Params};
use crate::domain::{Modulus, Refusal};

pub const MODULUS: Param = Param::new(
    "modulus",
    ParamType::Integer { min: 1, max: Modulus::LARGEST },
    "Counts are given modulo this number, which need not be prime.",
)
.aliases(&["mod"])
.default("1000000007");

pub fn modulus(params: &Params) -> Result<Modulus, Refusal> {
    Ok(params.optional_integer(&MODULUS)?.and_then(Modulus::new).unwrap_or(Modulus::DEFAULT))
}
