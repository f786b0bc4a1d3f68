//! Identical requests share one solve.
//!
//! A flight is a future that its callers own together. Any of them drives it, so it outlives the
//! first, and it is dropped with the last, which cancels the solve. (moka's `get_with` runs in its
//! first caller, and would start again when that one hung up.)

use std::{collections::HashMap, sync::Arc};

use futures_util::{
    FutureExt,
    future::{BoxFuture, Shared, WeakShared},
};
use parking_lot::Mutex;

use super::{EncodedAnswer, Reply};
use crate::domain::Refusal;

/// Everything from planning a question to caching its answer.
pub type Flight = BoxFuture<'static, Result<Reply, Refusal>>;

type Table = HashMap<Arc<str>, WeakShared<Flight>>;

/// The solves under way, by key.
#[derive(Clone, Default)]
pub struct Flights(Arc<Mutex<Table>>);

/// A caller's place.
pub enum Boarding {
    /// It started the flight.
    First(Shared<Flight>),
    /// It joined one under way.
    Joined(Shared<Flight>),
    /// A flight has just ended, and left this in the cache.
    Landed(EncodedAnswer),
}

impl Flights {
    /// Joins the flight for `key`, or starts one with `work` unless `landed` has its answer.
    pub fn board(
        &self,
        key: &Arc<str>,
        landed: impl FnOnce() -> Option<EncodedAnswer>,
        work: impl FnOnce() -> Flight,
    ) -> Boarding {
        let mut table = self.0.lock();
        if let Some(flight) = table.get(key).and_then(WeakShared::upgrade) {
            return Boarding::Joined(flight);
        }
        // A flight fills the cache before it leaves the table, so under the lock one of them has it.
        if let Some(answer) = landed() {
            return Boarding::Landed(answer);
        }
        let key = Arc::<str>::from(&**key);
        let (listing, work) = (Listing { flights: self.clone(), key: Arc::clone(&key) }, work());
        let flight = work.inspect(move |_| drop(listing)).boxed().shared();
        // An insertion alone would keep the key of a dead flight.
        table.remove(&key);
        table.extend(flight.downgrade().map(|flight| (key, flight)));
        Boarding::First(flight)
    }
}

/// Takes a flight off the table when it ends or is dropped.
struct Listing {
    flights: Flights,
    /// An allocation of its own, whose address tells this flight from a later one.
    key: Arc<str>,
}

impl Drop for Listing {
    fn drop(&mut self) {
        let mut table = self.flights.0.lock();
        if table.get_key_value(&self.key).is_some_and(|(key, _)| Arc::ptr_eq(key, &self.key)) {
            table.remove(&self.key);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flight_lasts_until_its_last_caller_leaves() {
        let flights = Flights::default();
        let board = || flights.board(&"key".into(), || None, || std::future::pending().boxed());
        let (first, second) = (board(), board());
        assert!(matches!((&first, &second), (Boarding::First(_), Boarding::Joined(_))));
        drop(first);
        assert!(matches!(board(), Boarding::Joined(_)));
        drop(second);
        assert!(flights.0.lock().is_empty());
    }
}
