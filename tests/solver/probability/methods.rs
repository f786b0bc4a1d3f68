//! The methods that work in doubles, against whole numbers.

use knightwalk::internals::{
    domain::Code,
    solver::{
        Allowance, Cost, Halt, Job,
        probability::{Method, plans},
        simd::Isa,
    },
};
use proptest::prelude::*;

use super::{Case, assert_near, cases};

const SURE: [Method; 5] =
    [Method::Forward, Method::Backward, Method::BackwardLast, Method::MatrixPower, Method::Stencil];

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn every_method_agrees_with_whole_numbers(case in cases(9), moves in prop_oneof![0..6_u64, 0..120_u64]) {
        let truth = case.truth(moves);
        assert_near(case.auto(moves), truth, moves);
        for method in SURE {
            assert_near(case.by(moves, method), truth, moves);
        }
    }

    #[test]
    fn every_instruction_set_agrees_with_whole_numbers(case in cases(45), moves in 0..90_u64) {
        let truth = case.truth(moves);
        for isa in Isa::available() {
            assert_near(case.try_with(moves, Some(Method::Stencil), isa).unwrap().0, truth, moves);
            match case.try_with(moves, Some(Method::Lanczos), isa) {
                Ok((found, _)) => assert_near(found, truth, moves),
                Err(halt) => prop_assert!(case.target.is_some(), "{halt}"),
            }
        }
    }

    #[test]
    fn an_endless_walk_agrees_with_the_matrix_power(case in cases(10), digits in 3..=18_u32, odd in 0..2_u64) {
        let moves = 10_u64.pow(digits) - odd;
        let truth = case.by(moves, Method::MatrixPower);
        assert_near(case.auto(moves), truth, moves);
        assert_near(case.by(moves, Method::Lanczos), truth, moves);
    }

    #[test]
    fn a_curve_agrees_with_its_points(case in cases(14), step in prop_oneof![1..9_u64, 1..2000_u64]) {
        let moves: Vec<u64> = (0..12).map(|point| point * step).collect();
        let (curve, _) = plans::survival(case.walk(), &moves, None).run(&Job::default()).unwrap();
        for (k, found) in moves.into_iter().zip(curve) {
            assert_near(found, case.by(k, Method::Stencil), k);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn rescaling_loses_no_part_of_the_board(case in cases(12), moves in 300..2500_u64) {
        let truth = case.truth(moves);
        assert_near(case.by(moves, Method::Stencil), truth, moves);
        assert_near(case.by(moves, Method::Forward), truth, moves);
        assert_near(case.auto(moves), truth, moves);
    }
}

#[test]
fn each_instruction_set_runs_code_of_its_own_width_down_to_scalar() {
    let lanes: Vec<usize> = Isa::available().map(Isa::lanes).collect();
    assert!(lanes.is_sorted_by(|wide, narrow| wide > narrow) && lanes.ends_with(&[1]), "{lanes:?}");
}

#[test]
fn a_knight_gets_the_exact_double_up_to_17_moves() {
    for side in [3, 8, 9, 24, 25, 71] {
        for start in [(0, 0), (1, 2), (side / 2, side / 2)] {
            let case = Case::knight(side.into(), start);
            for moves in 0..=17 {
                assert_eq!(case.auto(moves), case.truth(moves), "{case:?}, k={moves}");
            }
        }
    }
}

#[test]
fn the_stencil_is_right_on_both_sides_of_each_threshold() {
    // The boards: in registers or not, folded along the diagonal or not, odd and even.
    // The moves: met half way or not, in one double's range or not, rescaled once or twice.
    for side in [8, 9, 10, 11, 12, 13, 14, 15] {
        let case = Case::knight(side, (0, 1));
        for moves in [19, 20, 21, 333, 334, 665, 666, 667, 766, 767, 1333, 1334, 1335] {
            assert_near(case.by(moves, Method::Stencil), case.by(moves, Method::Backward), moves);
        }
    }
}

#[test]
fn the_planner_is_right_on_both_sides_of_its_choice() {
    for case in [Case::knight(20, (0, 0)), Case::knight(21, (10, 10)), Case::knight(21, (0, 9)).to(20, 19)] {
        let method = |moves| plans::first_method(&case.walk(), moves).unwrap();
        let switch = (1..5000).find(|&moves| method(moves) == Method::Lanczos).unwrap();
        assert_eq!(method(switch - 2), Method::Stencil);
        for moves in switch - 2..switch + 2 {
            assert_near(case.auto(moves), case.truth(moves), moves);
        }
    }
}

#[test]
fn lanczos_refuses_a_target_far_in_the_tail() {
    let case = Case::knight(200, (0, 0)).to(199, 199);
    let Err(Halt::Refused(refusal)) = case.try_with(200, Some(Method::Lanczos), Isa::best()) else {
        panic!("it answered in the tail");
    };
    assert_eq!((refusal.code, refusal.field), (Code::Unsupported, Some("method")));
    assert_near(case.auto(200), case.by(200, Method::Backward), 200);
}

#[test]
fn a_target_beyond_the_range_of_one_scale_is_still_found() {
    // One grid serves the first, one from each end the second, and only the last needs more.
    for width in [1201, 2001, 3001] {
        let (case, moves) =
            (Case::new(5, width.into(), "knight", (2, 0)).to(2, width - 1), u64::from(width / 2));
        let truth = case.by(moves, Method::Backward);
        assert!(truth.log10().unwrap() < -390.0);
        assert_near(case.by(moves, Method::Stencil), truth, moves);
        assert_near(case.auto(moves), truth, moves);
    }
}

#[test]
fn the_planner_falls_back_when_its_first_choice_withholds_the_answer() {
    // The way between the two squares is far longer in this maze than their distance suggests.
    let (case, moves) = (Case::new(24, 24, "1:20", (3, 20)).to(23, 10), 20_000);
    assert_eq!(plans::first_method(&case.walk(), moves).unwrap(), Method::Lanczos);
    assert!(case.try_with(moves, Some(Method::Lanczos), Isa::best()).is_err());
    let run = |granted, limit| {
        let job = Job::default();
        job.allow(Allowance { granted, limit });
        plans::survival(case.walk(), &[moves], None).run(&job)
    };
    let (nothing, plenty) = (Cost::default(), Allowance::default().limit);
    assert!(
        matches!(run(nothing, nothing), Err(Halt::Refused(refusal)) if refusal.code == Code::Unsupported)
    );
    assert!(matches!(run(nothing, plenty), Err(Halt::NeedsMore(more)) if more.nanos > 0.0));
    let (found, ran) = run(plenty, plenty).unwrap();
    assert_eq!(ran, Method::Stencil);
    assert_near(found[0], case.by(moves, Method::Backward), moves);
}
