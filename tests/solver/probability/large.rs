//! What only a large board brings out: windows, bands, mazes and the second thread.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use knightwalk::internals::solver::{
    Job, Lease, WorkerSource,
    planner::Algorithm,
    probability::{
        Method, Scaled, SurvivalTask,
        methods::{
            stencil,
            textbook::{Backward, DynamicProgram},
        },
        plans,
    },
    simd::Isa,
};
use proptest::prelude::*;

use super::{Case, assert_near, cases};

impl Case {
    /// The stencil's answer on the whole board.
    fn without_window(&self, moves: u64) -> Scaled {
        let task = SurvivalTask { walk: self.walk(), moves: [moves].into() };
        let algorithms: [&dyn Algorithm<SurvivalTask>; 2] = [&stencil::Sweep, &stencil::WideRange];
        algorithms.iter().find_map(|algorithm| algorithm.run(&task, &Job::default()).unwrap()[0]).unwrap()
    }
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn a_window_changes_no_answer(case in cases(400), moves in prop_oneof![1..30_u64, 1..300_u64], near in any::<bool>()) {
        let case = match case.target {
            Some(target) if near => {
                let towards = |from: u32, to: u32| from + to / 16 - from / 16;
                case.clone().to(towards(case.start.row, target.row), towards(case.start.column, target.column))
            }
            _ => case,
        };
        assert_near(case.auto(moves), case.without_window(moves), moves);
    }
}

#[test]
fn lanczos_answers_most_mazes_and_answers_them_rightly() {
    let (mut rng, mut answered) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..100 {
        let (a, b) = rng.choice([(3, 4), (4, 7), (5, 6), (6, 7), (1, 8), (3, 7)]).unwrap();
        let (height, width) = (a + b - 2 + rng.u32(0..6), 2 * b - 2 + rng.u32(0..9));
        let [start, target] = [(); 2].map(|()| (rng.u32(0..height), rng.u32(0..width)));
        let case = Case::new(height.into(), width.into(), &format!("{a}:{b}"), start);
        let (case, moves) =
            (if rng.bool() { case.to(target.0, target.1) } else { case }, rng.u64(64..20_000));
        let truth = case.by(moves, Method::Stencil);
        assert_near(case.auto(moves), truth, moves);
        if let Ok((found, _)) = case.try_with(moves, Some(Method::Lanczos), Isa::best()) {
            assert_near(found, truth, moves);
            // An impossible event is known before any method runs.
            answered += u32::from(!truth.is_zero());
        }
    }
    assert!(answered >= 55, "Lanczos answered only {answered}");
}

#[test]
fn lanczos_agrees_with_the_stencil_from_corners_edges_and_the_centre() {
    for side in [120, 121] {
        for start in [(0, 0), (0, 60), (60, 60)] {
            let case = Case::knight(side, start);
            for moves in [500, 3001, 12_000] {
                assert_near(case.by(moves, Method::Lanczos), case.by(moves, Method::Stencil), moves);
            }
        }
    }
}

#[test]
fn a_strip_keeps_its_accuracy_however_rare_survival_is() {
    for column in [0, 700, 1500] {
        let case = Case::new(3, 3001, "knight", (0, column));
        let truth =
            case.walk().probability_of(Backward.count(&case.walk(), 900, &Job::default()).unwrap(), 900);
        assert_near(case.auto(900), truth, 900);
    }
}

#[test]
fn a_start_far_from_every_edge_is_certain_at_once() {
    let case = Case::knight(1_000_000_000, (500_000_000, 500_000_000));
    assert_eq!(case.auto(100_000_000_000_000), Scaled::ONE);
}

#[test]
fn sweeps_that_follow_one_another_through_the_cache_give_the_plain_answer() {
    for case in [Case::knight(1102, (549, 1)), Case::new(420, 400, "knight,wazir", (300, 2)).to(290, 9)] {
        assert_near(case.without_window(27), case.by(27, Method::Backward), 27);
    }
    // On the seams between bands, beside the diagonal, and in the centre.
    for (row, column) in [(31, 30), (32, 32), (384, 383), (550, 550)] {
        let case = Case::knight(1102, (row, column)).to(row + 1, row + 1);
        for moves in [14, 15] {
            assert_eq!(case.without_window(moves), case.by(moves, Method::Backward));
        }
    }
}

#[test]
fn a_second_worker_changes_no_bit_of_the_answer() {
    struct Idle(Arc<AtomicU32>);
    impl WorkerSource for Idle {
        fn borrow(&self) -> Option<Lease> {
            self.0.fetch_add(1, Relaxed);
            Some(Box::new(()))
        }
    }
    let case = Case::knight(600, (250, 290));
    for method in [Method::Stencil, Method::Lanczos] {
        let borrowed = Arc::new(AtomicU32::new(0));
        let plan = plans::survival(case.walk(), &[2000], Some(method));
        let (shared, _) = plan.run(&Job::with_workers(Idle(borrowed.clone()))).unwrap();
        assert!(borrowed.load(Relaxed) > 0);
        assert_eq!(shared[0], case.by(2000, method));
    }
    assert_near(case.by(2000, Method::Stencil), case.by(2000, Method::Lanczos), 2000);
}

#[test]
fn planning_is_finite_at_every_extreme() {
    for (height, width) in [(1, 1_000_000_000), (1_000_000_000, 3), (1_000_000_000, 1_000_000_000)] {
        for piece in ["knight", "99:100,1:100,2:99,3:98,4:97,5:96,6:95,king"] {
            let case = Case::new(height, width, piece, (0, 0));
            for case in [case.clone().to(case.board.height() - 1, case.board.width() - 1), case] {
                for moves in [1, 1_000_000_000, 1_000_000_000_000_000_000] {
                    let cost = plans::survival(case.walk(), &[moves], None).cost;
                    assert!(cost.nanos.is_finite() && cost.bytes.is_finite(), "{case:?}");
                }
            }
        }
    }
}
