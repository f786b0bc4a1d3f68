//! Maps and distributions.

use knightwalk::internals::solver::{
    Job,
    probability::{Method, ProbabilityGrid, Scaled, plans, tolerance},
};
use proptest::prelude::*;

use super::{Case, assert_near, cases, obvious::ratio};

/// The distribution from the case's target, or without one, the map.
fn grid_of(case: &Case, moves: u64) -> ProbabilityGrid {
    let plan = plans::grid(case.board, case.grid_walk(case.target), moves, true).unwrap();
    plan.run(&Job::default()).unwrap()
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn every_cell_agrees_with_whole_numbers(case in cases(13), moves in prop_oneof![0..9_u64, 0..900_u64]) {
        let (grid, walks) = (grid_of(&case, moves), case.walks_from_each(moves));
        let (most, sequences) = (walks.iter().max().unwrap(), case.sequences(moves));
        assert_near(grid.largest(), ratio(most, &sequences), moves);
        if case.target.is_some() {
            assert_near(grid.total().at_most_one(), ratio(&walks.iter().sum(), &sequences), moves);
        }
        for (cell, walks) in grid.over(grid.largest()).zip(&walks) {
            if *walks == 0 {
                prop_assert_eq!(cell.to_bits(), 0);
            } else {
                prop_assert!(cell >= 0.0 && (cell - ratio(walks, most).to_f64()).abs() <= tolerance(moves));
            }
        }
    }

    #[test]
    fn a_distribution_keeps_its_shape_for_ever(case in cases(9), odd in 0..2_u64) {
        let case = Case { target: Some(case.start), ..case };
        let (late, last) = (grid_of(&case, 200_000 + odd), grid_of(&case, 10_u64.pow(18) - odd));
        for (a, b) in late.over(late.total()).zip(last.over(last.total())) {
            prop_assert!((a - b).abs() <= 1e-9, "{a} became {b}");
        }
        let survival = Case { target: None, ..case }.by(200_000 + odd, Method::MatrixPower);
        assert_near(late.total(), survival, 200_000);
    }
}

#[test]
fn components_that_decay_alike_stay_in_balance_for_ever() {
    // The two colours of a ferz on an odd board are no mirror images, but have the same decay.
    let case = Case::new(9, 7, "ferz", (0, 0));
    let (late, last) = (grid_of(&case, 2000), grid_of(&case, 10_u64.pow(18)));
    for (a, b) in late.over(late.largest()).zip(last.over(last.largest())) {
        assert!(a > 0.01 && (a - b).abs() <= 1e-9, "{a} became {b}");
    }
}

#[test]
fn colours_that_decay_almost_alike_are_told_apart() {
    let case = Case::new(31, 31, "camel", (0, 0));
    for moves in [1_000_000, 100_000_001, 10_u64.pow(18)] {
        let grid = grid_of(&case, moves);
        let cells: Vec<f64> = grid.over(grid.largest()).collect();
        let survival = |column| Case::new(31, 31, "camel", (15, column)).auto(moves);
        let truth = (survival(14) / survival(15)).to_f64();
        let found =
            (cells[15 * 31 + 14].min(cells[15 * 31 + 15]), cells[15 * 31 + 14].max(cells[15 * 31 + 15]));
        assert!(
            (found.0 / found.1 - truth.min(1.0 / truth)).abs() <= 1e-6,
            "{found:?} for {truth} at k={moves}"
        );
    }
}

#[test]
fn a_distribution_that_turns_on_a_leak_below_rounding_is_refused() {
    let case = Case::new(24, 24, "wazir,20:20,20:21,21:21,20:22", (0, 0));
    let run = |normalized| {
        let plan =
            plans::grid(case.board, case.grid_walk(Some(case.start)), 10_u64.pow(12), normalized).unwrap();
        plan.run(&Job::default()).is_ok()
    };
    assert_eq!((run(true), run(false)), (false, true));
}

#[test]
fn a_board_with_no_move_stays_zero_when_normalized() {
    let grid = grid_of(&Case::knight(2, (0, 0)), 10_u64.pow(18));
    assert_eq!(grid.largest(), Scaled::ZERO);
    assert_eq!(grid.over(grid.largest()).collect::<Vec<_>>(), [0.0; 4]);
}
