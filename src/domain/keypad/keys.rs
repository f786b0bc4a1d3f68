//! Keys, and sets of them.

use std::{
    fmt::{self, Write},
    ops::{BitAnd, BitOr, Sub},
};

use crate::domain::{Refusal, quote};

/// A digit or a letter. Keys are ordered as ASCII orders digits and capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(u8);

impl Key {
    /// How many different keys there are.
    pub const COUNT: usize = 36;

    /// The key with that label, in either case.
    pub fn new(label: char) -> Option<Self> {
        u8::try_from(label.to_digit(36)?).ok().map(Self)
    }

    /// Its place among all keys, below [`Self::COUNT`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Its digit or capital.
    pub fn label(self) -> char {
        b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[self.index()].into()
    }
}

/// A set of keys. The default is empty, and `&`, `|` and `-` mean what they do for sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys(u64);

impl Keys {
    /// Every digit and every letter.
    pub const ALL: Self = Self((1 << Key::COUNT) - 1);

    /// The one of them that has that label, in either case.
    pub fn find(self, label: char) -> Option<Key> {
        Key::new(label).filter(|&key| self.contains(key))
    }

    /// How many of them come before `key`.
    pub fn rank(self, key: Key) -> usize {
        Self(self.0 & ((1 << key.0) - 1)).len()
    }

    /// Whether `key` is one of them.
    pub fn contains(self, key: Key) -> bool {
        self.0 >> key.0 & 1 == 1
    }

    /// Whether any of them is one of `others`.
    pub fn intersects(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    /// How many there are.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The least of them.
    pub fn first(self) -> Option<Key> {
        u8::try_from(self.0.trailing_zeros()).ok().filter(|_| !self.is_empty()).map(Key)
    }

    /// Each of them, in order.
    pub fn iter(mut self) -> impl Iterator<Item = Key> + Clone {
        std::iter::from_fn(move || self.first().inspect(|_| self.0 &= self.0 - 1))
    }

    /// Those of these keys that `text` names, as in `6`, `2,4,6`, `246` or `2-9`. A range passes
    /// over the keys that are absent, but its ends must be present.
    ///
    /// Refuses `field` if the text names no key, an absent key, or a range that descends.
    pub fn select(self, field: &'static str, text: &str) -> Result<Self, Refusal> {
        let refuse = |fault: &str| {
            let detail = format!(
                "`{field}` has {}, {fault}. Send keys from {self}, singly or as ascending ranges such as 2-9.",
                quote(text),
            );
            Refusal::invalid(field, detail)
        };
        let key =
            |label| self.find(label).ok_or_else(|| refuse(&format!("but this keypad has no key `{label}`")));

        let mut selected = Self::default();
        let mut labels = text.chars().filter(|label| !label.is_whitespace()).peekable();
        while let Some(label) = labels.find(|&label| label != ',') {
            let first = key(label)?;
            let last = match labels.next_if_eq(&'-') {
                Some(_) => key(labels.next().ok_or_else(|| refuse("whose range has no end"))?)?,
                None => first,
            };
            if last < first {
                return Err(refuse("whose range descends"));
            }
            selected = selected | Self((2 << last.0) - (1 << first.0));
        }
        if selected.is_empty() { Err(refuse("which names no key")) } else { Ok(selected & self) }
    }
}

impl From<Key> for Keys {
    fn from(key: Key) -> Self {
        Self(1 << key.0)
    }
}

/// The union of keys, or of sets.
impl<T: Into<Self>> FromIterator<T> for Keys {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        items.into_iter().map(Into::into).fold(Self::default(), BitOr::bitor)
    }
}

impl BitAnd for Keys {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Keys {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Keys {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|key| f.write_char(key.label()))
    }
}
