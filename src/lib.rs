//! An HTTP service for two questions about a chess knight: how likely it is to stay on a board,
//! and how many numbers it can dial on a keypad.
//!
//! Each layer knows only those below it: `http`, `engine`, `solver`, `domain`.

mod api;
mod cli;
mod config;
mod domain;
mod engine;
mod http;
mod server;
mod solver;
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
        pub use crate::http::parse_batch;
    }
    pub mod solver {
        pub use crate::solver::*;
    }
}
