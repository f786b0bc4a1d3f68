//! Walks by legal moves only, against enumeration, plain tables and a closed form.

use std::f64::consts::PI;

use knightwalk::internals::{
    domain::{
        Square,
        big::{Natural, prelude::*},
    },
    solver::{
        Job,
        probability::{Fraction, Method, Scaled, Walk, plans, tolerance},
        simd::Isa,
    },
};
use proptest::{prelude::*, sample::select};

use super::{
    Case, NAMED, assert_near, cases,
    mazes::{mazes, sliding_mazes},
};

const ENDLESS: u64 = 1_000_000_000_000_000_000;

impl Case {
    fn legal_walk(&self) -> Walk {
        self.walk().legal(true)
    }

    fn legal_moves(&self, square: Square) -> Vec<Square> {
        let moves: Vec<_> = self.neighbours(square).collect();
        if moves.is_empty() { vec![square] } else { moves }
    }

    fn ends_on(&self, square: Square) -> bool {
        self.target.is_none_or(|target| target == square)
    }

    /// Tries every sequence of legal moves, and gives the count and the probability of those that qualify.
    fn enumerate_legal(&self, from: Square, moves: u64) -> (u64, f64) {
        if moves == 0 {
            return (self.ends_on(from).into(), self.ends_on(from).into());
        }
        let choices = self.legal_moves(from);
        let each = choices.iter().map(|&next| self.enumerate_legal(next, moves - 1));
        each.fold((0, 0.0), |sum, (walks, chance)| (sum.0 + walks, sum.1 + chance / choices.len() as f64))
    }

    /// The plain table in whole numbers, over a denominator that every degree divides.
    fn legal_fraction(&self, moves: u64) -> Fraction {
        let unit = (1..=u64::from(self.piece.count())).fold(1, num_integer::lcm);
        let mut shares: Vec<Natural> =
            self.board.squares().map(|square| self.ends_on(square).into()).collect();
        for _ in 0..moves {
            let mean = |square| {
                let choices = self.legal_moves(square);
                let sum: Natural = choices.iter().map(|&next| &shares[self.board.index(next)]).sum();
                sum * Natural::from(unit / choices.len() as u64)
            };
            shares = self.board.squares().map(mean).collect();
        }
        Fraction::reduced(shares.swap_remove(self.board.index(self.start)), Natural::from(unit).pow(moves))
    }

    /// Where the piece is, after one more move from `chances`.
    fn pushed(&self, chances: &[f64]) -> Vec<f64> {
        let mut later = vec![0.0; chances.len()];
        for (square, chance) in self.board.squares().zip(chances).filter(|(_, chance)| **chance > 0.0) {
            let choices = self.legal_moves(square);
            for &next in &choices {
                later[self.board.index(next)] += chance / choices.len() as f64;
            }
        }
        later
    }

    fn only(&self, square: Square) -> Vec<f64> {
        self.board.squares().map(|other| f64::from(other == square)).collect()
    }

    /// The plain table in doubles.
    fn legal_table(&self, moves: u64) -> Vec<f64> {
        (0..moves).fold(self.only(self.start), |chances, _| self.pushed(&chances))
    }

    /// The plain matrix power over every square, with each product scaled back to a total of 1.
    fn legal_power(&self, moves: u64) -> Vec<f64> {
        let times = |row: &[f64], matrix: &[Vec<f64>]| -> Vec<f64> {
            let mut product = vec![0.0; row.len()];
            for (chance, onward) in row.iter().zip(matrix).filter(|(chance, _)| **chance > 0.0) {
                product.iter_mut().zip(onward).for_each(|(sum, next)| *sum += chance * next);
            }
            let total: f64 = product.iter().sum();
            product.iter().map(|chance| chance / total).collect()
        };
        let mut matrix: Vec<_> = self.board.squares().map(|square| self.pushed(&self.only(square))).collect();
        let mut chances = self.only(self.start);
        for bit in 0..=moves.ilog2() {
            if moves >> bit & 1 == 1 {
                chances = times(&chances, &matrix);
            }
            matrix = matrix.iter().map(|row| times(row, &matrix)).collect();
        }
        chances
    }

    fn legal_curve(&self, moves: &[u64], method: Option<Method>, job: &Job) -> Vec<Scaled> {
        let (answers, ran) = plans::survival(self.legal_walk(), moves, method).run(job).unwrap();
        assert_eq!(ran, method.unwrap_or(ran));
        answers.to_vec()
    }

