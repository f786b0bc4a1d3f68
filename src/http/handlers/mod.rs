//! The functions that the router calls.

pub mod batch;
pub mod pages;
pub mod question;
pub mod service;
