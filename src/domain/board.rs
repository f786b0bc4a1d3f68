//! Boards and their squares.

use std::fmt;

use super::{Leap, Refusal, integer, quote};

/// A rectangle of squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    height: u32,
    width: u32,
}

/// A square, counted from 0 from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Its distance from the top edge.
    pub row: u32,
    /// Its distance from the left edge.
    pub column: u32,
}

impl Board {
    /// The most squares along one side.
    pub const LONGEST_SIDE: u32 = 1_000_000_000;

    /// The board of that size, if each side is from 1 to [`Self::LONGEST_SIDE`].
    #[must_use]
    pub fn new(height: u64, width: u64) -> Option<Self> {
        let side =
            |length| u32::try_from(length).ok().filter(|length| (1..=Self::LONGEST_SIDE).contains(length));
        Some(Self { height: side(height)?, width: side(width)? })
    }

    /// The number of rows.
    #[must_use]
    pub fn height(self) -> u32 {
        self.height
    }

    /// The number of columns.
    #[must_use]
    pub fn width(self) -> u32 {
        self.width
    }

    /// The number of squares.
    #[must_use]
    pub fn area(self) -> u64 {
        u64::from(self.height) * u64::from(self.width)
    }

    /// The board with its rows as columns.
    #[must_use]
    pub fn transposed(self) -> Self {
        Self { height: self.width, width: self.height }
    }

    /// Every square, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.height).flat_map(move |row| (0..self.width).map(move |column| Square { row, column }))
    }

    /// The position of `square` among [`Self::squares`].
    #[must_use]
    pub fn index(self, square: Square) -> usize {
        square.row as usize * self.width as usize + square.column as usize
    }

    /// Where `leap` leads from `square`, unless that is off the board.
    #[inline]
    #[must_use]
    pub fn land(self, square: Square, leap: Leap) -> Option<Square> {
        let row = square.row.wrapping_add_signed(leap.down);
        let column = square.column.wrapping_add_signed(leap.right);
        (row < self.height && column < self.width).then_some(Square { row, column })
    }

    /// Reads a square written as `row:column`, or as in chess, where `a1` is the bottom left.
    ///
    /// # Errors
    /// Refuses `field` if the text names no square of this board.
    pub fn parse_square(self, field: &'static str, text: &str) -> Result<Square, Refusal> {
        let refuse = |fault: &str| {
            let (bottom, right) = (self.height - 1, self.width - 1);
            let last_file = char::from(b'a' + right.min(25) as u8);
            let detail = format!(
                "`{field}` is {}, which {fault}. On this {self} board, send row:column from 0:0 to \
                 {bottom}:{right}, or a chess square from a1 to {last_file}{}.",
                quote(text),
                self.height,
            );
            Refusal::invalid(field, detail)
        };
        let (row, column) = self.coordinates(text.trim()).ok_or_else(|| refuse("is no square"))?;
        match (u32::try_from(row), u32::try_from(column)) {
            (Ok(row), Ok(column)) if row < self.height && column < self.width => Ok(Square { row, column }),
            _ => Err(refuse("is off the board")),
        }
    }

    fn coordinates(self, text: &str) -> Option<(i128, i128)> {
        if let Some((row, column)) = text.split_once(':') {
            return Some((integer::parse_u64(row)?.into(), integer::parse_u64(column)?.into()));
        }
        let file = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
        let rank: u64 = text.get(1..).filter(|rank| !rank.starts_with('+'))?.parse().ok()?;
        Some((i128::from(self.height) - i128::from(rank), (file.to_ascii_lowercase() - b'a').into()))
    }
}

impl Square {
    /// The same square on the transposed board.
    #[must_use]
    pub fn transposed(self) -> Self {
        Self { row: self.column, column: self.row }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.height, self.width)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.row, self.column)
    }
}