    /// Holds a probability by each of `methods`, and the distribution, to the `truth` about each square.
    #[track_caller]
    fn assert_legal(&self, moves: u64, methods: &[Option<Method>], truth: &[f64], job: &Job) {
        // The promise is nine digits at any k, which is the tolerance for 90,000 moves.
        let capped = moves.min(90_000);
        let chance = self.target.map_or(1.0, |target| truth[self.board.index(target)]);
        for &method in methods {
            assert_near(self.legal_curve(&[moves], method, job)[0], chance.into(), capped);
        }
        let grid = plans::grid(self.board, self.grid_walk(Some(self.start)).legal(true), moves, false)
            .unwrap()
            .run(job)
            .unwrap();
        let allowed = tolerance(capped) * truth.iter().copied().fold(0.0, f64::max);
        for (found, &cell) in grid.over(Scaled::ONE).zip(truth) {
            assert!(
                (found - cell).abs() <= allowed && (found > 0.0) == (cell > 0.0),
                "{found} for {cell} at k={moves}"
            );
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn the_exact_answer_is_what_enumeration_finds(case in cases(9), moves in 0..5_u64) {
        let count = plans::exact(case.legal_walk(), moves, true).run(&Job::default());
        let (count, (walks, chance)) = (count.unwrap(), case.enumerate_legal(case.start, moves));
        prop_assert_eq!(count.walks, walks);
        assert_near(count.probability, chance.into(), moves);
    }

    #[test]
    fn the_fraction_is_that_of_the_plain_table(
        (case, moves) in prop_oneof![(cases(6), 0..250_u64), (cases(30), 0..9_u64)],
    ) {
        let plan = plans::exact(case.legal_walk(), moves, true);
        prop_assert_eq!(plan.run(&Job::default()).unwrap().fraction, case.legal_fraction(moves));
    }

    #[test]
    fn each_method_agrees_with_the_plain_table(
        (case, moves) in prop_oneof![(cases(10), 0..40_u64), (cases(10), 0..1000_u64), (cases(24), 0..12_u64)],
        isa in select(Isa::available().collect::<Vec<_>>()),
    ) {
        let methods = [None, Some(Method::Stencil), Some(Method::MatrixPower), Some(Method::Backward)];
        case.assert_legal(moves, &methods, &case.legal_table(moves), &Job::with_isa(isa));
    }

    #[test]
    fn each_method_agrees_with_the_plain_table_among_blocked_squares_and_for_sliders(
        case in prop_oneof![mazes(8), sliding_mazes(6)],
        moves in prop_oneof![0..12_u64, 0..300_u64],
    ) {
        let methods = [None, Some(Method::Stencil), Some(Method::MatrixPower), Some(Method::Backward)];
        case.assert_legal(moves, &methods, &case.legal_table(moves), &Job::default());
    }

    #[test]
    fn any_number_of_moves_agrees_with_the_matrix_power_among_blocked_squares_and_for_sliders(
        case in prop_oneof![mazes(5), sliding_mazes(5)],
        (bits, moves) in (0..60_u32, 0..ENDLESS),
    ) {
        let moves = (moves >> bits).max(1);
        case.assert_legal(moves, &[None, Some(Method::MatrixPower)], &case.legal_power(moves), &Job::default());
    }

    #[test]
    fn a_window_changes_no_degree(case in cases(80), moves in 0..30_u64, (down, right) in (0..6_u32, 0..6_u32)) {
        let Square { row, column } = case.start;
        let case = case.to(row.saturating_sub(down), column.saturating_sub(right));
        case.assert_legal(moves, &[None], &case.legal_table(moves), &Job::default());
    }

    #[test]
    fn any_number_of_moves_agrees_with_the_matrix_power(case in cases(8), bits in 0..60_u32, moves in 0..ENDLESS) {
        let moves = (moves >> bits).max(1);
        case.assert_legal(moves, &[None, Some(Method::MatrixPower)], &case.legal_power(moves), &Job::default());
    }

    #[test]
    fn a_curve_has_the_points_that_are_asked_alone(case in cases(12), base in 2..9_u64) {
        let moves: Vec<u64> = [0].into_iter().chain((0..17).map(|power| base.pow(power))).collect();
        for (&k, point) in moves.iter().zip(case.legal_curve(&moves, None, &Job::default())) {
            assert_near(point, case.legal_curve(&[k], None, &Job::default())[0], k.min(90_000));
        }
    }
}

/// On the least board that connects it, a long leaper threads a maze that takes thousands of moves to mix.
#[test]
fn a_maze_is_right_before_and_after_it_has_mixed() {
    for case in [Case::new(11, 12, "5:6", (0, 0)).to(5, 5), Case::new(9, 14, "2:7", (4, 1)).to(0, 12)] {
        for power in [2, 3, 4, 5, 6, 7, 8, 9, 18] {
            for moves in [10_u64.pow(power) - 1, 10_u64.pow(power)] {
                case.assert_legal(moves, &[None], &case.legal_power(moves), &Job::default());
            }
        }
    }
}

/// The hall slows the walk far beyond its forecast, and each room looks mixed long before the board is.
#[test]
fn two_rooms_and_a_long_hall_are_right_before_and_after_they_have_mixed() {
    for piece in ["king", "rook"] {
        let case = Case::new(7, 40, piece, (0, 0)).to(6, 39).two_rooms(1);
        for moves in [2, 3, 4, 5, 6, 7, 9, 18].map(|power| 10_u64.pow(power)) {
            case.assert_legal(moves, &[None], &case.legal_power(moves), &Job::default());
        }
    }
}

#[test]
fn a_bishop_on_one_row_stays_where_it_is() {
    let case = Case::new(1, 3, "bishop", (0, 1)).to(0, 1);
    assert_eq!(case.legal_curve(&[0, 1, 5], None, &Job::default()), [Scaled::ONE; 3]);
}

/// A line is the slowest graph of its size to mix, and its modes are cosines.
#[test]
fn a_line_follows_its_closed_form_on_both_sides_of_each_bound() {
    let case = Case::new(1, 201, "wazir", (0, 0)).to(0, 200);
    let moves: Vec<u64> = (13..59).flat_map(|bits| [2 << bits, 3 << bits]).collect();
    let truth = |k: u64| {
        let decay =
            |mode: i32| (k as f64 * (-2.0 * (PI * f64::from(mode) / 400.0).sin().powi(2)).ln_1p()).exp();
        (1.0 + 2.0 * (1..100).map(|mode| (-1.0_f64).powi(mode) * decay(mode)).sum::<f64>()) / 200.0
    };
    for method in [None, Some(Method::Stencil), Some(Method::MatrixPower)] {
        for (&k, point) in moves.iter().zip(case.legal_curve(&moves, method, &Job::default())) {
            assert_near(point, truth(k).into(), k.min(90_000));
        }
    }
    for &k in &moves {
        assert_near(case.legal_curve(&[k], None, &Job::default())[0], truth(k).into(), k.min(90_000));
    }
}

#[test]
fn a_target_beyond_the_range_of_a_double_keeps_its_logarithm() {
    for moves in [800, 1000, 1990, 2010, 3000] {
        let case = Case::new(1, u64::from(moves) + 1, "wazir", (0, 0)).to(0, moves);
        // The first move is forced, and each of the others is one of two.
        let truth = Scaled::ONE.shifted(1 - i64::from(moves));
        assert_near(case.legal_curve(&[moves.into()], None, &Job::default())[0], truth, moves.into());
    }
}

#[test]
fn every_named_piece_is_planned_within_the_default_limits_on_boards_up_to_50() {
    for (height, width) in (1..=50).flat_map(|width| (1..=width).map(move |height| (height, width))) {
        for (piece, power) in NAMED.into_iter().flat_map(|piece| (3..=18).map(move |power| (piece, power))) {
            let case = Case::new(height, width, piece, (0, (width > 1).into()));
            let cost = plans::grid(
                case.board,
                case.grid_walk(Some(case.start)).legal(true),
                10_u64.pow(power),
                false,
            )
            .unwrap()
            .cost;
            assert!(cost.nanos < 1e10 && cost.bytes < 5e8, "{case:?} at k=10^{power} is planned at {cost:?}");
        }
    }
}

#[test]
fn a_walk_that_mixes_later_than_its_forecast_is_not_given_its_limit() {
    for (width, moves) in [(24, 1560), (23, 1450)] {
        let case = Case::new(3, width.into(), "0:1,2:2", (1, width - 1)).to(1, 0);
        let run = |method| plans::survival(case.legal_walk(), &[moves], method).run(&Job::default()).unwrap();
        assert_near(run(None).0[0], run(Some(Method::Backward)).0[0], moves);
    }
}
