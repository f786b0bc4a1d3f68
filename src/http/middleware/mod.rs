//! The tower layers around the router. `router.rs` puts them in order.
//!
//! `trace` and `cache` are tower services, since they are most of the work of a cached answer, to which each
//! `axum::middleware::from_fn` would add about 4%. The layers below the cache are plain functions.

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
