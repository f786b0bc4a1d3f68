//! The squares that are taken off a board.

use std::{
    collections::{BTreeSet, HashSet},
    fmt,
    sync::{Arc, OnceLock},
};

use foldhash::fast::RandomState;

use super::{Board, Refusal, Square, integer, quote};

/// A set of squares that are taken off a board. Clones share it, and the empty set allocates nothing.
///
/// The [`Display`](fmt::Display) of a parsed set is one text for all its spellings and orders.
#[derive(Clone, Debug, Default)]
pub struct Blocked(Option<Arc<Squares>>);

#[derive(Debug)]
struct Squares {
    list: Vec<Square>,
    /// Built at the first look-up, since planning makes many sets that it never searches.
    index: OnceLock<HashSet<Square, RandomState>>,
}

impl Blocked {
    /// The most squares that a caller may block.
    pub const MOST: usize = 10_000;

    /// The most squares that a list may name, repeats included, so that reading it stays cheap.
    pub const MOST_LISTED: usize = 4 * Self::MOST;

    /// Reads a list of squares of `board`: `b3,c4`, `1:2,3:4`, `(1,2),(3,4)` or `[[1,2],[3,4]]`. Lists may
    /// be joined by semicolons or line ends.
    ///
    /// Refuses `blocked` for an item that is no square of the board, and for too many squares.
    pub fn parse(board: Board, text: &str) -> Result<Self, Refusal> {
        let (mut squares, mut listed) = (BTreeSet::new(), 0);
        for list in text.split([';', '\n', '\r']) {
            for item in items(board, list.trim()) {
                if integer::parse_u64(item).is_some() {
                    return Err(ambiguous(list));
                }
                squares.insert(board.parse_square("blocked", item)?);
                listed += 1;
                if squares.len() > Self::MOST || listed > Self::MOST_LISTED {
                    return Err(Self::too_many());
                }
            }
        }
        Ok(Self::of_distinct(squares.into_iter().collect()))
    }

    /// The refusal for a list that is too long.
    pub fn too_many() -> Refusal {
        let most = Self::MOST;
        Refusal::invalid("blocked", format!("`blocked` lists more than {most} squares. Send at most {most}."))
    }

    fn of_distinct(list: Vec<Square>) -> Self {
        Self((!list.is_empty()).then(|| Arc::new(Squares { list, index: OnceLock::new() })))
    }

    /// The images of the squares that have one. No two squares may have the same image.
    pub fn moved(&self, image: impl Fn(Square) -> Option<Square>) -> Self {
        Self::of_distinct(self.iter().filter_map(image).collect())
    }

    /// Whether `square` is blocked.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.0.as_ref().is_some_and(|squares| {
            squares.index.get_or_init(|| squares.list.iter().copied().collect()).contains(&square)
        })
    }

    /// Each square, once.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Square> {
        self.0.as_ref().map_or(&[][..], |squares| &squares.list).iter().copied()
    }

    /// How many squares there are.
    pub fn len(&self) -> usize {
        self.iter().len()
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

impl FromIterator<Square> for Blocked {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        Self::of_distinct(BTreeSet::from_iter(squares).into_iter().collect())
    }
}

impl fmt::Display for Blocked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut squares = self.iter();
        squares.next().map_or(Ok(()), |first| write!(f, "{first}"))?;
        squares.try_for_each(|square| write!(f, ",{square}"))
    }
}

/// The items of a list, which may be in brackets. A list that reads as one square, such as `4,3`, is that square.
fn items(board: Board, list: &str) -> impl Iterator<Item = &str> {
    let is_one_square = board.locate(list).is_some();
    let is_enclosed = !is_one_square && split_outside_brackets(list).nth(1).is_none();
    let inside = |(open, close)| list.strip_prefix(open)?.strip_suffix(close);
    let inside = [('[', ']'), ('(', ')'), ('{', '}')].into_iter().find_map(inside).filter(|_| is_enclosed);
    let several = (!is_one_square).then(|| split_outside_brackets(inside.unwrap_or(list)));
    is_one_square.then_some(list).into_iter().chain(several.into_iter().flatten().map(unquoted))
}

/// The parts of `text` between the commas that no bracket encloses, trimmed, and without the empty ones.
fn split_outside_brackets(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_separator = move |character| {
        depth += i32::from(matches!(character, '[' | '(' | '{'));
        depth -= i32::from(matches!(character, ']' | ')' | '}'));
        character == ',' && depth == 0
    };
    text.split(is_separator).map(str::trim).filter(|part| !part.is_empty())
}

/// Programs print a list of names as `['b3', 'c4']`.
fn unquoted(item: &str) -> &str {
    ['"', '\''].into_iter().find_map(|mark| item.strip_prefix(mark)?.strip_suffix(mark)).unwrap_or(item)
}

fn ambiguous(list: &str) -> Refusal {
    let detail = format!(
        "`blocked` is {}, which is ambiguous: it has a number that is not paired with another. Send each \
         square as row:column, as in `1:2,3:4`, or in brackets, as in `(1,2),(3,4)`.",
        quote(list.trim()),
    );
    Refusal::invalid("blocked", detail)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, Refusal> {
        Blocked::parse(Board::new(8, 2000).unwrap(), text).map(|blocked| blocked.to_string())
    }

    #[test]
    fn every_spelling_and_order_gives_the_same_set() {
        let spellings = [
            "1:2,3:4",
            "3:4, 1:2, 3:4,",
            "c7,E5",
            "(1,2),(3, 4)",
            "[[3,4],[1,2]]",
            "[(1, 2), e5]",
            "{(1, 2), (3, 4)}",
            "['c7', \"e5\"]",
            "1,2;3,4",
            "1,2\r\n3,4\r\n",
        ];
        for text in spellings {
            assert_eq!(read(text).as_deref(), Ok("1:2,3:4"), "{text}");
        }
    }

    #[test]
    fn two_numbers_are_one_square() {
        for text in ["4,3", "(4,3)", "[4, 3]", "[[4,3]]", "((4,3))", "[d4]"] {
            assert_eq!(read(text).as_deref(), Ok("4:3"), "{text}");
        }
        assert_eq!(read("4:1,000").as_deref(), Ok("4:1000"));
        assert_eq!(read("[]").as_deref(), Ok(""));
    }

    #[test]
    fn numbers_that_are_not_paired_are_ambiguous() {
        for text in ["1,2,3,4", "[1,2,3,4]", "1,2,3", "4", "a1,4,3", "1:2,3", "4:1,000,5:5"] {
            assert!(read(text).unwrap_err().detail.contains("ambiguous"), "{text}");
        }
    }

    #[test]
    fn a_bad_item_is_named() {
        for (text, item) in [("1:2,8:0", "`8:0`"), ("a1,rook", "`rook`"), ("(1,2),(3,4", "`(3,4`")] {
            assert!(read(text).unwrap_err().detail.contains(item), "{text}");
        }
    }
}
