//! The kind of service that every layer wraps, and that the server runs.

use std::convert::Infallible;

use axum::{extract::Request, response::Response};
use tower::Service;

/// A tower service that gives every request a response, and that can be used on any thread.
pub trait HttpService:
    Service<Request, Response = Response, Error = Infallible, Future: Send + 'static> + Clone + Send + 'static
{
}

impl<S> HttpService for S where
    S: Service<Request, Response = Response, Error = Infallible, Future: Send + 'static>
        + Clone
        + Send
        + 'static
{
}
