//! Integers of any size. This is the only module that names the library behind them, which is
//! under the LGPL, so that it can be replaced.

pub use malachite_nz::{integer::Integer, integer_polynomial::IntegerPolynomial, natural::Natural};

/// The traits that hold the library's methods and constants, to be imported with `*`.
pub mod prelude {
    pub use malachite_base::{
        num::{
            arithmetic::traits::{
                AddMulAssign as _, DivExact as _, DivMod as _, DivisibleBy as _, Gcd as _, ModInverse as _,
                ModPowerOf2 as _, Pow as _, SubMulAssign as _, UnsignedAbs as _,
            },
            basic::traits::{One as _, Zero as _},
            conversion::traits::WrappingFrom as _,
            factorization::traits::IsPrime as _,
            logic::traits::SignificantBits as _,
        },
        polynomial::{BitPack as _, BitUnpack as _, Polynomial as _},
    };
}
