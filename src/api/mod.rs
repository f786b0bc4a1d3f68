//! The questions that the service answers.

mod advice;
mod catalog;
pub(crate) mod dialer;
pub mod params;
pub(crate) mod probability;
mod question;

pub use advice::{COST as ADVICE_COST, advise};
pub use catalog::ENDPOINTS;
pub(crate) use question::contain;
pub use question::{Endpoint, ParsedQuestion, Question, Route, Schemas, Solution, Work, bug, schemas};
