//! The tower layers around the router. `router.rs` puts them in order.
//!
//! They are written as tower services, since `axum::middleware::from_fn` would box and clone the
//! rest of the stack at each layer, for each request.

pub mod cache;
pub mod compression;
pub mod cors;
pub mod drain;
pub mod head;
pub mod http2;
mod service;
pub mod trace;
pub mod url_limit;

pub use service::HttpService;
