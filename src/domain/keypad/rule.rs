//! Rules on which keys may be pressed, as deterministic finite automata.
//!
//! A rule reads a number one key at a time, and keeps a few bits of memory. That is all that the
//! solvers know of it, so every method and every question serves every rule.

use std::{fmt, sync::Arc};

use super::Key;

/// One rule. Its [`Display`](fmt::Display) is the canonical value of its parameter.
///
/// The last three methods only help the planner to find a quicker method or a lower estimate. Their
/// defaults are right for any rule.
pub trait Rule: fmt::Debug + fmt::Display + Send + Sync {
    /// The name of its parameter.
    fn name(&self) -> &'static str;

    /// What it demands, as a clause that follows its name: "allows no key twice".
    fn demand(&self) -> String;

    /// How many bits its memory has. The memory is 0 before the first key.
    fn memory_bits(&self) -> u32;

    /// The memory after `key` is pressed, or `None` if that press breaks the rule.
    fn press(&self, memory: u64, key: Key) -> Option<u64>;

    /// Whether a number may end with this memory.
    fn may_end(&self, _memory: u64) -> bool {
        true
    }

    /// Whether pressing `a` does the same as pressing `b`, whatever the memory.
    fn treats_alike(&self, a: Key, b: Key) -> bool {
        a == b
    }

    /// Whether the memory is the same after the same presses in any order.
    fn ignores_order(&self) -> bool {
        false
    }

    /// Whether it never allows a key to be pressed twice.
    fn forbids_repeats(&self) -> bool {
        false
    }
}

/// Rules that must all hold, as their product automaton. Its memory has theirs side by side.
#[derive(Clone, Debug, Default)]
pub struct Rules(Vec<PackedRule>);

/// A rule, with the place of its memory in that of the product.
#[derive(Clone, Debug)]
struct PackedRule {
    rule: Arc<dyn Rule>,
    shift: u32,
    mask: u64,
}

impl Rules {
    /// Adds a rule.
    ///
    /// # Panics
    /// If the rules would have over 63 bits of memory in all.
    pub fn push(&mut self, rule: Arc<dyn Rule>) {
        let (shift, bits) = (self.iter().map(Rule::memory_bits).sum::<u32>(), rule.memory_bits());
        assert!(shift + bits < u64::BITS, "the rules' memories do not fit a word");
        self.0.push(PackedRule { rule, shift, mask: (1 << bits) - 1 });
    }

    /// Each rule, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = &dyn Rule> {
        self.0.iter().map(|packed| &*packed.rule)
    }

    /// The memory after `key` is pressed.
    ///
    /// Fails with the first rule that the press breaks.
    pub fn press(&self, memory: u64, key: Key) -> Result<u64, &dyn Rule> {
        self.0.iter().try_fold(0, |after, PackedRule { rule, shift, mask }| {
            Ok(after | rule.press(memory >> shift & mask, key).ok_or(&**rule)? << shift)
        })
    }

    /// Ends a number.
    ///
    /// Fails with the first rule that allows no number to end with this memory.
    pub fn end(&self, memory: u64) -> Result<(), &dyn Rule> {
        let broken =
            self.0.iter().find(|PackedRule { rule, shift, mask }| !rule.may_end(memory >> shift & mask));
        broken.map_or(Ok(()), |packed| Err(&*packed.rule))
    }
}
