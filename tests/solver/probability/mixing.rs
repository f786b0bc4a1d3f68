//! The shortcuts for a legal walk on an empty board, against the methods that make every move.

use knightwalk::internals::solver::{
    Cost, Job,
    planner::Algorithm,
    probability::{
        GridTask, Method, Scaled, SurvivalTask,
        methods::{
            legal::{Averaging, Chebyshev, StationaryLimit},
            matrix_power::MatrixPower,
        },
        plans,
    },
    simd::Isa,
};
use proptest::{prelude::*, sample::select};

use super::{Case, NAMED, assert_near, cases};

/// A legal walk is promised nine digits at any k, which is the tolerance for so many moves.
const NINE_DIGITS: u64 = 90_000;

impl Case {
    fn legal_task(&self, moves: &[u64]) -> SurvivalTask {
        SurvivalTask { walk: self.walk().legal(true), moves: moves.into() }
    }

    /// What `algorithm` gives for each of `moves`, if it applies.
    fn legal_by(
        &self,
        algorithm: &dyn Algorithm<SurvivalTask>,
        moves: &[u64],
    ) -> Option<Vec<Option<Scaled>>> {
        let task = self.legal_task(moves);
        algorithm.estimate(&task).map(|_| algorithm.run(&task, &Job::default()).unwrap().to_vec())
    }

    fn legal_auto(&self, moves: u64) -> (Scaled, Method) {
        let (found, method) =
            plans::survival(self.walk().legal(true), &[moves], None).run(&Job::default()).unwrap();
        (found[0], method)
    }

    #[track_caller]
    fn assert_admitted(&self, moves: u64) {
        let Cost { nanos, bytes, .. } = plans::survival(self.walk().legal(true), &[moves], None).cost;
        assert!(nanos < 1e10 && bytes < 5e8, "{self:?} at k={moves} is planned at {nanos} ns, {bytes} bytes");
        let task = self.legal_task(&[moves]);
        let algorithms: [&dyn Algorithm<SurvivalTask>; 4] =
            [&StationaryLimit, &Chebyshev, &Averaging, &MatrixPower];
        let is_sure = |algorithm: &&dyn Algorithm<_>| {
            algorithm.estimate(&task).is_some_and(|estimate| !estimate.doubtful && estimate.cost.nanos < 1e10)
        };
        assert!(moves < 1000 || algorithms.iter().any(is_sure), "no algorithm takes {self:?} at k={moves}");
    }

    /// Holds `algorithm` to `truth` at each of `moves`, and tells how many answers it withheld.
    #[track_caller]
    fn withheld_by(
        &self,
        algorithm: &dyn Algorithm<SurvivalTask>,
        truth: &dyn Algorithm<SurvivalTask>,
        moves: &[u64],
    ) -> usize {
        let (found, truth) = (self.legal_by(algorithm, moves).unwrap(), self.legal_by(truth, moves).unwrap());
        for ((found, truth), &k) in found.iter().zip(truth).zip(moves) {
            found.inspect(|&found| assert_near(found, truth.unwrap(), k.min(NINE_DIGITS)));
        }
        found.iter().filter(|found| found.is_none()).count()
    }
}

/// The least k from which `holds`.
fn first_moves(holds: impl Fn(u64) -> bool) -> u64 {
    (0..60).rev().fold(0, |fails, bit| if holds(fails | 1 << bit) { fails } else { fails | 1 << bit }) + 1
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn the_expansion_agrees_with_the_matrix_power_on_any_board(
        case in cases(16).prop_filter("a target", |case| case.target.is_some()),
        last in prop_oneof![400..3000_u64, 3000..1_000_000_u64],
    ) {
        let moves = [last / 100, last / 3, last - 1, last];
        let is_open = |square| case.neighbours(square).next().is_some();
        if is_open(case.start) && is_open(case.target.unwrap()) && Chebyshev.estimate(&case.legal_task(&moves)).is_some() {
            case.withheld_by(&Chebyshev, &MatrixPower, &moves);
        }
    }

    #[test]
    fn the_expansion_gives_the_distribution_of_the_sweeps(
        (height, width, piece) in (16..40_u64, 30..50_u64, select(&NAMED[..])),
        start in prop_oneof![Just((0, 0)), Just((7, 7)), (0..16_u32, 0..16_u32)],
        moves in prop_oneof![6 => 400..900_u64, 1 => Just(1_000_001)],
        isa in select(Isa::available().collect::<Vec<_>>()),
    ) {
        let case = Case::new(height, width, piece, start);
        let task = GridTask { board: case.board, walk: case.grid_walk(Some(case.start)).legal(true), moves, normalized: false };
        let grid = |algorithm: &dyn Algorithm<GridTask>| algorithm.run(&task, &Job::with_isa(isa)).unwrap().unwrap();
        let (found, truth) = (grid(&Chebyshev), grid(&Averaging));
        for (found, cell) in found.over(Scaled::ONE).zip(truth.over(Scaled::ONE)) {
            prop_assert!((found - cell).abs() <= 1e-10 * truth.largest().to_f64() && (cell > 0.0 || found == 0.0));
        }
    }
}

