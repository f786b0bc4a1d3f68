//! Boards that are made to hurt: blocked squares that leave near ties, dead ends and tiny answers.

use knightwalk::internals::domain::Square;
use proptest::{prelude::*, sample::select};

use super::{Case, PIECES};

const SLIDERS: &[&str] =
    &["rook", "bishop", "queen", "rook,0:2", "bishop,knight,2:2", "rook,king", "queen,0:3"];

impl Case {
    /// The same question, with each square blocked that is `taken` and is neither its start nor its target.
    pub fn without(self, mut taken: impl FnMut(Square) -> bool) -> Self {
        let is_free = |&square: &Square| square != self.start && Some(square) != self.target;
        Self {
            blocked: self.board.squares().filter(is_free).filter(|&square| taken(square)).collect(),
            ..self
        }
    }

    /// The same, with a share of the squares blocked at random.
    pub fn scattered(self, share: f64, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        self.without(|_| random.f64() < share)
    }

    /// The same on a board that has a square room at each end, joined by a hall of so many `rows`.
    pub fn two_rooms(self, rows: u32) -> Self {
        let (side, width) = (self.board.height(), self.board.width());
        let hall = (side - rows.min(side)) / 2..side.midpoint(rows);
        self.without(|Square { row, column }| column >= side && column + side < width && !hall.contains(&row))
    }

    /// The same, with every square blocked that the start has a move to.
    pub fn walled_in(self) -> Self {
        let ways_out: Vec<Square> = self.neighbours(self.start).collect();
        self.without(|square| ways_out.contains(&square))
    }

    pub fn staying(self, stays: bool) -> Self {
        Self { piece: self.piece.with_stay(stays), ..self }
    }
}

/// Leapers on boards of up to `side` rows, and up to twice as many columns. A third of them may stay.
pub fn mazes(side: u32) -> impl Strategy<Value = Case> {
    mazes_for(side, PIECES)
}

/// The same for pieces that slide.
pub fn sliding_mazes(side: u32) -> impl Strategy<Value = Case> {
    mazes_for(side, SLIDERS)
}

fn mazes_for(side: u32, pieces: &'static [&'static str]) -> impl Strategy<Value = Case> {
    let height = prop_oneof![1..=4_u32, 1..=side];
    (height, 1..=2 * side, select(pieces), any::<u64>()).prop_map(|(height, width, piece, seed)| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut square = || (random.u32(..height), random.u32(..width));
        let (start, (row, column)) = (square(), square());
        let case = Case::new(height.into(), width.into(), piece, start).staying(random.u8(..3) == 0);
        let case = if random.bool() { case.to(row, column) } else { case };
        match random.u8(..10) {
            0 => case,
            1 => case.walled_in(),
            2 => case.without(|_| true),
            3..=5 => case.two_rooms(random.u32(1..=2)),
            _ => case.scattered(0.5 * random.f64(), seed),
        }
    })
}
