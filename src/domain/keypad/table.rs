//! Hops that are given as a table, and so may go one way only.

use std::fmt;

use super::{Key, Keys};
use crate::domain::{Refusal, quote};

/// For each of one or more keys, the keys that may be pressed after it.
///
/// Its [`Display`](fmt::Display) has an entry for every key, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HopTable {
    keys: Keys,
    next: [Keys; Key::COUNT],
}

impl HopTable {
    /// Reads entries such as `0:46`, `1:2-4` and `5:`. The keys are all that they name, and two
    /// entries for one key add up.
    ///
    /// Refuses `next` if there is no entry, or one that cannot be read.
    pub fn parse<'a>(entries: impl IntoIterator<Item = &'a str>) -> Result<Self, Refusal> {
        let refuse = |fault: &str| {
            let detail = format!(
                "`next` has {fault}. Send each key (one digit or letter), a colon, and the keys that may \
                 follow it, with commas only between entries, such as 0:46,1:68,5:"
            );
            Refusal::invalid("next", detail)
        };
        let mut table = Self { keys: Keys::default(), next: [Keys::default(); Key::COUNT] };
        for entry in entries {
            let (key, next) =
                read_entry(entry).map_err(|fault| refuse(&format!("{}, which {fault}", quote(entry))))?;
            table.keys = table.keys | key.into() | next;
            table.next[key.index()] = table.next[key.index()] | next;
        }
        if table.keys.is_empty() { Err(refuse("no entry")) } else { Ok(table) }
    }

    /// Its keys.
    pub fn keys(&self) -> Keys {
        self.keys
    }

    /// The keys that may be pressed after `key`.
    pub fn next(&self, key: Key) -> Keys {
        self.next[key.index()]
    }
}

/// Reads a key and the keys after it. The error is a clause to follow "which".
fn read_entry(entry: &str) -> Result<(Key, Keys), &'static str> {
    let (label, next) = entry.split_once(':').ok_or("has no colon")?;
    let key = label.trim().parse().ok().and_then(Key::new).ok_or("does not begin with just one key")?;
    if next.trim().is_empty() {
        return Ok((key, Keys::default()));
    }
    let next =
        Keys::ALL.select("next", next).or(Err("has more than keys and ascending ranges after its colon"))?;
    Ok((key, next))
}

impl fmt::Display for HopTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries: Vec<_> =
            self.keys.iter().map(|key| format!("{}:{}", key.label(), self.next(key))).collect();
        f.write_str(&entries.join(","))
    }
}