#[test]
fn the_expansion_keeps_its_digits_far_into_the_tail() {
    for piece in NAMED {
        for (start, (row, column)) in [((0, 0), (16, 398)), ((9, 200), (9, 200)), ((17, 0), (1, 120))] {
            let case = Case::new(18, 400, piece, start).to(row, column);
            assert_eq!(case.withheld_by(&Chebyshev, &Averaging, &[1999, 2000, 4000, 4001]), 0, "{case:?}");
            case.withheld_by(&Chebyshev, &Averaging, &[1, 40, 120, 200, 201, 400, 600, 1000, 3000]);
        }
    }
}

#[test]
fn the_expansion_hands_over_to_the_limit_where_the_walk_has_mixed() {
    let strips = [(2, 150, "knight"), (3, 150, "knight"), (1, 300, "wazir"), (2, 120, "ferz")];
    for (height, width, piece) in NAMED.map(|piece| (16, 30, piece)).into_iter().chain(strips) {
        let case = Case::new(height, width, piece, (0, 0)).to(0, u32::try_from(width - 1).unwrap() / 4 * 4);
        let cost = |moves| Chebyshev.estimate(&case.legal_task(&[moves])).map(|estimate| estimate.cost);
        let first = first_moves(|moves| cost(moves) == cost(u64::MAX));
        let moves = [first / 8 * 2, first - 3, first - 1, first, first + 1, 10_u64.pow(18)];
        assert_eq!(case.withheld_by(&Chebyshev, &MatrixPower, &moves), 0, "{case:?}");
    }
}

#[test]
fn the_limit_is_right_at_the_first_k_at_which_it_is_taken() {
    for piece in NAMED.into_iter().chain(["0:3", "2:4", "knight,1:3", "ferz,0:2"]) {
        for (height, width) in [(1, 120), (2, 80), (3, 55), (4, 42), (5, 35), (7, 24), (13, 13)] {
            let case = Case::new(height, width, piece, (0, 0));
            // The target is the last square that the piece reaches, which is the slowest to mix.
            let Some(target) = case.reachable().into_iter().max_by_key(|square| square.column) else {
                continue;
            };
            if target == case.start {
                continue;
            }
            let case = case.to(target.row, target.column);
            let first = first_moves(|moves| StationaryLimit.estimate(&case.legal_task(&[moves])).is_some());
            let is_maze = !["knight", "king", "wazir", "ferz"].contains(&piece);
            let withheld = case.withheld_by(&StationaryLimit, &MatrixPower, &[first, first + 1]);
            assert!(withheld == 0 || is_maze, "{case:?}");
            let truth = case.legal_by(&MatrixPower, &[first - 1]).unwrap()[0].unwrap();
            assert_near(case.legal_auto(first - 1).0, truth, NINE_DIGITS);
        }
    }
}

#[test]
fn a_named_piece_is_answered_from_ten_thousand_times_n_squared_moves() {
    for piece in NAMED {
        for side in (2..=70).map(|tenths| 10_f64.powf(f64::from(tenths) / 10.0).round()) {
            let side: u64 = side.to_string().parse().unwrap();
            for height in [1, 2, 3, 4, 5, 7, 9, 30, side / 3, side].map(|height| height.clamp(1, side)) {
                let case = Case::new(height, side, piece, (0, 0)).to(0, 0);
                if case.neighbours(case.start).next().is_some() {
                    case.assert_admitted(10_000 * side * side);
                }
            }
        }
    }
    let (found, _) = Case::knight(10_000_000, (0, 0)).to(0, 0).legal_auto(10_u64.pow(18));
    assert_near(found, (1.0 / (2.0 * 9_999_999.0 * 9_999_998.0)).into(), 0);
}

#[test]
fn a_knight_is_answered_at_every_k_up_to_500_squares_a_side() {
    for (height, width) in [(2, 500), (3, 500), (7, 500), (60, 500), (333, 333), (499, 500), (500, 500)] {
        for moves in (2..=120).map(|step| 2 * (1_u64 << (step / 2)) + ((step % 2) << (step / 2))) {
            Case::new(height, width, "knight", (0, 1)).to(0, 5).assert_admitted(moves);
        }
    }
}

#[test]
fn a_legal_walk_is_right_on_both_sides_of_the_k_up_to_which_it_is_taken_for_a_plain_one() {
    for piece in NAMED {
        for (row, column) in [(60, 60), (64, 70), (12, 100)] {
            let case = Case::new(121, 130, piece, (60, 60)).to(row, column);
            let cost = |is_legal, moves| plans::survival(case.walk().legal(is_legal), &[moves], None).cost;
            let last =
                (1..500).rev().map(|half| 2 * half).find(|&k| cost(true, k) == cost(false, k)).unwrap();
            let moves = [last - 2, last - 1, last, last + 1, last + 2];
            for (k, truth) in moves.into_iter().zip(case.legal_by(&Averaging, &moves).unwrap()) {
                assert_near(case.legal_auto(k).0, truth.unwrap(), k);
            }
        }
    }
}

#[test]
fn far_from_every_edge_a_legal_walk_has_the_methods_of_a_plain_one() {
    let case = Case::knight(1_000_000, (500_000, 500_000)).to(501_000, 500_000);
    assert_eq!(case.legal_auto(2_000_000_000), (case.auto(2_000_000_000), Method::Spectral));
}
