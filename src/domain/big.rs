//! Integers of any size. This is the only module that names the library behind them, which is
//! under the LGPL, so that it can be replaced.

pub use malachite_base::num::arithmetic::traits::Pow;
pub use malachite_nz::{integer::Integer, natural::Natural};
