//! Keypads, and the rules for dialing on them.

mod keys;
mod layout;
mod quota;

pub use keys::{Key, Keys};
pub use layout::Keypad;
pub use quota::Quota;

use super::Piece;

/// Which numbers can be dialed, whatever their length. The default is a knight on a phone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dialing {
    /// Where the keys are.
    pub keypad: Keypad,
    /// What hops between them.
    pub piece: Piece,
    /// Whether it may also press the same key again.
    pub stay: bool,
    /// The keys that a number may begin with.
    pub start: Keys,
    /// The keys that a number may end with.
    pub end: Keys,
    /// A limit on the presses of some keys.
    pub at_most: Option<Quota>,
}

impl Dialing {
    /// The keys that may be pressed after `key`, if no quota forbids them.
    #[must_use]
    pub fn neighbours(&self, key: Key) -> Keys {
        let follows =
            |&next: &Key| (self.stay && next == key) || self.piece.makes(self.keypad.leap(key, next));
        self.keypad.keys().iter().filter(follows).collect()
    }
}

impl Default for Dialing {
    fn default() -> Self {
        let keypad = Keypad::default();
        let (start, end) = (keypad.keys(), keypad.keys());
        Self { keypad, piece: Piece::default(), stay: false, start, end, at_most: None }
    }
}
