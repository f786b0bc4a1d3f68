//! Probabilities among blocked squares, and for a piece that may stay.

use knightwalk::internals::{
    domain::{Board, Code, Square, big::Natural},
    solver::{
        Halt, Job,
        probability::{Method, Scaled, Walk, plans},
        simd::Isa,
    },
};
use proptest::prelude::*;

use super::{
    Case, assert_near,
    mazes::{mazes, sliding_mazes},
    obvious::ratio,
};

const NEVER_SUBTRACT: [Method; 5] =
    [Method::Forward, Method::Backward, Method::BackwardLast, Method::MatrixPower, Method::Stencil];

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_walk_lists_the_moves_that_the_rules_allow(case in prop_oneof![mazes(7), sliding_mazes(7)]) {
        let walk = case.walk();
        for square in case.board.squares() {
            let place = |square| Walk::place(case.board, square);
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
        let truth = case.by(moves, Method::MatrixPower);
        for isa in Isa::available() {
            assert_near(case.try_with(moves, Some(Method::Stencil), isa).unwrap().0, truth, moves);
        }
    }
}

/// A king in a corridor along the top row, which opens into a room at the board's right end.
fn corridor(length: u32) -> Case {
    Case::new(5, (length + 8).into(), "king", (0, 0))
        .without(|square| square.row > 0 && square.column < length)
}

/// The obvious sweep over the open squares, in numbers that cannot underflow.
fn wide_truth(case: &Case, moves: u64) -> Scaled {
    let open: Vec<Square> = case.board.squares().filter(|&square| !case.blocked.contains(square)).collect();
    let number = |square| open.binary_search(&square).unwrap();
    let next: Vec<Vec<usize>> =
        open.iter().map(|&square| case.neighbours(square).map(number).collect()).collect();
    let ending = |&square| Scaled::from(f64::from(case.target.is_none_or(|target| target == square)));
    let mut walks: Vec<Scaled> = open.iter().map(ending).collect();
    for _ in 0..moves {
        walks = next.iter().map(|next| next.iter().map(|&square| walks[square]).sum()).collect();
    }
    walks[number(case.start)] / Scaled::from(f64::from(case.piece.count())).pow(moves)
}

#[test]
fn a_start_in_a_corridor_is_not_crowded_out_by_a_room() {
    // The walks from the room outnumber those from the start by about 2^2000.
    for case in [corridor(1150), corridor(1150).to(0, 2)] {
        assert_near(case.by(1200, Method::Stencil), wide_truth(&case, 1200), 1200);
    }
}

#[test]
fn the_first_walks_to_reach_a_room_count_however_few_they_are() {
    // They are one in 2^2400 when they arrive, and most of all the walks in the end.
    for case in [corridor(2400), corridor(2400).to(0, 2403)] {
        assert_near(case.by(4500, Method::Stencil), wide_truth(&case, 4500), 4500);
    }
}

#[test]
fn rooms_that_tie_give_the_same_answer_from_either_end() {
    let rooms = |start, (row, column)| Case::new(5, 40, "wazir", start).to(row, column).two_rooms(1);
    let (there, back) = (rooms((0, 0), (4, 39)), rooms((4, 39), (0, 0)));
    assert_near(there.auto(3001), wide_truth(&there, 3001), 3001);
    assert_near(there.auto(1_000_000_001), back.auto(1_000_000_001), 1_000_000_001);
    assert!(there.auto(1_000_000_000).is_zero());
}

/// `case` in the middle of the largest board, with a wall around it that is two squares thick.
fn enclosed_in_a_huge_board(case: &Case) -> Case {
    const OFFSET: u32 = 400_000_000;
    let moved = |Square { row, column }| Square { row: row + OFFSET, column: column + OFFSET };
    let (height, width) = (case.board.height(), case.board.width());
    let around = (OFFSET - 2..OFFSET + height + 2)
        .flat_map(|row| (OFFSET - 2..OFFSET + width + 2).map(move |column| Square { row, column }));
    let inside: Vec<Square> =
        case.board.squares().filter(|&square| !case.blocked.contains(square)).map(moved).collect();
    Case {
        board: Board::new(1_000_000_000, 1_000_000_000).unwrap(),
        blocked: around.filter(|square| !inside.contains(square)).collect(),
        start: moved(case.start),
        target: case.target.map(moved),
        piece: case.piece.clone(),
    }
}

#[test]
fn an_enclosed_start_is_answered_at_any_size() {
    for (seed, piece) in (0..24).zip(["knight", "king", "ferz"].into_iter().cycle()) {
        let case = Case::new(7, 4, piece, (3, 1)).staying(seed % 4 == 0);
        let case = if seed % 2 == 0 { case } else { case.to(6, 3) }.scattered(0.3, seed);
        let huge = enclosed_in_a_huge_board(&case);
        assert_near(huge.auto(51), case.truth(51), 51);
        assert_near(huge.auto(10_u64.pow(12)), case.by(10_u64.pow(12), Method::MatrixPower), 10_u64.pow(12));
    }
}

