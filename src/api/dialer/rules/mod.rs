//! The rules that a caller may add to any of the dialer's questions.
//!
//! A rule is one file, which has its parameter, the reading of that parameter, and a [`Rule`]. Its line
//! in [`RULES`] puts it on every route, in the spec and on the command line.

mod at_most;
mod distinct;

use std::sync::Arc;

use crate::{
    api::params::{Param, Params},
    domain::{
        Refusal,
        keypad::{Keys, Rule},
    },
};

/// Every rule, in the order of a canonical query.
pub const RULES: &[RuleParam] = &[at_most::RULE, distinct::RULE];

/// A rule, or `None` if the caller did not ask for it.
type OptionalRule = Option<Arc<dyn Rule>>;

/// How a caller asks for a rule.
pub struct RuleParam {
    pub param: Param,
    /// Reads the parameter, for a keypad with those keys.
    pub read: fn(&Params, Keys) -> Result<OptionalRule, Refusal>,
}
