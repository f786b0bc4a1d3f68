//! Whether a question about the keypad has no number to count, which advice must not lead to.

use crate::domain::keypad::{Dialing, Keys};

/// Whether the hops alone leave no number of this `length`, as when `start` and `end` have the wrong colours.
///
/// It squares the table of which keys lead to which, so it takes time in the logarithm of the length.
pub fn has_no_number(dialing: &Dialing, length: u64) -> bool {
    let keys = dialing.hops.keys();
    let follow = |table: &[Keys], from: Keys| from.iter().map(|key| table[keys.rank(key)]).collect::<Keys>();
    let mut table: Vec<Keys> = keys.iter().map(|key| dialing.neighbours(key)).collect();
    let (mut reached, mut hops) = (dialing.start, length - 1);
    while hops > 0 {
        if hops % 2 == 1 {
            reached = follow(&table, reached);
        }
        table = table.iter().map(|&next| follow(&table, next)).collect();
        hops /= 2;
    }
    !reached.intersects(dialing.end)
}
