//! Keypads, and the rules for dialing on them.

mod dialing;
mod keys;
mod layout;
mod rule;
mod table;

pub use dialing::{Dialing, Hops};
pub use keys::{Key, Keys};
pub use layout::Keypad;
pub use rule::{Rule, Rules};
pub use table::HopTable;
