//! `format`, the one parameter that every route takes.
//!
//! It says how to write the answer, and is no part of the question. So a canonical query leaves it out,
//! and both formats share one entry in the cache.

use strum::VariantNames;

use super::param::{Param, ParamType};

/// How an answer is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Format {
    /// As a JSON object.
    #[default]
    Json,
    /// As a table with a header row.
    Csv,
}

/// The parameter that chooses a [`Format`].
pub static FORMAT: Param = Param::new(
    "format",
    ParamType::Keyword(Format::VARIANTS),
    "`csv` gives the answer as a table with a header row. Errors stay JSON.",
)
.default("json");
