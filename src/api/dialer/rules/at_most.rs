//! `at_most`: a limit on the presses of some keys. The memory is how many presses have been spent.

use std::{fmt, sync::Arc};

use super::RuleParam;
use crate::{
    api::params::{Param, ParamType},
    domain::{
        Refusal, integer,
        keypad::{Key, Keys, Rule},
        quote,
    },
};

/// The highest limit.
const MOST_PRESSES: u64 = 10;

const AT_MOST: Param = Param::new(
    "at_most",
    ParamType::Text,
    "A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of \
     4, 5 and 6.",
)
.example("2:456");

pub const RULE: RuleParam = RuleParam {
    param: AT_MOST,
    read: |params, keys| {
        Ok(params.one(&AT_MOST, |text| Quota::parse(text, keys))?.map(|quota| Arc::new(quota) as _))
    },
};

/// At most so many presses of some keys, all together.
#[derive(Debug, PartialEq, Eq)]
struct Quota {
    presses: u64,
    keys: Keys,
}

impl Quota {
    /// Reads `presses:keys`, such as `2:AEIO`, for a keypad with those keys.
    fn parse(text: &str, keypad: Keys) -> Result<Self, Refusal> {
        let parts =
            text.split_once(':').and_then(|(presses, keys)| Some((integer::parse_u64(presses)?, keys)));
        let Some((presses @ ..=MOST_PRESSES, keys)) = parts else {
            let detail = format!(
                "`at_most` is {}, which is no limit on presses. Send a number from 0 to {MOST_PRESSES}, a \
                 colon, and the keys that it limits, such as 2:456.",
                quote(text),
            );
            return Err(Refusal::invalid(AT_MOST.name, detail));
        };
        Ok(Self { presses, keys: keypad.select(AT_MOST.name, keys)? })
    }
}

impl Rule for Quota {
    fn name(&self) -> &'static str {
        AT_MOST.name
    }

    fn demand(&self) -> String {
        format!("limits the presses of {} to {}", self.keys, self.presses)
    }

    fn memory_bits(&self) -> u32 {
        MOST_PRESSES.ilog2() + 1
    }

    fn press(&self, spent: u64, key: Key) -> Option<u64> {
        let spent = spent + u64::from(self.keys.contains(key));
        (spent <= self.presses).then_some(spent)
    }

    fn treats_alike(&self, a: Key, b: Key) -> bool {
        self.keys.contains(a) == self.keys.contains(b)
    }

    fn ignores_order(&self) -> bool {
        true
    }
}

impl fmt::Display for Quota {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.presses, self.keys)
    }
}
