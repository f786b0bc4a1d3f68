//! `distinct`: no key is pressed twice. The memory has a bit for each key that has been pressed.

use std::{fmt, sync::Arc};

use super::RuleParam;
use crate::{
    api::params::{Param, ParamType},
    domain::keypad::{Key, Rule},
};

const DISTINCT: Param = Param::new("distinct", ParamType::Boolean, "Press no key twice.");

pub const RULE: RuleParam = RuleParam {
    param: DISTINCT,
    read: |params, _| Ok(params.boolean(&DISTINCT)?.then(|| Arc::new(Distinct) as _)),
};

#[derive(Debug)]
struct Distinct;

impl Rule for Distinct {
    fn name(&self) -> &'static str {
        DISTINCT.name
    }

    fn demand(&self) -> String {
        "allows no key twice".to_owned()
    }

    #[expect(clippy::cast_possible_truncation, reason = "there are 36 keys")]
    fn memory_bits(&self) -> u32 {
        Key::COUNT as u32
    }

    fn press(&self, pressed: u64, key: Key) -> Option<u64> {
        let bit = 1 << key.index();
        (pressed & bit == 0).then_some(pressed | bit)
    }

    fn ignores_order(&self) -> bool {
        true
    }

    fn forbids_repeats(&self) -> bool {
        true
    }
}

impl fmt::Display for Distinct {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("true")
    }
}
