//! The obvious code: every square, every leap, whole numbers, and no symmetry.

use knightwalk::internals::{
    domain::{
        Square,
        big::{Natural, prelude::*},
    },
    solver::probability::Scaled,
};
use proptest::prelude::*;

use super::{Case, cases};

impl Case {
    pub fn neighbours(&self, square: Square) -> impl Iterator<Item = Square> + use<> {
        let land = |from, leap| self.board.land(from, leap).filter(|&to| !self.blocked.contains(to));
        let mut moves: Vec<Square> = self.piece.iter().filter_map(|leap| land(square, leap)).collect();
        for step in self.piece.directions() {
            moves.extend(std::iter::successors(land(square, step), |&from| land(from, step)));
        }
        moves.sort();
        moves.dedup();
        moves.retain(|_| !self.blocked.contains(square));
        moves.into_iter()
    }

    /// Tries every sequence of moves.
    fn enumerate(&self, from: Square, moves: u64) -> u64 {
        match moves {
            _ if self.blocked.contains(from) => 0,
            0 => self.target.is_none_or(|target| target == from).into(),
            _ => self.neighbours(from).map(|next| self.enumerate(next, moves - 1)).sum(),
        }
    }

    /// The walks that qualify, from each square.
    pub fn walks_from_each(&self, moves: u64) -> Vec<Natural> {
        let mut counts: Vec<Natural> =
            self.board.squares().map(|square| self.enumerate(square, 0).into()).collect();
        let indices = |square| self.neighbours(square).map(|next| self.board.index(next)).collect();
        let neighbours: Vec<Vec<usize>> = self.board.squares().map(indices).collect();
        for _ in 0..moves {
            counts = neighbours.iter().map(|next| next.iter().map(|&next| &counts[next]).sum()).collect();
        }
        counts
    }

    pub fn walks(&self, moves: u64) -> Natural {
        self.walks_from_each(moves).swap_remove(self.board.index(self.start))
    }

    pub fn sequences(&self, moves: u64) -> Natural {
        Natural::from(self.piece.count()).pow(moves)
    }

    pub fn truth(&self, moves: u64) -> Scaled {
        ratio(&self.walks(moves), &self.sequences(moves))
    }

    /// The same for any number of moves, by squaring the matrix of the squares that the start reaches.
    pub fn truth_by_squaring(&self, moves: u64) -> Scaled {
        let mut squares = vec![self.start];
        while let Some(new) = squares.iter().flat_map(|&s| self.neighbours(s)).find(|s| !squares.contains(s))
        {
            squares.push(new);
        }
        let times = |row: &[Scaled], matrix: &[Vec<Scaled>]| -> Vec<Scaled> {
            let entry = |j| {
                row.iter().zip(matrix).fold(Scaled::ZERO, |sum, (&x, other): (_, &Vec<_>)| sum + x * other[j])
            };
            (0..row.len()).map(entry).collect()
        };
        let chance = |from, to| {
            self.neighbours(from).filter(|&next| next == to).count() as f64 / f64::from(self.piece.count())
        };
        let mut power: Vec<Vec<Scaled>> =
            squares.iter().map(|&from| squares.iter().map(|&to| chance(from, to).into()).collect()).collect();
        let mut ends: Vec<Scaled> =
            squares.iter().map(|&square| f64::from(square == self.start).into()).collect();
        for bit in 0..u64::BITS - moves.leading_zeros() {
            if moves >> bit & 1 == 1 {
                ends = times(&ends, &power);
            }
            power = power.iter().map(|row| times(row, &power)).collect();
        }
        let counted =
            squares.iter().zip(ends).filter(|&(&square, _)| self.target.is_none_or(|end| end == square));
        counted.fold(Scaled::ZERO, |sum, (_, chance)| sum + chance)
    }
}

pub fn ratio(above: &Natural, below: &Natural) -> Scaled {
    let shift = below.significant_bits() - above.significant_bits().min(below.significant_bits()) + 62;
    Scaled::from(u64::try_from(&((above << shift) / below)).unwrap() as f64).shifted(-shift.cast_signed())
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn the_obvious_sweep_counts_what_enumeration_finds(case in cases(9), moves in 0..5_u64) {
        prop_assert_eq!(case.walks(moves), case.enumerate(case.start, moves));
    }
}
