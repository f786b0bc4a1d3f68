//! Where the keys of a keypad are.

use std::{fmt, sync::LazyLock};

use super::{Key, Keys};
use crate::domain::{Leap, Refusal, quote};

const HOLES: [char; 4] = ['.', '_', '*', '#'];

/// The keypads that have names. The first is the default.
static NAMED: LazyLock<[(&str, Keypad); 2]> = LazyLock::new(|| {
    [("phone", "123/456/789/.0."), ("calculator", "789/456/123/0")]
        .map(|(name, rows)| (name, Keypad::from_rows(rows).expect("the named layouts are valid")))
});

/// One or more keys on a grid. The default is a phone's.
///
/// Its [`Display`](fmt::Display) is one spelling for all the layouts that differ only in holes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keypad {
    keys: Keys,
    /// Each key's row and column, from the topmost and the leftmost key. An absent key has zeros.
    places: [[u8; 2]; Key::COUNT],
}

impl Keypad {
    /// The most rows, and the most columns.
    pub const LONGEST_SIDE: u8 = 16;

    /// Reads a keypad's name, or its rows joined by `/` or line ends.
    ///
    /// Refuses `keypad` if the text is neither.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let word = text.trim();
        let keypad = match NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
            Some(&(_, keypad)) => Ok(keypad),
            None if !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
                Err("names no keypad (end a single row of letters with `/`)".to_owned())
            }
            None => Self::from_rows(text),
        };
        keypad.map_err(|fault| {
            let detail = format!(
                "`keypad` is {}, which {fault}. Send phone, calculator, or up to {side} rows of up to {side} \
                 distinct digits and letters, with `.` for a hole, such as 123/456/789/.0.",
                quote(text),
                side = Self::LONGEST_SIDE,
            );
            Refusal::invalid("keypad", detail)
        })
    }

    /// Reads rows of keys and holes. The error is a clause to follow "which", such as "has no key".
    fn from_rows(text: &str) -> Result<Self, String> {
        const BREAKS: [char; 3] = ['/', '\n', '\r'];
        let text = text.trim_end_matches(BREAKS).replace("\r\n", "/");
        let mut keypad = Self { keys: Keys::default(), places: [[0; 2]; Key::COUNT] };
        for (row, labels) in (0..).zip(text.split(BREAKS)) {
            if row == Self::LONGEST_SIDE {
                return Err("has too many rows".to_owned());
            }
            for (column, label) in (0..).zip(labels.chars()) {
                if column == Self::LONGEST_SIDE {
                    return Err("has too long a row".to_owned());
                }
                keypad.place(label, [row, column])?;
            }
        }
        keypad.drop_margins().ok_or_else(|| "has no key".to_owned())
    }

    fn place(&mut self, label: char, place: [u8; 2]) -> Result<(), String> {
        match Key::new(label) {
            Some(key) if self.keys.contains(key) => return Err(format!("has the key {} twice", key.label())),
            Some(key) => (self.keys, self.places[key.index()]) = (self.keys | key.into(), place),
            None if HOLES.contains(&label) => {}
            None if label.is_whitespace() => return Err("has a space".to_owned()),
            None => return Err(format!("has `{label}`, neither a key nor a hole")),
        }
        Ok(())
    }

    /// Moves the keys to the top left corner, or returns `None` if there are none.
    fn drop_margins(mut self) -> Option<Self> {
        for axis in 0..2 {
            let margin = self.keys.iter().map(|key| self.places[key.index()][axis]).min()?;
            self.keys.iter().for_each(|key| self.places[key.index()][axis] -= margin);
        }
        Some(self)
    }

    /// Its keys.
    pub fn keys(&self) -> Keys {
        self.keys
    }

    /// The move from one of its keys to another.
    pub fn leap(&self, from: Key, to: Key) -> Leap {
        let along = |axis: usize| {
            i32::from(self.places[to.index()][axis]) - i32::from(self.places[from.index()][axis])
        };
        Leap { down: along(0), right: along(1) }
    }
}

impl Default for Keypad {
    fn default() -> Self {
        NAMED[0].1
    }
}

impl fmt::Display for Keypad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = NAMED.iter().find(|(_, keypad)| keypad == self) {
            return f.write_str(name);
        }
        let mut rows: Vec<Vec<char>> = Vec::new();
        for key in self.keys.iter() {
            let [row, column] = self.places[key.index()].map(usize::from);
            rows.resize(rows.len().max(row + 1), Vec::new());
            let row = &mut rows[row];
            row.resize(row.len().max(column + 1), HOLES[0]);
            row[column] = key.label();
        }
        // A single row keeps a `/` after it, so that it is not taken for a name.
        rows.resize(rows.len().max(2), Vec::new());
        f.write_str(&rows.join(&'/').into_iter().collect::<String>())
    }
}
