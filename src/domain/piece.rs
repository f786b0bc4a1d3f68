//! Pieces, and the moves that they make.

use std::fmt;

use smallvec::SmallVec;

use super::{Refusal, integer, quote};

/// One move, as a change of row and of column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Leap {
    /// How many rows it goes down. A move up is negative.
    pub down: i32,
    /// How many columns it goes right. A move left is negative.
    pub right: i32,
}

impl Leap {
    /// Staying put.
    pub const STAY: Self = Self { down: 0, right: 0 };

    /// The same move on the transposed board.
    pub fn transposed(self) -> Self {
        Self { down: self.right, right: self.down }
    }
}

/// A leap with all its reflections and quarter turns: a knight is the leaper 1:2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Leaper {
    short: u8,
    long: u8,
}

impl Leaper {
    /// The knight.
    pub const KNIGHT: Self = Self { short: 1, long: 2 };
    const WAZIR: Self = Self { short: 0, long: 1 };
    const FERZ: Self = Self { short: 1, long: 1 };
    const LONGEST: u8 = 100;
    const NAMED: [(&str, Self); 6] = [
        ("knight", Self::KNIGHT),
        ("wazir", Self::WAZIR),
        ("ferz", Self::FERZ),
        ("camel", Self { short: 1, long: 3 }),
        ("zebra", Self { short: 2, long: 3 }),
        ("giraffe", Self { short: 1, long: 4 }),
    ];

    fn parse(text: &str) -> Option<Self> {
        if let Some(&(_, leaper)) = Self::NAMED.iter().find(|(name, _)| *name == text) {
            return Some(leaper);
        }
        let leg = |text| u8::try_from(integer::parse_u64(text)?).ok();
        let (a, b) = text.split_once(':')?;
        let (a, b) = (leg(a)?, leg(b)?);
        let leaper = Self { short: a.min(b), long: a.max(b) };
        (1..=Self::LONGEST).contains(&leaper.long).then_some(leaper)
    }

    /// Its two legs, the shorter first.
    pub fn legs(self) -> (u32, u32) {
        (self.short.into(), self.long.into())
    }

    /// Its four or eight distinct leaps.
    pub fn leaps(self) -> impl Iterator<Item = Leap> {
        let (a, b) = (i32::from(self.short), i32::from(self.long));
        let turns_then_mirrored = [(a, b), (b, -a), (-a, -b), (-b, a), (b, a), (a, -b), (-b, -a), (-a, b)];
        let distinct = if a == 0 || a == b { 4 } else { 8 };
        turns_then_mirrored.into_iter().take(distinct).map(|(down, right)| Leap { down, right })
    }
}

impl fmt::Display for Leaper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(_, leaper)| leaper == self) {
            Some((name, _)) => f.write_str(name),
            None => write!(f, "{}:{}", self.short, self.long),
        }
    }
}

/// A piece: a union of leapers, which may also slide like a rook or a bishop, or step like a pawn.
///
/// Its [`Display`](fmt::Display) is one name for all the ways of spelling it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The leapers are sorted, and none is repeated.
    leapers: SmallVec<[Leaper; 16]>,
    rook: bool,
    bishop: bool,
    pawn: bool,
}

impl Piece {
    /// The most names that one piece may join.
    pub const MOST_NAMES: usize = 8;

    /// The union of the named pieces, or a knight if there are none.
    ///
    /// Refuses `piece` for an unknown name, or for too many names.
    pub fn from_names<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> Result<Self, Refusal> {
        let mut piece = Self { leapers: SmallVec::new(), rook: false, bishop: false, pawn: false };
        for name in names {
            piece.join(name.as_ref())?;
        }
        piece.leapers.sort_unstable();
        piece.leapers.dedup();
        match piece.names().count() {
            0 => Ok(Self::default()),
            1..=Self::MOST_NAMES => Ok(piece),
            count => Err(Refusal::invalid(
                "piece",
                format!("`piece` joins {count} pieces. Send at most {}.", Self::MOST_NAMES),
            )),
        }
    }

