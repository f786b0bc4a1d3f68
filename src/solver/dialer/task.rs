//! What a counting method is asked for.

use strum::{Display, EnumString, VariantNames};

use crate::{
    domain::keypad::{Key, Keys},
    solver::{arithmetic::Arithmetic, recurrence::Bounds},
};

/// The key of a number by which counts are broken down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum GroupBy {
    /// Its first key.
    Start,
    /// Its last key.
    End,
}

/// The groups in which numbers are counted: one for each of `keys` if there is a `by`, and else just one.
#[derive(Clone, Copy, Debug, Default)]
pub struct KeyGroups {
    pub by: Option<GroupBy>,
    pub keys: Keys,
}

impl KeyGroups {
    pub fn len(self) -> usize {
        self.by.map_or(1, |_| self.keys.len())
    }

    /// A count of zero for each group.
    pub fn zeros<A: Arithmetic>(self) -> Vec<A::Element> {
        vec![A::Element::default(); self.len()]
    }

    /// The group of the numbers whose first or last key, as `by` says, is `key`.
    #[inline]
    pub fn index(self, key: Key) -> usize {
        self.by.map_or(0, |_| self.keys.rank(key))
    }
}

/// Which counts to find. A method returns one for each group.
#[derive(Clone, Copy, Debug)]
pub struct DialerTask {
    /// The length of the numbers, which is at least 1.
    pub length: u64,
    /// Whether shorter numbers count too.
    pub up_to: bool,
    /// Whether the counts are big integers, rather than residues.
    pub exact: bool,
    pub groups: KeyGroups,
}

impl DialerTask {
    /// Bounds on these counts and their recurrence, from the `bounds` for a single length.
    ///
    /// Adding up the lengths divides the generating function by 1 − x. Its denominator gains the multiple
    /// 1 − x^stride instead, which keeps the stride.
    #[inline]
    pub fn bounds(self, bounds: Bounds) -> Bounds {
        if !self.up_to {
            return bounds;
        }
        Bounds {
            order: bounds.order + bounds.stride,
            coefficient_bits: bounds.coefficient_bits + 1.0,
            spare_bits: bounds.spare_bits + (self.length as f64).log2(),
            ..bounds
        }
    }
}
