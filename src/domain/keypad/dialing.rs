//! Everything that decides whether a number can be dialed.

use super::{HopTable, Key, Keypad, Keys, Rule, Rules};
use crate::domain::Piece;

/// Which keys there are, and which may follow which.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hops {
    /// The moves of a piece on a keypad.
    Piece(Keypad, Piece),
    /// The hops that a table lists.
    Table(Box<HopTable>),
}

impl Hops {
    /// The keys that there are.
    pub fn keys(&self) -> Keys {
        match self {
            Self::Piece(keypad, _) => keypad.keys(),
            Self::Table(table) => table.keys(),
        }
    }

    fn leads(&self, from: Key, to: Key) -> bool {
        match self {
            Self::Piece(keypad, piece) => piece.makes(keypad.leap(from, to)),
            Self::Table(table) => table.next(from).contains(to),
        }
    }
}

/// Which numbers can be dialed, whatever their length. The default is a knight on a phone.
#[derive(Clone, Debug)]
pub struct Dialing {
    /// The keys, and the hops between them.
    pub hops: Hops,
    /// Whether the same key may also be pressed again.
    pub stay: bool,
    /// The keys that a number may begin with.
    pub start: Keys,
    /// The keys that a number may end with.
    pub end: Keys,
    /// The further rules that a number must keep.
    pub rules: Rules,
}

impl Dialing {
    /// The keys that may be pressed after `key`, if no rule forbids them.
    pub fn neighbours(&self, key: Key) -> Keys {
        self.hops
            .keys()
            .iter()
            .filter(|&next| (self.stay && next == key) || self.hops.leads(key, next))
            .collect()
    }

    /// Whether this is a knight on a phone, with nothing else changed.
    #[inline]
    pub fn is_default(&self) -> bool {
        let Self { hops: Hops::Piece(keypad, piece), stay: false, start, end, rules } = self else {
            return false;
        };
        let phone = Keypad::default();
        (keypad, piece, [*start, *end]) == (&phone, &Piece::default(), [phone.keys(); 2])
            && rules.iter().next().is_none()
    }

    /// Dials `number`, whose keys are all on the keypad.
    ///
    /// Fails with a sentence on the first key that cannot be pressed, or on the last if a number cannot end there.
    pub fn dial(&self, number: &[Key]) -> Result<(), String> {
        let broken = |rule: &dyn Rule| format!("breaks a rule: `{}` {}", rule.name(), rule.demand());
        let mut memory = 0;
        for (position, &key) in number.iter().enumerate() {
            let fault = |clause| format!("The {} at position {} {clause}.", key.label(), position + 1);
            match number[..position].last() {
                None if !self.start.contains(key) => {
                    return Err(fault(format!("cannot begin a number: `start` allows only {}", self.start)));
                }
                Some(&last) if !self.neighbours(last).contains(key) => {
                    return Err(fault(format!("cannot follow {}: no hop leads there", last.label())));
                }
                _ => memory = self.rules.press(memory, key).map_err(|rule| fault(broken(rule)))?,
            }
            if position + 1 == number.len() {
                if !self.end.contains(key) {
                    return Err(fault(format!("cannot end a number: `end` allows only {}", self.end)));
                }
                self.rules.end(memory).map_err(|rule| fault(broken(rule)))?;
            }
        }
        Ok(())
    }
}

impl Default for Dialing {
    fn default() -> Self {
        let hops = Hops::Piece(Keypad::default(), Piece::default());
        Self { stay: false, start: hops.keys(), end: hops.keys(), rules: Rules::default(), hops }
    }
}
