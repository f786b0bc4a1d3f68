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
mod server;
mod solver;
mod table;
mod telemetry;

pub use cli::run;

/// The way in for this project's benchmarks, fuzz targets and solver tests.
///
/// It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internals {
    pub mod api {
        pub use crate::api::*;
    }
    pub mod domain {
        pub use crate::domain::*;
    }
    pub mod engine {
        pub use crate::engine::*;
    }
    pub mod http {
        pub use crate::http::{parse_batch, write_problem};
    }
    pub mod solver {
        pub use crate::solver::*;
    }
    pub mod table {
        pub use crate::table::*;
    }

    /// The question that a path and its query ask, such as `/dialer?n=3`.
    ///
    /// Refuses what the route would refuse.
    ///
    /// # Panics
    /// If no question has that path.
    pub fn parse_url(url: &str) -> Result<std::sync::Arc<dyn engine::Solvable>, domain::Refusal> {
        let (path, query) = url.split_once('?').unwrap_or((url, ""));
        let endpoint = api::ENDPOINTS.iter().find(|endpoint| endpoint.route.path == path).expect("a route");
        let mut params = endpoint.params();
        params.add_query(query)?;
        endpoint.ask(&params)
    }
}
