//! A question's parameters. Each is declared as a [`Param`]. A caller's values are gathered into
//! [`Params`] from a query, a form, JSON or a command line, and are written back as a canonical
//! [`Query`].

pub mod body;
mod form;
mod format;
mod gather;
pub mod json;
mod json_values;
mod names;
mod param;
mod query;
mod ranges;
#[cfg(test)]
mod tests;
mod values;

pub use format::{FORMAT, Format};
pub use names::{misspelling_of, normalize_name, unknown};
pub use param::{Param, ParamType};
pub use query::Query;
pub use values::Params;
