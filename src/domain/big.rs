//! Integers of any size. This is the only module that names the library behind them, which is
//! under the LGPL, so that it can be replaced.

pub use malachite_nz::{integer::Integer, integer_polynomial::IntegerPolynomial, natural::Natural};

/// The traits that hold the library's methods and constants, to be imported with `*`.
pub mod prelude {
    pub use malachite_base::{
        num::{
            arithmetic::traits::{
                AbsDiff, AddMulAssign, DivExact, DivMod, Gcd, Lcm, ModInverse, ModPowerOf2, Pow, UnsignedAbs,
            },
            basic::traits::{One, Zero},
            conversion::traits::WrappingFrom,
            factorization::traits::IsPrime,
            logic::traits::{BitAccess, BitBlockAccess, SignificantBits},
        },
        polynomial::{BitPack, Polynomial},
    };
}
