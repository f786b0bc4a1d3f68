//! The board's algorithms. Each opens with what it finds, when it applies, its cost and its error.

pub mod dixon;
pub mod exact_count;
pub mod hitting_time;
pub mod inspection;
pub mod lanczos;
pub mod legal;
pub mod matrix_power;
pub mod paths;
pub mod spectral;
pub mod stencil;
pub mod textbook;
