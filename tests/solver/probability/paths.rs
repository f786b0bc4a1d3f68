//! Counts of paths, against enumeration, the plain table and the plain matrix power.

use knightwalk::internals::{
    domain::{
        Modulus, Square,
        big::{Natural, prelude::*},
    },
    solver::{
        Job,
        counting::{CountingSweep, Jump, Notation},
        planner::Algorithm,
        probability::{CountTask, plans},
    },
};
use proptest::{prelude::*, sample::select};

use super::{Case, cases};

/// Primes and composites, from the least to the largest.
const MODULI: &[u64] = &[1, 2, 4, 7, 360, 1_000_007, 1_000_000_007, (1 << 53) - 111, 1 << 53];

/// A question about paths, but for its number of moves and its modulus.
#[derive(Clone, Debug)]
struct Counting {
    case: Case,
    exit: bool,
    up_to: bool,
}

impl Counting {
    fn task(&self, moves: u64, modulus: Option<u64>) -> CountTask {
        let modulus = modulus.and_then(Modulus::new);
        CountTask { exit: self.exit, up_to: self.up_to, modulus, ..CountTask::new(self.case.walk(), moves) }
    }

    fn planned(&self, moves: u64, modulus: Option<u64>) -> Natural {
        let count = plans::paths(self.task(moves, None), notation(modulus)).run(&Job::default()).unwrap();
        count.exact.map_or(count.residue.into(), |exact| exact.parse().unwrap())
    }

    /// Tries every sequence of leaps. `from` is `None` once the piece has left.
    fn enumerate(&self, from: Option<Square>, moves: u64) -> u64 {
        let is_at_an_end = match from {
            Some(square) => !self.exit && self.case.target.is_none_or(|target| target == square),
            None => self.exit,
        };
        let longer = from.filter(|_| moves > 0).map_or(0, |square| {
            self.case
                .piece
                .iter()
                .map(|leap| self.enumerate(self.case.board.land(square, leap), moves - 1))
                .sum()
        });
        longer + u64::from(is_at_an_end && (moves == 0 || self.up_to))
    }

    /// The plain table, pushed forward over every square.
    fn table(&self, moves: u64) -> Natural {
        let Case { board, piece, start, target, .. } = &self.case;
        let mut paths: Vec<Natural> = board.squares().map(|square| (square == *start).into()).collect();
        let (mut total, mut left) = (Natural::ZERO, Natural::ZERO);
        for k in 0..=moves {
            if self.up_to || k == moves {
                let ends =
                    board.squares().zip(&paths).filter(|(square, _)| target.is_none_or(|t| t == *square));
                total += if self.exit { left } else { ends.map(|(_, count)| count).sum() };
            }
            let mut longer = vec![Natural::ZERO; paths.len()];
            left = Natural::ZERO;
            for (square, count) in board.squares().zip(&paths).filter(|(_, count)| **count != 0) {
                for leap in piece.iter() {
                    *board.land(square, leap).map_or(&mut left, |next| &mut longer[board.index(next)]) +=
                        count;
                }
            }
            paths = longer;
        }
        total
    }

    /// The plain matrix power. After the squares come a state for having just left, and one for the sum so far.
    fn matrix_power(&self, moves: u64, modulus: u64) -> u64 {
        let Case { board, piece, start, target, .. } = &self.case;
        let outside = board.squares().count();
        let sum = outside + 1;
        let mut matrix = vec![vec![0; sum + 1]; sum + 1];
        for (from, square) in board.squares().enumerate() {
            for leap in piece.iter() {
                matrix[from][board.land(square, leap).map_or(outside, |next| board.index(next))] += 1;
            }
            matrix[from][sum] = (!self.exit && target.is_none_or(|target| target == square)).into();
        }
        (matrix[outside][sum], matrix[sum][sum]) = (self.exit.into(), self.up_to.into());
        let times = |row: &[u128], matrix: &[Vec<u128>]| -> Vec<u128> {
            let entry = |to: usize| row.iter().zip(matrix).map(|(a, b)| a * b[to]).sum::<u128>();
            (0..=sum).map(|to| entry(to) % u128::from(modulus)).collect()
        };
        let mut paths: Vec<u128> = (0..=sum).map(|state| (state == board.index(*start)).into()).collect();
        for bit in 0..=(moves + 1).ilog2() {
            if (moves + 1) >> bit & 1 == 1 {
                paths = times(&paths, &matrix);
            }
            matrix = matrix.iter().map(|row| times(row, &matrix)).collect();
        }
        paths[sum].try_into().unwrap()
    }
}

/// Counts modulo `modulus`, or else exact ones.
fn notation(modulus: Option<u64>) -> Notation {
    Notation { modulus: modulus.and_then(Modulus::new).unwrap_or(Modulus::DEFAULT), exact: modulus.is_none() }
}

fn countings(side: u32) -> impl Strategy<Value = Counting> {
    (cases(side), any::<bool>(), any::<bool>()).prop_map(|(case, exit, up_to)| Counting {
        exit: exit && case.target.is_none(),
        case,
        up_to,
    })
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn a_count_is_what_enumeration_finds(counting in countings(9), moves in 0..5_u64) {
        let enumerated = counting.enumerate(Some(counting.case.start), moves);
        prop_assert_eq!(counting.planned(moves, None), enumerated);
        prop_assert_eq!(counting.table(moves), enumerated);
    }

    #[test]
    fn a_window_loses_no_path(counting in countings(60), moves in 0..14_u64) {
        prop_assert_eq!(counting.planned(moves, None), counting.table(moves));
    }

    #[test]
    fn both_algorithms_agree_with_the_table(counting in countings(7), moves in 0..130_u64, modulus in select(MODULI)) {
        let exact = counting.table(moves);
        for (modulus, count) in [(Some(modulus), &exact % Natural::from(modulus)), (None, exact)] {
            let task = counting.task(moves, modulus);
            prop_assert_eq!(&counting.planned(moves, modulus), &count);
            prop_assert_eq!(&CountingSweep.run(&task, &Job::default()).unwrap()[0], &count);
            prop_assert_eq!(&Jump.run(&task, &Job::default()).unwrap()[0], &count);
        }
    }

    #[test]
    fn a_far_count_is_that_of_the_matrix_power(
        counting in countings(5),
        moves in 0..=10_u64.pow(18),
        modulus in select(MODULI),
    ) {
        prop_assert_eq!(counting.planned(moves, Some(modulus)), counting.matrix_power(moves, modulus));
    }
}

#[test]
fn with_no_edge_in_reach_every_sequence_is_a_path_and_none_exits() {
    let case = Case::knight(1_000_000_000, (500_000_000, 500_000_000));
    let count = |exit| Counting { case: case.clone(), exit, up_to: true }.planned(100_000, None);
    assert_eq!(count(false), (Natural::from(8_u8).pow(100_001) - Natural::ONE) / Natural::from(7_u8));
    assert_eq!(count(true), 0);
}

#[test]
fn a_piece_that_can_only_go_to_and_fro_has_one_path_of_each_length() {
    let counting = Counting { case: Case::new(1, 2, "wazir", (0, 0)), exit: false, up_to: true };
    assert_eq!(counting.planned(10_u64.pow(18), Some(1 << 53)), (10_u64.pow(18) + 1) % (1 << 53));
}
