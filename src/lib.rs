//! An HTTP service for two questions about a chess knight: how likely it is to stay on a board,
//! and how many numbers it can dial on a keypad.
//!
//! An axum router exposes `/probability` and `/dialer`. Its handlers validate the parameters and run
//! the solvers on a blocking pool, with a cache layer and tracing middleware. Start reading at
//! `http/router.rs`.
//!
//! Each of these modules imports only from those after it:
//!
//! - `cli` and `server`: the command line, and the loop that accepts connections.
//! - `http`: the router, its handlers and its middleware.
//! - `table`: files of questions, and answers as CSV or aligned text.
//! - `api`: the questions that callers may ask, and their parameters.
//! - `engine`: the caches, the limits and the blocking pool.
//! - `solver`: the planners and the algorithms.
//! - `domain`: boards, keypads, pieces and other validated values.
//!
//! `config` holds the flags, and `telemetry` the log and the traces.

mod api;
mod cli;
mod config;
mod domain;
mod engine;
mod http;
#[doc(hidden)]
pub mod internals;
mod server;
mod solver;
mod table;
mod telemetry;

pub use cli::run;
