//! Counts in mazes, for pieces that slide, and for every length or square at once, against the plain table.

use knightwalk::internals::{
    domain::{
        Modulus, Square,
        big::{Integer, Natural, prelude::*},
    },
    solver::{
        Job,
        counting::{CountingSweep, Jump, Notation, ShortestRecurrence},
        planner::Algorithm,
        probability::{CountTask, Fraction, methods::round_trip::RoundTrip, plans},
    },
};
use proptest::{prelude::*, sample::select};

use super::{
    Case, cases,
    mazes::{mazes, sliding_mazes},
};

const EXACT: Notation = Notation { modulus: Modulus::DEFAULT, exact: true };

/// A question about paths, but for its number of moves.
#[derive(Clone, Debug)]
struct Paths {
    case: Case,
    exit: bool,
    up_to: bool,
}

impl Paths {
    fn task(&self, moves: u64) -> CountTask {
        CountTask { exit: self.exit, up_to: self.up_to, ..CountTask::new(self.case.walk(), moves) }
    }

    /// The counts for 0 to `moves` moves, from the plain table, pushed forward over every square.
    fn table(&self, moves: u64) -> Vec<Natural> {
        let Case { board, piece, start, target, .. } = &self.case;
        let neighbours: Vec<Vec<_>> =
            board.squares().map(|square| self.case.neighbours(square).collect()).collect();
        let mut paths: Vec<Natural> = board.squares().map(|square| (square == *start).into()).collect();
        let (mut counts, mut left) = (Vec::<Natural>::new(), Natural::ZERO);
        for _ in 0..=moves {
            let ends =
                board.squares().zip(&paths).filter(|(square, _)| target.is_none_or(|end| end == *square));
            let count = if self.exit { left } else { ends.map(|(_, count)| count).sum() };
            counts.push(count + counts.last().filter(|_| self.up_to).unwrap_or(&Natural::ZERO));

            let mut longer = vec![Natural::ZERO; paths.len()];
            left = Natural::ZERO;
            for (count, moves) in paths.iter().zip(&neighbours).filter(|(count, _)| **count != 0) {
                for &next in moves {
                    longer[board.index(next)] += count;
                }
                left += count * Natural::from((piece.count() as usize).saturating_sub(moves.len()));
            }
            paths = longer;
        }
        counts
    }

    fn recurrence(&self) -> ShortestRecurrence {
        plans::recurrence(self.task(0)).unwrap().run(&Job::default()).unwrap()
    }
}

fn boards(side: u32) -> impl Strategy<Value = Case> {
    prop_oneof![cases(side), mazes(side), sliding_mazes(side.min(8))]
}

fn paths(side: u32) -> impl Strategy<Value = Paths> {
    (boards(side), any::<bool>(), any::<bool>()).prop_map(|(case, exit, up_to)| Paths {
        exit: exit && case.target.is_none() && !case.piece.slides(),
        case,
        up_to,
    })
}

fn decimals(counts: &[Natural]) -> Vec<String> {
    counts.iter().map(Natural::to_string).collect()
}

fn planned(case: &Case, moves: u64) -> Natural {
    let count = plans::paths(CountTask::new(case.walk(), moves), EXACT).run(&Job::default()).unwrap();
    count.exact.unwrap().parse().unwrap()
}

fn binomial(n: u32, k: u32) -> Natural {
    (1..=k).fold(Natural::ONE, |product, i| product * Natural::from(n - k + i) / Natural::from(i))
}

