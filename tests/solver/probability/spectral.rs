//! The spectral method against the other methods, and searches for the boards that would break it.

use fastrand::Rng;
use knightwalk::internals::{
    domain::Code,
    solver::{
        Halt, Job,
        planner::Algorithm,
        probability::{
            LifetimeTask, Method, Scaled,
            methods::{lanczos::Lanczos, spectral::Spectral},
            plans,
        },
        simd::Isa,
    },
};

use super::{Case, assert_near};

impl Case {
    /// The spectral method's answer, unless it refuses.
    fn spectral(&self, moves: u64) -> Option<Scaled> {
        self.try_with(moves, Some(Method::Spectral), Isa::best()).ok().map(|(found, _)| found)
    }
}

/// A piece of one to three leapers with legs up to `reach`, on a board of these sides. The squares are
/// often in a corner or on a mirror line.
fn random_case(rng: &mut Rng, reach: u32, height: u32, width: u32) -> Case {
    let count = rng.choice([1, 1, 1, 2, 3]).unwrap();
    let leapers: Vec<_> =
        (0..count).map(|_| format!("{}:{}", rng.u32(0..=reach), rng.u32(1..=reach))).collect();
    let [start, target] = [(); 2].map(|()| {
        let [row, column] =
            [height, width].map(|side| [0, side / 2, rng.u32(..side), rng.u32(..side)][rng.usize(..4)]);
        (row, column)
    });
    let case = Case::new(height.into(), width.into(), &leapers.join(","), start);
    if rng.u8(..3) == 0 { case.to(target.0, target.1) } else { case }
}

/// Holds the method to the `truth` wherever it answers, which must be in most of the `cases`.
fn assert_right_or_silent(cases: impl Iterator<Item = (Case, u64)>, truth: impl Fn(&Case, u64) -> Scaled) {
    let (mut answered, mut refused) = (0, 0);
    for (case, moves) in cases {
        match case.spectral(moves) {
            Some(found) => {
                println!("{case:?}");
                assert_near(found, truth(&case, moves), moves);
                answered += u32::from(!found.is_zero());
            }
            None => refused += 1,
        }
    }
    assert!(answered > refused, "{answered} were answered, and {refused} refused");
}

#[test]
fn it_agrees_with_whole_numbers_from_the_first_move_on() {
    let mut rng = Rng::with_seed(688);
    let cases = (0..300).map(|_| {
        let (height, width, most) =
            (rng.u32(1..=14), rng.u32(1..=18), rng.choice([8, 150, 150, 400]).unwrap());
        (random_case(&mut rng, 3, height, width), rng.u64(1..most))
    });
    assert_right_or_silent(cases, Case::truth);
}

#[test]
fn no_component_strip_or_common_factor_misleads_it_in_the_long_run() {
    let mut rng = Rng::with_seed(689);
    let cases = (0..300).map(|_| {
        let (height, reach) = (rng.u32(1..=11), rng.choice([3, 4, 4, 8]).unwrap());
        let (width, digits) = (rng.u32(4..=12 + 100 / height), rng.u32(3..=18));
        (
            Case { target: None, ..random_case(&mut rng, reach, height, width) },
            10_u64.pow(digits) - rng.u64(..2),
        )
    });
    assert_right_or_silent(cases, |case, moves| case.by(moves, Method::MatrixPower));
}

#[test]
fn it_agrees_with_the_stencil_where_panels_stand_for_modes() {
    let mut rng = Rng::with_seed(690);
    let cases = (0..40).map(|_| {
        let height = [rng.u32(3..16), rng.u32(16..100)][rng.usize(..2)];
        let width = rng.u32(100..100 + 8000 / height);
        (random_case(&mut rng, 4, height, width), rng.u64(2000..6000))
    });
    assert_right_or_silent(cases, |case, moves| case.by(moves, Method::Stencil));
}

#[test]
fn it_agrees_with_lanczos_on_both_sides_of_the_height_at_which_rows_become_modes() {
    for (piece, threshold) in [("knight", 12), ("camel", 27), ("zebra", 27), ("giraffe", 48), ("2:4", 23)] {
        for height in [threshold - 1, threshold] {
            for (column, moves) in [(0, 20_001), (41, 3000), (150, 1_000_000_000)] {
                let case = Case::new(height, 301, piece, (2, column));
                assert_near(case.by(moves, Method::Spectral), case.by(moves, Method::Lanczos), moves);
            }
        }
    }
}

#[test]
fn every_instruction_set_agrees_with_lanczos_on_a_large_board() {
    for case in
        [Case::knight(300, (0, 0)), Case::knight(301, (30, 150)), Case::knight(200, (0, 1)).to(199, 80)]
    {
        let truth = case.by(20_000, Method::Lanczos);
        for isa in Isa::available() {
            assert_near(case.try_with(20_000, Some(Method::Spectral), isa).unwrap().0, truth, 20_000);
        }
    }
}