/// The grid of `case` from its target, or its map, as shares of the largest cell.
fn shape(case: &Case, moves: u64) -> Result<Vec<f64>, Halt> {
    let grid =
        plans::grid(case.board, case.grid_walk(case.target), moves, true).unwrap().run(&Job::default())?;
    Ok(grid.over(grid.largest()).collect())
}

#[test]
fn a_normalised_grid_keeps_its_shape_at_any_number_of_moves() {
    for (seed, piece) in (0..12).zip(["knight", "king", "wazir"].into_iter().cycle()) {
        let case = Case::new(6, 7, piece, (3, 1)).staying(seed % 4 == 0);
        let case = if seed < 6 { case } else { case.to(2, 3) }.scattered(0.15, seed);
        let (early, late) =
            (shape(&case, 20_000 + seed).unwrap(), shape(&case, 10_u64.pow(17) + seed).unwrap());
        assert!(early.iter().zip(&late).all(|(a, b)| (a - b).abs() < 1e-7), "{case:?}");
    }
}

#[test]
fn a_normalised_grid_that_turns_on_a_tie_between_rooms_is_refused() {
    // After 10^7 moves the walks are still in their own room, and long before 10^17 they fill both.
    let case = Case::new(5, 30, "wazir", (0, 0)).to(0, 0).two_rooms(1);
    assert!(shape(&case, 10_000_000).unwrap()[2 * 30 + 28] < 0.1);
    let halt = shape(&case, 10_u64.pow(17)).unwrap_err();
    assert!(matches!(halt, Halt::Refused(refusal) if refusal.code == Code::Unsupported));
}

#[test]
fn blocked_squares_out_of_reach_leave_the_board_plain() {
    let open = Case::knight(1_000_000_000, (1, 2));
    let far =
        Case { blocked: [Square { row: 900_000_000, column: 5 }].into_iter().collect(), ..open.clone() };
    assert_eq!(far.auto(10_000_000), open.auto(10_000_000));
}

#[test]
fn the_stated_sizes_are_planned_within_the_default_limits() {
    let scattered = |side| Case::knight(side, (1, 2)).scattered(0.04, 1);
    let huge = Case { board: Board::new(1_000_000_000, 1_000_000_000).unwrap(), ..scattered(500) };
    let sizes = [
        (scattered(500), 1000),
        (Case::knight(500, (1, 2)).to(400, 401).scattered(0.04, 1), 1000),
        (scattered(24), 10_u64.pow(18)),
        (huge, 300),
    ];
    for (case, moves) in sizes {
        let cost = plans::survival(case.walk(), &[moves], None).cost;
        assert!(
            (1e6..1e10).contains(&cost.nanos) && cost.bytes < 5e8,
            "{} at k={moves}: {cost:?}",
            case.board
        );
    }
}

#[test]
fn a_piece_that_may_stay_is_answered_on_a_large_board_by_methods_that_agree() {
    for piece in ["knight", "king", "ferz", "camel"] {
        let case = Case::new(40, 45, piece, (1, 2)).staying(true);
        for case in [case.clone(), case.to(10, 13)] {
            let truth = case.by(3001, Method::Stencil);
            for method in [Method::Lanczos, Method::Spectral] {
                assert_near(case.by(3001, method), truth, 3001);
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn each_cell_of_a_grid_is_the_obvious_one(case in mazes(7), moves in prop_oneof![0..9_u64, 700..760_u64]) {
        let plan = plans::grid(case.board, case.grid_walk(case.target), moves, false).unwrap();
        let grid = plan.run(&Job::default()).unwrap();
        let walks = case.walks_from_each(moves);
        let most = walks.iter().max().unwrap();
        assert_near(grid.largest(), ratio(most, &case.sequences(moves)), moves);
        for (cell, walks) in grid.over(grid.largest()).zip(&walks) {
            let truth = if *walks == 0_u8 { 0.0 } else { ratio(walks, most).to_f64() };
            let allowed = if *walks == 0_u8 { 0.0 } else { 1e-10 };
            prop_assert!((cell - truth).abs() <= allowed);
        }
    }

    #[test]
    fn a_percentile_is_the_first_move_by_which_its_share_has_fallen(case in mazes(12), percentile in 1..100_u64) {
        let case = Case { target: None, ..case };
        let moves = plans::percentile(case.walk(), percentile).run(&Job::default()).unwrap();
        let has_fallen = |k| case.walks(k) * Natural::from(100_u8) <= case.sequences(k) * Natural::from(100 - percentile);
        prop_assert!(has_fallen(moves) && !has_fallen(moves - 1));
    }
}
