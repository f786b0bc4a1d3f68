//! Mazes, whose two largest eigenvalues may agree to more digits than a double has.

use knightwalk::internals::{
    domain::Code,
    solver::{
        Halt, Job,
        probability::{Method, Scaled, plans},
        simd::Isa,
    },
};

use super::{Case, assert_near};

/// Pairs of numbers of moves, each the double of the one before, and one more.
const MOVES: [u64; 7] = [1 << 11, 1 << 12, 1 << 19, 1 << 20, 1 << 35, 1 << 36, 10_u64.pow(18)];

/// A board that the piece's longest leaps barely fit.
fn maze(rng: &mut fastrand::Rng) -> Case {
    let (height, width, piece) = if rng.bool() {
        let side = rng.u32(14..=24);
        (side, side, format!("1:{}", side - rng.u32(3..=6)))
    } else {
        let (height, width) = (rng.u32(3..=4), rng.u32(45..=70));
        let mut leap = || format!("{}:{}", rng.u32(0..height), rng.u32(width / 3..2 * width / 3));
        (height, width, format!("{},{}", leap(), leap()))
    };
    let case = Case::new(height.into(), width.into(), &piece, (rng.u32(0..height), rng.u32(0..width)));
    // Some moves from the start lead to a target that it can reach.
    let step = |square, _| rng.choice(case.neighbours(square).collect::<Vec<_>>()).unwrap_or(square);
    let target = (0..2000).fold(case.start, step);
    if rng.u8(0..4) == 0 { case } else { case.to(target.row, target.column) }
}

/// Whether the rate of decay is still changing after thousands of moves.
fn has_near_tie(truths: &[Scaled]) -> bool {
    let rate = |i: usize| (truths[i + 1] / truths[i]).log10().unwrap() / MOVES[i] as f64;
    !truths[0].is_zero() && (rate(0) - rate(4)).abs() * MOVES[0] as f64 > 1e-3
}

#[test]
fn auto_and_lanczos_agree_with_the_matrix_power_at_near_ties() {
    let (mut rng, mut ties, mut answered_at_a_tie) = (fastrand::Rng::with_seed(1), 0, 0);
    for _ in 0..60 {
        let case = maze(&mut rng);
        let plan = plans::survival(case.walk(), &MOVES, Some(Method::MatrixPower));
        let (truths, _) = plan.run(&Job::default()).unwrap();
        let is_tied = has_near_tie(&truths);
        ties += u32::from(is_tied);
        for (moves, truth) in MOVES.into_iter().zip(truths).skip(1).step_by(if is_tied { 1 } else { 4 }) {
            assert_near(case.auto(moves), truth, moves);
            if let Ok((found, _)) = case.try_with(moves, Some(Method::Lanczos), Isa::best()) {
                assert_near(found, truth, moves);
                answered_at_a_tie += u32::from(is_tied);
            }
        }
    }
    assert!(ties >= 10, "the search found only {ties} near ties");
    assert!(answered_at_a_tie >= 80, "Lanczos answered only {answered_at_a_tie} at a tie");
}

#[test]
fn a_normalised_grid_of_a_maze_is_right_or_refused() {
    let mut rng = fastrand::Rng::with_seed(2);
    let (mut answered, mut refused) = (0, 0);
    for _ in 0..24 {
        let case = maze(&mut rng);
        let grid = |moves| {
            plans::grid(case.board, case.grid_walk(case.target), moves, true).unwrap().run(&Job::default())
        };
        // At this length the matrix power still holds the balance of two rooms to a millionth.
        let moves = 3_000_000_000;
        let Ok(grid) = grid(moves) else {
            refused += 1;
            continue;
        };
        answered += 1;
        let cells: Vec<f64> = grid.over(grid.largest()).collect();
        let peak = case.board.squares().zip(&cells).find(|&(_, &cell)| cell >= 1.0).map(|(square, _)| square);
        let truth = |start| Case { start, ..case.clone() }.by(moves, Method::MatrixPower);
        let Some(peak) = peak.map(truth) else { continue };
        for (square, cell) in
            case.board.squares().zip(cells).filter(|&(_, cell)| cell > 0.2).step_by(7).take(2)
        {
            assert!((cell - (truth(square) / peak).to_f64()).abs() <= 1e-6, "{square} of {case:?}");
        }
    }
    assert!(answered > refused, "{answered} were answered and {refused} refused");
}

