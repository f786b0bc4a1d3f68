//! A panic costs one question its answer, and leaves the rest of the service running.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::domain::{Code, Refusal};

/// Runs `step`, and turns a panic in it into the refusal for a [`bug`].
///
/// The panic hook has already logged the cause.
pub fn catch_panic<T, E: From<Refusal>>(step: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    catch_unwind(AssertUnwindSafe(step)).unwrap_or_else(|_| Err(bug().into()))
}

/// The refusal that a caller gets for a bug. It tells nothing of the cause.
pub fn bug() -> Refusal {
    Refusal::new(
        Code::Internal,
        "This is a bug in the service. Its log has the cause, under the request's id.",
    )
}
