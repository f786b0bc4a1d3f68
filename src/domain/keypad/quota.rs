//! A limit on the presses of some keys.

use std::fmt;

use super::Keys;
use crate::domain::{Refusal, integer, quote};

/// At most so many presses of some keys, all together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
    presses: usize,
    keys: Keys,
}

impl Quota {
    /// The highest limit.
    pub const MOST_PRESSES: usize = 10;

    /// Reads `presses:keys`, such as `2:AEIO`, for a keypad with those keys.
    ///
    /// # Errors
    /// Refuses `at_most` if either part is missing or invalid.
    pub fn parse(text: &str, keypad: Keys) -> Result<Self, Refusal> {
        let parts = text.split_once(':').and_then(|(presses, keys)| {
            let presses = usize::try_from(integer::parse_u64(presses)?).ok()?;
            (presses <= Self::MOST_PRESSES).then_some((presses, keys))
        });
        let (presses, keys) = parts.ok_or_else(|| {
            let detail = format!(
                "`at_most` is {}, which is no limit on presses. Send a number from 0 to {}, a colon, and \
                 the keys that it limits, such as 2:456.",
                quote(text),
                Self::MOST_PRESSES,
            );
            Refusal::invalid("at_most", detail)
        })?;
        Ok(Self { presses, keys: keypad.select("at_most", keys)? })
    }

    /// How many presses it allows.
    #[must_use]
    pub fn presses(self) -> usize {
        self.presses
    }

    /// The keys whose presses count.
    #[must_use]
    pub fn keys(self) -> Keys {
        self.keys
    }
}

impl fmt::Display for Quota {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.presses, self.keys)
    }
}