    fn join(&mut self, name: &str) -> Result<(), Refusal> {
        match name.trim().to_ascii_lowercase().as_str() {
            "rook" => self.rook = true,
            "bishop" => self.bishop = true,
            "pawn" => self.pawn = true,
            "queen" => (self.rook, self.bishop) = (true, true),
            "king" => self.leapers.extend([Leaper::WAZIR, Leaper::FERZ]),
            other => self.leapers.push(Leaper::parse(other).ok_or_else(|| {
                let detail = format!(
                    "`piece` has {}, which is no piece. Send knight, king, wazir, ferz, camel, zebra, \
                     giraffe, a leaper a:b (each 0 to {}, not both 0), rook, bishop or queen; on a \
                     keypad, also pawn.",
                    quote(name),
                    Leaper::LONGEST,
                );
                Refusal::invalid("piece", detail)
            })?),
        }
        Ok(())
    }

    /// The fewest names that spell it.
    fn names(&self) -> impl Iterator<Item = &dyn fmt::Display> {
        let slider: Option<&dyn fmt::Display> = match (self.rook, self.bishop) {
            (true, true) => Some(&"queen"),
            (true, false) => Some(&"rook"),
            (false, true) => Some(&"bishop"),
            (false, false) => None,
        };
        let steps = [Leaper::WAZIR, Leaper::FERZ];
        let king = steps.iter().all(|step| self.leapers.contains(step));
        let others = self.leapers.iter().filter(move |leaper| !(king && steps.contains(leaper)));
        let pawn = self.pawn.then_some(&"pawn" as _);
        slider
            .into_iter()
            .chain(pawn)
            .chain(king.then_some(&"king" as _))
            .chain(others.map(|leaper| leaper as _))
    }

    /// Whether the piece can make this move on a board that is large enough.
    pub fn makes(&self, leap: Leap) -> bool {
        let (down, right) = (leap.down.unsigned_abs(), leap.right.unsigned_abs());
        let (short, long) = (down.min(right), down.max(right));
        let slides = long > 0 && (self.rook && short == 0 || self.bishop && short == long);
        let advances = self.pawn && leap == Leap { down: -1, right: 0 };
        slides || advances || self.leapers.iter().any(|leaper| leaper.legs() == (short, long))
    }
}

impl Default for Piece {
    fn default() -> Self {
        Self { leapers: SmallVec::from_slice(&[Leaper::KNIGHT]), rook: false, bishop: false, pawn: false }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = self.names();
        names.next().map_or(Ok(()), |first| write!(f, "{first}"))?;
        names.try_for_each(|name| write!(f, ",{name}"))
    }
}

/// The moves of a piece on a board: its leaps, its slides, and perhaps staying put. The reverse of a
/// move is a move too. The default is a knight's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveSet {
    piece: Piece,
    stays: bool,
}

impl MoveSet {
    /// The same moves, with staying put as one more if `stays` holds.
    pub fn with_stay(self, stays: bool) -> Self {
        Self { stays, ..self }
    }

    /// The piece that makes them.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// Whether staying put is a move.
    pub fn stays(&self) -> bool {
        self.stays
    }

    /// Whether the piece slides, as a rook, a bishop or a queen does.
    pub fn slides(&self) -> bool {
        self.piece.rook || self.piece.bishop
    }

    /// The leapers that it joins.
    pub fn leapers(&self) -> &[Leaper] {
        &self.piece.leapers
    }

    /// Each leap, once, with [`Leap::STAY`] last if the piece may stay.
    pub fn iter(&self) -> impl Iterator<Item = Leap> {
        self.leapers().iter().flat_map(|leaper| leaper.leaps()).chain(self.stays.then_some(Leap::STAY))
    }

    /// How many leaps there are.
    pub fn count(&self) -> u32 {
        self.iter().map(|_| 1).sum()
    }

    /// The first step of each slide.
    pub fn directions(&self) -> impl Iterator<Item = Leap> {
        let steps = [self.piece.rook.then_some(Leaper::WAZIR), self.piece.bishop.then_some(Leaper::FERZ)];
        steps.into_iter().flatten().flat_map(Leaper::leaps)
    }
}

impl TryFrom<Piece> for MoveSet {
    type Error = Refusal;

    fn try_from(piece: Piece) -> Result<Self, Refusal> {
        if piece.pawn {
            let detail = "A pawn moves one way only, which a keypad allows and a board does not. Send a \
                          leaper, such as knight, king or 1:3.";
            return Err(Refusal::unsupported("piece", detail));
        }
        Ok(Self { piece, stays: false })
    }
}