#[test]
fn each_colour_of_an_odd_board_keeps_its_own_rate() {
    let moves = 10_u64.pow(18);
    for (height, width, piece) in
        [(13, 15, "camel"), (31, 31, "camel"), (5, 21, "camel"), (27, 29, "ferz,0:2")]
    {
        let [light, dark] = [0, 1].map(|column| {
            let case = Case::new(height, width, piece, (0, column));
            let found = case.by(moves, Method::Spectral);
            assert_near(found, case.by(moves, Method::Lanczos), moves);
            found.log10().unwrap()
        });
        assert!((light - dark).abs() > 1e6, "{piece} decays alike on both colours");
    }
}

#[test]
fn a_long_strip_keeps_the_bell_curve_that_rounding_would_bury() {
    // On three rows, a knight that survives moves along them with a variance of 3. The modes differ
    // by 10^−13 of their eigenvalue here, and their terms cancel 3,000-fold.
    let (middle, moves) = (500_000_000, 3_000_000_000_000);
    let at =
        |column| Case::new(3, 1_000_000_000, "knight", (1, middle)).to(1, column).by(moves, Method::Spectral);
    let log_ratio = (at(middle + 12_000_000) / at(middle)).to_f64().ln();
    assert!((log_ratio + 8.0).abs() < 2e-3, "{log_ratio}");
}

#[test]
fn it_is_right_or_silent_where_a_far_target_cancels_its_terms() {
    let mut rng = Rng::with_seed(692);
    let cases = (0..120).map(|_| {
        // The target is 3.5 to 5 standard deviations away, where the method begins to refuse.
        let (height, moves) = (rng.u32(3..40), 2 * rng.u32(130..400));
        let distance = (moves * rng.u32(30..63)).isqrt() & !1;
        let (row, column) = (rng.u32(..height), rng.choice([0, 3, 90]).unwrap());
        (Case::new(height.into(), 400, "knight", (row, column)).to(row, column + distance), moves.into())
    });
    assert_right_or_silent(cases, |case, moves| case.by(moves, Method::Stencil));
}

#[test]
fn a_curve_agrees_with_its_points() {
    let moves: Vec<u64> = (0..24).map(|point| 300 * 3_u64.pow(point) / 2 + u64::from(point)).collect();
    for case in [Case::knight(3000, (0, 0)), Case::new(20, 1_000_000, "zebra", (7, 300))] {
        let plan = plans::survival(case.walk(), &moves, Some(Method::Spectral));
        for (&k, found) in moves.iter().zip(plan.run(&Job::default()).unwrap().0) {
            assert_near(found, case.by(k, Method::Spectral), k);
        }
    }
}

#[test]
fn it_refuses_long_leaps_mazes_and_the_far_tail() {
    let far = Case::knight(100_000, (50_000, 50_000)).to(50_000, 51_200);
    for case in [Case::new(500, 500, "1:8", (0, 0)), Case::new(4, 99, "zebra", (0, 0)), far] {
        let Err(Halt::Refused(refusal)) = case.try_with(10_000, Some(Method::Spectral), Isa::best()) else {
            panic!("it answered {case:?}");
        };
        assert_eq!((refusal.code, refusal.field), (Code::Unsupported, Some("method")));
    }
}

#[test]
fn its_lifetime_agrees_with_lanczos() {
    let (mut rng, job, mut answered) = (Rng::with_seed(691), Job::default(), 0);
    for _ in 0..120 {
        let (height, width) = (rng.u32(1..50), rng.u32(4..200));
        let case = Case { target: None, ..random_case(&mut rng, 4, height, width) };
        let task = LifetimeTask { walk: case.walk() };
        let Some(found) = Spectral.run(&task, &job).unwrap() else { continue };
        let truth = Lanczos.run(&task, &job).unwrap().unwrap();
        for (found, truth) in [
            (found.mean, truth.mean),
            (found.variance, truth.variance),
            (found.log_decay_rate, truth.log_decay_rate),
        ] {
            assert!((found / truth - 1.0).abs() < 1e-9, "{found} for {truth} in {case:?}");
        }
        answered += 1;
    }
    assert!(answered > 90, "only {answered} were answered");
}

#[test]
fn its_mean_lifetime_agrees_with_the_exact_fraction() {
    let (case, job) = (Case::new(14, 120, "knight", (0, 33)), Job::default());
    let (_, fraction) = plans::lifetime(case.walk(), true).unwrap().run(&job).unwrap();
    let found = Spectral.run(&LifetimeTask { walk: case.walk() }, &job).unwrap().unwrap();
    assert!((found.mean / fraction.unwrap().to_f64() - 1.0).abs() < 1e-11);
}