/// The probability of a legal walk, with every step over the factorial of the most moves.
fn legal_fraction(case: &Case, moves: u64) -> Fraction {
    let choices = |square: Square| {
        let moves: Vec<_> = case.neighbours(square).collect();
        if moves.is_empty() { vec![square] } else { moves }
    };
    let choices: Vec<_> = case.board.squares().map(choices).collect();
    let base: Natural = (1..=choices.iter().map(Vec::len).max().unwrap()).map(Natural::from).product();
    let mut chances: Vec<Natural> =
        case.board.squares().map(|square| case.target.is_none_or(|end| end == square).into()).collect();
    for _ in 0..moves {
        let mean = |moves: &Vec<Square>| {
            let sum: Natural = moves.iter().map(|&next| &chances[case.board.index(next)]).sum();
            sum * &base / Natural::from(moves.len())
        };
        chances = choices.iter().map(mean).collect();
    }
    Fraction::reduced(chances.swap_remove(case.board.index(case.start)), base.pow(moves))
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_count_and_a_sequence_lose_no_path_to_a_window_or_to_pruning(paths in paths(30), moves in 0..12_u64) {
        let (expected, job) = (decimals(&paths.table(moves)), Job::default());
        let count = plans::paths(paths.task(moves), EXACT).run(&job).unwrap();
        prop_assert_eq!(count.exact.as_ref(), expected.last());
        prop_assert_eq!(plans::sequence(paths.task(moves), EXACT).run(&job).unwrap().exact, Some(expected));
    }

    #[test]
    fn half_a_sweep_counts_every_round_trip(case in boards(12), moves in 0..30_u64, up_to: bool) {
        let paths = Paths { case: Case { target: Some(case.start), ..case }, exit: false, up_to };
        let task = paths.task(moves);
        if RoundTrip.estimate(&task).is_some() {
            prop_assert_eq!(RoundTrip.run(&task, &Job::default()).unwrap().pop(), paths.table(moves).pop());
        } else {
            prop_assert!(up_to || moves % 2 == 1 || paths.case.piece.slides());
        }
    }

    #[test]
    fn the_sweep_and_the_jump_agree_in_any_arithmetic(
        paths in paths(4),
        moves in 0..90_u64,
        modulus in select(&[None, Some(1), Some(2), Some(360), Some(1_000_000_007), Some(1 << 53)]),
    ) {
        let exact = paths.table(moves).pop().unwrap();
        let expected = [modulus.map_or(exact.clone(), |modulus| exact % Natural::from(modulus))];
        let task = CountTask { modulus: modulus.and_then(Modulus::new), ..paths.task(moves) };
        prop_assert_eq!(&CountingSweep.run(&task, &Job::default()).unwrap(), &expected);
        prop_assert_eq!(&Jump.run(&task, &Job::default()).unwrap(), &expected);
    }

    #[test]
    fn a_generating_function_expands_to_the_counts(paths in paths(4)) {
        let ShortestRecurrence { recurrence, numerator, growth } = paths.recurrence();
        let mut series: Vec<Integer> = Vec::new();
        for k in 0..=80 {
            let earlier = recurrence.coefficients().iter().zip(series.iter().rev()).map(|(a, b)| a * b);
            series.push(earlier.sum::<Integer>() + numerator.get(k).unwrap_or(&Integer::ZERO));
        }
        prop_assert_eq!(series, paths.table(80));
        prop_assert_eq!(growth == 0.0, recurrence.coefficients().is_empty());
    }

    #[test]
    fn a_grid_has_the_count_from_each_square(case in prop_oneof![cases(9), mazes(6)], moves in 0..20_u64) {
        let case = Case { target: case.target.map(|_| case.start), ..case };
        let rows = plans::grid_of_counts(case.board, case.walk(), moves).run(&Job::default()).unwrap();
        prop_assert_eq!(rows.len(), case.board.height() as usize);
        prop_assert_eq!(rows.concat(), decimals(&case.walks_from_each(moves)));
    }

    #[test]
    fn a_legal_fraction_is_exact_on_any_board(case in boards(5), moves in prop_oneof![0..6_u64, 0..40_u64]) {
        let found = plans::exact(case.walk().legal(true), moves, true).run(&Job::default()).unwrap();
        prop_assert_eq!(found.fraction, legal_fraction(&case, moves));
    }
}

#[test]
fn the_common_multiple_of_the_degrees_may_pass_128_bits() {
    // A wall on each triangular number cuts a strip into rooms of every length to 104, and the leap crosses it.
    let is_wall = |Square { column, .. }| (8 * column + 1).isqrt().pow(2) == 8 * column + 1;
    let case = Case::new(1, 105 * 106 / 2, "rook,0:2", (0, 4)).to(0, 8).without(is_wall);
    let found = plans::exact(case.walk().legal(true), 3, true).run(&Job::default()).unwrap();
    assert_eq!(found.fraction, legal_fraction(&case, 3));
    assert_ne!(found.fraction.numerator, 0);
}

#[test]
fn the_growth_of_a_wazir_is_the_sum_of_two_cosines() {
    let cosine = |side: f64| 2.0 * (std::f64::consts::PI / (side + 1.0)).cos();
    for (exit, up_to) in [(false, false), (true, false), (false, true)] {
        let growth = Paths { case: Case::new(5, 8, "wazir", (1, 2)), exit, up_to }.recurrence().growth;
        assert!((growth / (cosine(5.0) + cosine(8.0)) - 1.0).abs() < 1e-12, "{growth}");
    }
}

#[test]
fn the_shortest_paths_between_corners_order_two_kinds_of_move() {
    assert_eq!(planned(&Case::knight(151, (0, 0)).to(150, 150), 100), binomial(100, 50));
}

#[test]
fn the_closed_walks_of_a_wazir_are_the_square_of_a_binomial() {
    let centre = 500_000_000;
    let case = Case::new(1_000_000_000, 1_000_000_000, "wazir", (centre, centre)).to(centre, centre);
    assert_eq!(planned(&case, 120), binomial(120, 60).pow(2));
}

#[test]
fn a_rook_on_a_large_board_has_a_short_recurrence() {
    let paths = Paths { case: Case::new(70, 70, "rook", (3, 9)).to(0, 1), exit: false, up_to: false };
    assert_eq!(paths.recurrence().recurrence.initial().len(), 3);
}

#[test]
fn long_counts_with_a_target_are_planned_within_the_default_limits() {
    let centre = 500_000_000;
    let corners = Case::knight(1300, (0, 0)).to(1299, 1299);
    for (case, moves) in
        [(corners, 866), (Case::knight(1_000_000_000, (centre, centre)).to(centre, centre), 600)]
    {
        let cost = plans::paths(CountTask::new(case.walk(), moves), EXACT).cost;
        assert!(cost.nanos < 1e10 && cost.bytes < 5e8, "{cost:?}");
    }
}
