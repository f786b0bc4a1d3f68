//! What callers may ask, in the words of the service's contract.
//!
//! Each question implements [`Question`], in `probability` or `dialer`, and is listed in
//! [`ENDPOINTS`]. An [`Endpoint`] turns a caller's [`params`] into a
//! [`Solvable`](crate::engine::Solvable), which the engine answers.

mod advice;
mod catalog;
mod counts;
pub(crate) mod dialer;
mod endpoint;
mod layout;
pub mod params;
pub(crate) mod probability;
mod question;

pub use catalog::ENDPOINTS;
pub use counts::MODULUS;
pub use endpoint::{Endpoint, Schemas, schemas};
pub use layout::AnswerLayout;
pub use question::{Question, Route};