#[test]
fn a_map_whose_rooms_tie_within_rounding_is_refused() {
    let case = Case::new(3, 62, "1:23,1:38", (0, 0));
    let plan = plans::grid(case.board, case.grid_walk(None), 10_u64.pow(18), true).unwrap();
    let Err(Halt::Refused(refusal)) = plan.run(&Job::default()) else { panic!("it was not refused") };
    assert_eq!(refusal.code, Code::Unsupported);
    assert!(refusal.detail.contains("rounding"), "{}", refusal.detail);
}

#[test]
fn a_large_maze_with_no_tie_is_still_answered_by_lanczos() {
    let (case, moves) = (Case::new(50, 50, "1:20", (0, 0)), 10_u64.pow(18));
    assert_near(case.by(moves, Method::Lanczos), case.by(moves, Method::MatrixPower), moves);
}

#[test]
fn a_small_component_is_answered_at_any_length() {
    let (maze, moves) = (Case::new(16, 25, "13:17,1:14", (15, 24)).to(15, 24), 204_089_822);
    let as_one_of_nine_components = Case::new(48, 75, "39:51,3:42", (45, 72)).to(45, 72);
    let truth = maze.truth_by_squaring(moves);
    assert_near(maze.auto(moves), truth, moves);
    assert_near(as_one_of_nine_components.auto(moves), truth, moves);

    let case = Case::new(14, 14, "1:10", (7, 0)).to(7, 0);
    let moves: Vec<u64> = (0..=100).map(|point| point * 56_304).collect();
    let (curve, _) = plans::survival(case.walk(), &moves, None).run(&Job::default()).unwrap();
    assert_near(curve[100], case.truth_by_squaring(moves[100]), moves[100]);
}

#[test]
fn the_matrix_power_keeps_entries_too_far_apart_for_one_scale() {
    // The far end is reached by one walk, and the middle of the way by about 2^1100.
    let case = Case::new(1, 1101, "wazir,0:2", (0, 0)).to(0, 1100);
    assert_near(case.by(550, Method::MatrixPower), case.by(550, Method::Backward), 550);
}

#[test]
fn a_square_that_barely_touches_the_top_eigenvector_gets_its_true_share() {
    // On a board that they only just connect, these leapers have corridors hundreds of moves long.
    let mut rng = fastrand::Rng::with_seed(4);
    let random = (0..12).map(|_| rng.u32(12..=24)).collect::<Vec<_>>();
    let random = random.into_iter().map(|leap| (leap, (rng.u32(0..=2 * leap), rng.u32(0..4))));
    for (leap, corridor) in [(24, (30, 0)), (20, (15, 4))].into_iter().chain(random) {
        let (side, moves) = (u64::from(2 * leap + 1), 13_838);
        let case = Case::new(side, side, &format!("{}:{leap}", leap - 1), corridor);
        let plan = plans::grid(case.board, case.grid_walk(Some(case.start)), moves, false).unwrap();
        let grid = plan.run(&Job::default()).unwrap();
        assert_near(grid.total(), case.by(moves, Method::Stencil), moves);

        let (peak, _) =
            case.board.squares().zip(grid.over(grid.largest())).find(|&(_, cell)| cell >= 1.0).unwrap();
        let back = Case { start: peak, target: Some(case.start), ..case };
        let truth = back.by(moves, Method::Stencil);
        assert_near(grid.largest(), truth, moves);
        assert_near(back.auto(moves), truth, moves);
    }
}
