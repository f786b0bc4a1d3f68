//! The service as HTTP. Start at [`router`], which shows every route and every layer.

mod batch_counts;
mod budget;
mod catalog;
mod extract;
mod handlers;
mod headers;
mod metrics;
mod middleware;
mod openapi;
mod pages;
mod problem;
mod response;
mod router;
mod state;
#[cfg(test)]
mod tests;

pub use self::{
    budget::streams::{ConnectionAllowance, SEND_BUFFER_BYTES},
    handlers::batch::list::parse as parse_batch,
    middleware::HttpService,
    openapi::Spec,
    problem::{Problem, write as write_problem},
    router::service,
    state::AppState,
};
