//! Boards and their squares.

use std::{fmt, ops::RangeInclusive};

use super::{Leap, Refusal, integer, quote};

/// A rectangle of squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    height: u32,
    width: u32,
    /// Whether it stands in for the endless board.
    endless: bool,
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

    /// The stand-in for the board that has no edge: the largest one, with 0:0 at its centre. Its edges lie
    /// 4·10^8 squares beyond any square that a caller can name.
    pub const ENDLESS: Self = Self { height: Self::LONGEST_SIDE, width: Self::LONGEST_SIDE, endless: true };

    /// How far from the centre of the endless board a caller may put a row or a column.
    const FARTHEST: i64 = 100_000_000;

    /// The board of that size, if each side is from 1 to [`Self::LONGEST_SIDE`].
    pub fn new(height: u64, width: u64) -> Option<Self> {
        let side =
            |length| u32::try_from(length).ok().filter(|length| (1..=Self::LONGEST_SIDE).contains(length));
        Some(Self { height: side(height)?, width: side(width)?, endless: false })
    }

    /// Whether it is [`Self::ENDLESS`].
    pub fn is_endless(self) -> bool {
        self.endless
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
        Self { height: self.width, width: self.height, ..self }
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

    /// The row and the column by which callers know `square`. On the endless board they count from its centre.
    pub fn coordinates(self, square: Square) -> [i64; 2] {
        [square.row, square.column].map(|place| i64::from(place) - self.origin())
    }

    /// The values that a caller may give for a square's row, and for its column.
    pub fn ranges(self) -> [RangeInclusive<i64>; 2] {
        [self.height, self.width]
            .map(|side| if self.endless { -Self::FARTHEST..=Self::FARTHEST } else { 0..=i64::from(side) - 1 })
    }

    /// The square that has these [coordinates](Self::coordinates), if they lie in their [ranges](Self::ranges).
    pub fn square_at(self, [row, column]: [i64; 2]) -> Option<Square> {
        let [rows, columns] = self.ranges();
        let place = |at: i64, range: RangeInclusive<i64>| {
            range.contains(&at).then(|| u32::try_from(at + self.origin()).ok())?
        };
        Some(Square { row: place(row, rows)?, column: place(column, columns)? })
    }

    fn origin(self) -> i64 {
        if self.endless { self.center().row.into() } else { 0 }
    }

    /// Reads a square: a row and a column (`4:3`, `4,3`, `(4, 3)` or `[4,3]`), `center`, a corner such
    /// as `top_left`, or a name from chess, where `a1` is the bottom left.
    ///
    /// Refuses `field` if the text names no square of this board.
    pub fn parse_square(self, field: &'static str, text: &str) -> Result<Square, Refusal> {
        let refuse = |fault: &str| {
            let detail =
                format!("`{field}` has {}, which {fault}. {}", quote(text), self.how_to_name_squares());
            Refusal::invalid(field, detail)
        };
        let coordinates = self.locate(text.trim()).ok_or_else(|| refuse("is no square"))?;
        self.square_at(coordinates)
            .ok_or_else(|| refuse(if self.endless { "is too far out" } else { "is off the board" }))
    }

    fn how_to_name_squares(self) -> String {
        if self.endless {
            return "The endless board has no corners and no chess squares: send row:column, each from -10^8 \
                    to 10^8, or center."
                .to_owned();
        }
        let (bottom, right) = (self.height - 1, self.width - 1);
        let last_file = char::from(b'a' + right.min(25) as u8);
        format!(
            "On this {self} board, send row:column from 0:0 to {bottom}:{right}, a chess square from a1 to \
             {last_file}{}, center, or a corner such as top_left.",
            self.height,
        )
    }

    /// The coordinates that `text` spells, which may lie off the board.
    pub(super) fn locate(self, text: &str) -> Option<[i64; 2]> {
        if let Some((row, column)) = split_pair(text) {
            return Some([parse_coordinate(row)?, parse_coordinate(column)?]);
        }
        let (bottom, right) = (i64::from(self.height) - 1, i64::from(self.width) - 1);
        match text.to_ascii_lowercase().replace(['-', ' '], "_").as_str() {
            "center" | "centre" => Some(self.coordinates(self.center())),
            _ if self.endless => None,
            "corner" | "top_left" => Some([0, 0]),
            "top_right" => Some([0, right]),
            "bottom_left" => Some([bottom, 0]),
            "bottom_right" => Some([bottom, right]),
            name => {
                let file = name.bytes().next().filter(u8::is_ascii_lowercase)?;
                let rank: i64 = name.get(1..).filter(|rank| !rank.starts_with('+'))?.parse().ok()?;
                Some([i64::from(self.height) - rank, (file - b'a').into()])
            }
        }
    }
}

/// Reads a row or a column, which may be negative.
pub fn parse_coordinate(text: &str) -> Option<i64> {
    let size = |text| Some(i64::try_from(integer::parse_u64(text)?).unwrap_or(i64::MAX));
    match text.trim().strip_prefix(['-', '−']) {
        Some(digits) if digits.starts_with(|first: char| first.is_ascii_digit()) => Some(-size(digits)?),
        _ => size(text),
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
        if self.endless { f.write_str("endless") } else { write!(f, "{}×{}", self.height, self.width) }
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
    fn the_corners_have_names() {
        let names = ["corner", "top_left", "Top-Right", "bottom left", "BOTTOM_RIGHT"];
        assert_eq!(names.map(read), [(0, 0), (0, 0), (0, 2999), (2000, 0), (2000, 2999)].map(Some));
    }

    #[test]
    fn the_endless_board_has_negative_squares_and_no_names_but_its_centre() {
        let board = Board::ENDLESS;
        let read = |text| board.parse_square("start", text).ok().map(|square| board.coordinates(square));
        assert_eq!(read("center"), Some([0, 0]));
        assert_eq!(read("(-8, 3)"), Some([-8, 3]));
        assert_eq!(read("1e8:−1e8"), Some([100_000_000, -100_000_000]));
        for text in
            ["a1", "corner", "bottom_right", "0:-100000001", "100000001:0", "--1:0", "-+1:0", "1e19:0"]
        {
            assert_eq!(read(text), None, "{text}");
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
