//! The way in for this project's benchmarks, fuzz targets and solver tests.
//!
//! It is no part of the API, and may change in any release. It names each item, so that the compiler
//! can report whatever else has fallen out of use.

use std::sync::Arc;

pub mod api {
    pub use crate::api::ENDPOINTS;

    pub mod params {
        pub use crate::api::params::Params;
    }
}

pub mod domain {
    pub use crate::domain::{Blocked, Board, Code, Modulus, MoveSet, Piece, Refusal, Square, big};

    pub mod integer {
        pub use crate::domain::integer::{MOST_DIGITS, parse, parse_small, parse_u64};
    }

    pub mod keypad {
        pub use crate::domain::keypad::{Dialing, HopTable, Hops, Key, Keypad, Rule};
    }
}

pub mod engine {
    pub use crate::engine::{Driver, Limits, MIB, Progress, Solvable};
}

pub mod http {
    pub use crate::http::{parse_batch, write_problem};
}

pub mod solver {
    pub use crate::solver::{Allowance, Cost, Halt, Job, Lease, Plan, WorkerSource, calibration};

    pub mod big {
        pub use crate::solver::big::{
            decimal, decimal_cost, decimal_in_pieces, multiply, multiply_cost, multiply_in_pieces,
        };
    }

    pub mod counting {
        pub use crate::solver::counting::{CountingSweep, Jump, Notation, ShortestRecurrence};
    }

    pub mod dialer {
        pub use crate::solver::dialer::{DialerMethod, GroupBy};

        pub mod count {
            pub use crate::solver::dialer::count::{Count, CountResult, plan};
        }

        pub mod numbers {
            pub use crate::solver::dialer::numbers::{Numbers, Selection, plan};
        }
    }

    pub mod planner {
        pub use crate::solver::planner::Algorithm;
    }

    pub mod probability {
        pub use crate::solver::probability::{
            ArrivalTask, CountTask, Fraction, GridTask, HittingTime, Lifetime, LifetimeTask, Method,
            ProbabilityGrid, Scaled, ShortestPaths, ShortestWay, SurvivalTask, Walk, tolerance,
        };

        pub mod methods {
            pub mod hitting_time {
                pub use crate::solver::probability::methods::hitting_time::{
                    BorderGradients, ConjugateGradients,
                };
            }

            pub mod lanczos {
                pub use crate::solver::probability::methods::lanczos::Lanczos;
            }

            pub mod legal {
                pub use crate::solver::probability::methods::legal::{Averaging, Chebyshev, StationaryLimit};
            }

            pub mod matrix_power {
                pub use crate::solver::probability::methods::matrix_power::MatrixPower;
            }

            pub mod round_trip {
                pub use crate::solver::probability::methods::round_trip::RoundTrip;
            }

            pub mod spectral {
                pub use crate::solver::probability::methods::spectral::Spectral;
            }

            pub mod stencil {
                pub use crate::solver::probability::methods::stencil::{Sweep, WideRange};
            }

            pub mod textbook {
                pub use crate::solver::probability::methods::textbook::{Backward, DynamicProgram};
            }
        }

        pub mod plans {
            pub use crate::solver::probability::plans::{
                arrival, distance, exact, first_method, grid, grid_of_counts, lifetime, paths, percentile,
                reach, recurrence, sequence, survival,
            };
        }
    }

    pub mod recurrence {
        pub use crate::solver::recurrence::Recurrence;
    }

    pub mod simd {
        pub use crate::solver::simd::Isa;
    }
}

pub mod table {
    pub use crate::table::{CSV_MEDIA_TYPE, Table, TableFormat, Template, read_file};
}

/// The question that a path and its query ask, such as `/dialer?n=3`. It refuses what the route would
/// refuse, and panics if no question has that path.
pub fn parse_url(url: &str) -> Result<Arc<dyn engine::Solvable>, domain::Refusal> {
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let endpoint = api::ENDPOINTS.iter().find(|endpoint| endpoint.route.path == path).expect("a route");
    let mut params = endpoint.params();
    params.add_query(query)?;
    endpoint.ask(&params)
}
