//! The largest questions that a server admits.

use std::time::Duration;

use knightwalk::internals::{api::ENDPOINTS, engine::Limits};
use tokio::runtime::Runtime;

use crate::server::Server;

/// The size of a server's cache, and its limits on a solve.
pub struct Budgets {
    pub cache_bytes: f64,
    pub limits: Limits,
}

impl Budgets {
    pub fn of(server: &Server) -> Self {
        let limits = &Runtime::new().unwrap().block_on(server.json("/info"))["limits"];
        let deadline = Duration::from_secs_f64(limits["deadline_seconds"].as_f64().unwrap());
        let solve_bytes = limits["solve_memory_bytes"].as_u64().unwrap().try_into().unwrap();
        Self {
            cache_bytes: limits["cache_bytes"].as_f64().unwrap(),
            limits: Limits { deadline, solve_bytes },
        }
    }

    /// The largest number that may end the URL that starts with `prefix`.
    pub fn largest_admitted(&self, prefix: &str) -> u64 {
        let (path, query) = prefix.split_once('?').unwrap();
        let endpoint = ENDPOINTS.iter().find(|endpoint| endpoint.route.path == path).unwrap();
        let is_admitted = |size: u64| {
            let mut params = endpoint.params();
            params.add_query(&format!("{query}{size}")).unwrap();
            endpoint.ask(&params).and_then(|question| question.plan_within(self.limits)).is_ok()
        };
        let bits = (0..u64::BITS).rev().map(|place| 1 << place);
        let largest = bits.fold(0, |size, bit| if is_admitted(size | bit) { size | bit } else { size });
        assert!(largest > 0, "{prefix} is never admitted");
        largest
    }
}
