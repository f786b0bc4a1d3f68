//! The constants that were fitted to a machine, kept apart from the mathematics.
//!
//! An algorithm's `estimate` counts its operations, and multiplies each count by a time from here.
//! The times are in nanoseconds on one core of a server of about 2 GHz, such as an AMD EPYC (Zen 1),
//! rounded up so that an estimate there is one to three times the measured time.
//!
//! `cargo bench --bench solvers fit` prints what they would be on the machine that runs it.

/// Rewriting one byte of an answer's JSON as CSV.
pub const CSV_NANOS_PER_JSON_BYTE: f64 = 40.0;

/// The fitted times of one algorithm. A new fit scales them together.
#[derive(Clone, Copy, Debug)]
pub struct CostModel {
    /// The path of the module that holds the constants.
    pub module: &'static str,
    /// Each constant's name, and its value in nanoseconds.
    pub nanos: &'static [(&'static str, f64)],
}

/// Declares a module of fitted times, with a [`CostModel`] named `MODEL` that lists them.
macro_rules! cost_model {
    ($(#[$about:meta])* $module:ident { $($(#[$doc:meta])* $name:ident = $nanos:expr;)+ }) => {
        $(#[$about])*
        pub mod $module {
            $($(#[$doc])* pub const $name: f64 = $nanos;)+

            /// The constants of this module, by name.
            pub const MODEL: crate::solver::calibration::CostModel = crate::solver::calibration::CostModel {
                module: module_path!(),
                nanos: &[$((stringify!($name), $name)),+],
            };
        }
    };
}

pub mod arithmetic;
pub mod board;
pub mod counting;
pub mod dialer;
pub mod distance;
pub mod legal;
pub mod maze;
