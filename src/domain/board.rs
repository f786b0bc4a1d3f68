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
    pub fn new(height: u64, width: u64) -> Option<Self> {
        let side =
            |length| u32::try_from(length).ok().filter(|length| (1..=Self::LONGEST_SIDE).contains(length));
        Some(Self { height: side(height)?, width: side(width)? })
    }

    /// The number of rows.
    pub fn height(self) -> u32 {
        self.height
    }

    /// The number of columns.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The number of squares.
    pub fn area(self) -> u64 {
        u64::from(self.height) * u64::from(self.width)
    }

    /// The board with its rows as columns.
    pub fn transposed(self) -> Self {
        Self { height: self.width, width: self.height }
    }

    /// Every square, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.height).flat_map(move |row| (0..self.width).map(move |column| Square { row, column }))
    }

    /// The position of `square` among [`Self::squares`].
    pub fn index(self, square: Square) -> usize {
        square.row as usize * self.width as usize + square.column as usize
    }

    /// Where `leap` leads from `square`, unless that is off the board.
    #[inline]
    pub fn land(self, square: Square, leap: Leap) -> Option<Square> {
        let row = square.row.wrapping_add_signed(leap.down);
        let column = square.column.wrapping_add_signed(leap.right);
        (row < self.height && column < self.width).then_some(Square { row, column })
    }

    /// The middle square. On an even side it is the later of the two middle ones.
    pub fn center(self) -> Square {
        Square { row: self.height / 2, column: self.width / 2 }
    }

    /// Reads a square: `center`, a row and a column (`4:3`, `4,3`, `(4, 3)` or `[4,3]`), or a name
    /// from chess, where `a1` is the bottom left.
    ///
    /// Refuses `field` if the text names no square of this board.
    pub fn parse_square(self, field: &'static str, text: &str) -> Result<Square, Refusal> {
        let refuse = |fault: &str| {
            let (bottom, right) = (self.height - 1, self.width - 1);
            let last_file = char::from(b'a' + right.min(25) as u8);
            let detail = format!(
                "`{field}` is {}, which {fault}. On this {self} board, send row:column from 0:0 to \
                 {bottom}:{right}, a chess square from a1 to {last_file}{}, or center.",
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
        if text.eq_ignore_ascii_case("center") || text.eq_ignore_ascii_case("centre") {
            let Square { row, column } = self.center();
            return Some((row.into(), column.into()));
        }
        if let Some((row, column)) = split_pair(text) {
            return Some((integer::parse_u64(row)?.into(), integer::parse_u64(column)?.into()));
        }
        let file = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
        let rank: u64 = text.get(1..).filter(|rank| !rank.starts_with('+'))?.parse().ok()?;
        Some((i128::from(self.height) - i128::from(rank), (file.to_ascii_lowercase() - b'a').into()))
    }
}

/// The two parts of `a:b` or `a,b`, with or without brackets around them.
///
/// A comma may also group thousands. So the separator is a colon if there is one, or else a comma with
/// a space after it, or else the only comma.
fn split_pair(text: &str) -> Option<(&str, &str)> {
    let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let text = inside('(', ')').or_else(|| inside('[', ']')).unwrap_or(text);
    let separator = [":", ", ", ","].into_iter().find(|separator| text.contains(separator))?;
    text.split_once(separator).filter(|(_, second)| !second.contains(separator))
}

impl Square {
    /// The same square on the transposed board.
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

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<(u32, u32)> {
        let square = Board::new(2001, 3000).unwrap().parse_square("start", text).ok()?;
        Some((square.row, square.column))
    }

    #[test]
    fn every_spelling_gives_the_same_square() {
        for text in ["4:3", "4,3", "4 , 3", "(4, 3)", "[4,3]", "( 4:3 )", "d1997"] {
            assert_eq!(read(text), Some((4, 3)), "{text}");
        }
        for text in ["center", " Centre ", "1,000:1,500", "(1,000, 1,500)", "1e3,1500"] {
            assert_eq!(read(text), Some((1000, 1500)), "{text}");
        }
    }

    #[test]
    fn what_is_not_clearly_two_numbers_is_no_square() {
        for text in
            ["4", "4,", ",3", "1,2,3", "1,2,000", "1,000,2", "(4,3]", "(4,3", "((4,3))", "4.3", "-1,0"]
        {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
