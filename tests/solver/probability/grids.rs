//! Maps and distributions.

use knightwalk::internals::{
    domain::Code,
    solver::{
        Job,
        probability::{Field, Method, Scaled, Survey, tolerance},
        simd::Isa,
    },
};
use proptest::prelude::*;

use super::{Case, assert_near, cases, obvious::ratio};

/// The distribution from the case's target, or without one, the map.
fn field(case: &Case, moves: u64) -> Field {
    let plan = Survey::plan(case.board, &case.piece, case.target, moves).unwrap();
    plan.steps.run(Isa::best(), &Job::default()).unwrap()
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn every_cell_agrees_with_whole_numbers(case in cases(13), moves in prop_oneof![0..9_u64, 0..900_u64]) {
        let (field, walks) = (field(&case, moves), case.walks_from_each(moves));
        let (most, sequences) = (walks.iter().max().unwrap(), case.sequences(moves));
        assert_near(field.largest(), ratio(most, &sequences), moves);
        if case.target.is_some() {
            assert_near(field.total().at_most_one(), ratio(&walks.iter().sum(), &sequences), moves);
        }
        for (cell, walks) in field.over(field.largest()).zip(&walks) {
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
        let (late, last) = (field(&case, 200_000 + odd), field(&case, 10_u64.pow(18) - odd));
        for (a, b) in late.over(late.total()).zip(last.over(last.total())) {
            prop_assert!((a - b).abs() <= 1e-9, "{a} became {b}");
        }
        let survival = Case { target: None, ..case }.by(200_000 + odd, Method::MatrixPower);
        assert_near(late.total(), survival, 200_000);
    }
}

#[test]
fn parts_that_decay_alike_stay_in_balance_for_ever() {
    // The two colours of a ferz on an odd board are no mirror images, but have the same decay.
    let case = Case::new(9, 7, "ferz", (0, 0));
    let (late, last) = (field(&case, 2000), field(&case, 10_u64.pow(18)));
    for (a, b) in late.over(late.largest()).zip(last.over(last.largest())) {
        assert!(a > 0.01 && (a - b).abs() <= 1e-9, "{a} became {b}");
    }
}

#[test]
fn a_board_with_no_move_stays_zero_when_normalized() {
    let field = field(&Case::knight(2, (0, 0)), 10_u64.pow(18));
    assert_eq!(field.largest(), Scaled::ZERO);
    assert_eq!(field.over(field.largest()).collect::<Vec<_>>(), [0.0; 4]);
}

#[test]
fn a_grid_of_too_many_cells_is_refused() {
    let plan = |side| {
        let case = Case::knight(side, (0, 0));
        Survey::plan(case.board, &case.piece, None, 1).map(|_| ()).map_err(|refusal| refusal.code)
    };
    assert_eq!((plan(500), plan(501)), (Ok(()), Err(Code::TooCostly)));
}
