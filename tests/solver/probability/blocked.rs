//! Probabilities among blocked squares, and for a piece that may stay.

use knightwalk::internals::{
    domain::{Code, Square},
    solver::{
        Halt,
        probability::{Method, Scaled},
        simd::Isa,
    },
};
use proptest::prelude::*;

use super::{
    assert_near,
    mazes::{mazes, sliding_mazes},
};

const NEVER_SUBTRACT: [Method; 5] =
    [Method::Forward, Method::Backward, Method::BackwardLast, Method::MatrixPower, Method::Stencil];

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_walk_lists_the_moves_that_the_rules_allow(case in prop_oneof![mazes(7), sliding_mazes(7)]) {
        let walk = case.walk();
        for square in case.board.squares() {
            let place = |square| knightwalk::internals::solver::probability::Walk::place(case.board, square);
            let mut expected: Vec<Square> = case.neighbours(square).map(place).collect();
            let mut listed: Vec<Square> = walk.moves_from(place(square)).collect();
            expected.sort();
            listed.sort();
            prop_assert_eq!(walk.degree(place(square)) as usize, expected.len());
            prop_assert!(expected.len() <= walk.most_moves() as usize);
            prop_assert_eq!(listed, expected);
        }
    }

    #[test]
    fn only_what_is_impossible_is_ruled_out(case in prop_oneof![mazes(6), sliding_mazes(5)], moves in 0..8_u64) {
        if let Some(known) = case.walk().feasibility().after(moves) {
            prop_assert_eq!(known.is_zero(), case.walks(moves) == 0_u8);
        }
    }

    #[test]
    fn each_method_that_never_subtracts_agrees_with_the_obvious_sweep(case in mazes(9), moves in 0..40_u64) {
        let truth = case.truth(moves);
        for method in NEVER_SUBTRACT {
            assert_near(case.by(moves, method), truth, moves);
        }
    }

    #[test]
    fn the_other_methods_are_right_or_refuse(case in mazes(12), moves in 300..900_u64) {
        let truth = case.by(moves, Method::Backward);
        for method in [Method::Lanczos, Method::Spectral] {
            match case.try_with(moves, Some(method), Isa::best()) {
                Ok((found, _)) => assert_near(found, truth, moves),
                Err(halt) => assert!(matches!(halt, Halt::Refused(refusal) if refusal.code == Code::Unsupported)),
            }
        }
    }

    #[test]
    fn a_window_keeps_the_blocked_squares_where_they_were(case in mazes(30), moves in 1..7_u64) {
        assert_near(case.auto(moves), case.truth(moves), moves);
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn the_sweep_agrees_with_the_matrix_power_past_its_rescalings(case in mazes(8), moves in 600..6000_u64) {
        let truth: Scaled = case.by(moves, Method::MatrixPower);
        for isa in Isa::available() {
            assert_near(case.try_with(moves, Some(Method::Stencil), isa).unwrap().0, truth, moves);
        }
    }
}
