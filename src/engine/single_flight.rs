//! Identical requests share one solve, which is known as single flight or request coalescing.
//!
//! The solve is a future that all its callers own together. Any of them drives it, so it carries on
//! if the first one hangs up. It is dropped when the last one does, which cancels the work. (moka's
//! `get_with` runs in its first caller alone, and would start again when that one hung up.)

use std::{collections::HashMap, sync::Arc};

use futures_util::{
    FutureExt,
    future::{BoxFuture, Shared, WeakShared},
};
use parking_lot::Mutex;

use super::answer::{EncodedAnswer, Reply};
use crate::domain::Refusal;

/// The future that callers share. It does everything from planning a question to caching its answer.
pub type Flight = BoxFuture<'static, Result<Reply, Refusal>>;

/// The solves under way, by key. The references are weak, so that only callers keep a solve alive.
#[derive(Clone, Default)]
pub struct SingleFlight(Arc<Mutex<HashMap<Arc<str>, WeakShared<Flight>>>>);

/// The part that a caller plays in a shared solve.
pub enum Role {
    /// The caller started the solve.
    Leader(Shared<Flight>),
    /// The caller joined a solve under way.
    Follower(Shared<Flight>),
    /// The caller has nothing to wait for: a solve has just ended, and left its answer in the cache.
    Cached(EncodedAnswer),
}

impl SingleFlight {
    /// Joins the solve for `key`. If there is none, and `cached` has no answer, it calls `start`.
    pub fn join(
        &self,
        key: &str,
        cached: impl FnOnce() -> Option<EncodedAnswer>,
        start: impl FnOnce() -> Flight,
    ) -> Role {
        let mut flights = self.0.lock();
        if let Some(flight) = flights.get(key).and_then(WeakShared::upgrade) {
            return Role::Follower(flight);
        }
        // A solve fills the cache before it leaves the map. So, while the lock is held, a solve that
        // has ended since the caller last looked in the cache is found there now.
        if let Some(answer) = cached() {
            return Role::Cached(answer);
        }
        let key = Arc::<str>::from(key);
        let (flight, guard) = (start(), RemoveOnDrop { flights: self.clone(), key: Arc::clone(&key) });
        let flight = flight.inspect(move |_| drop(guard)).boxed().shared();
        // Inserting over a cancelled solve would keep its key, and its guard would then remove this one.
        flights.remove(&key);
        flights.extend(flight.downgrade().map(|flight| (key, flight)));
        Role::Leader(flight)
    }
}

/// Takes a solve out of the map when it ends or is cancelled.
struct RemoveOnDrop {
    flights: SingleFlight,
    /// Each solve allocates its own key, whose address tells it from a later solve of the same question.
    key: Arc<str>,
}

impl Drop for RemoveOnDrop {
    fn drop(&mut self) {
        let mut flights = self.flights.0.lock();
        if flights.get_key_value(&self.key).is_some_and(|(key, _)| Arc::ptr_eq(key, &self.key)) {
            flights.remove(&self.key);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solve_lasts_until_its_last_caller_leaves() {
        let flights = SingleFlight::default();
        let join = || flights.join("key", || None, || std::future::pending().boxed());
        let (first, second) = (join(), join());
        assert!(matches!((&first, &second), (Role::Leader(_), Role::Follower(_))));
        drop(first);
        assert!(matches!(join(), Role::Follower(_)));
        drop(second);
        assert!(flights.0.lock().is_empty());
    }
}
