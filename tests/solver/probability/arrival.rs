//! Times of arrival on large empty boards, against the methods that visit every square.

use std::collections::BTreeSet;

use knightwalk::internals::{
    domain::Square,
    solver::{
        Job,
        planner::Algorithm,
        probability::{
            ArrivalTask, Fraction, HittingTime, Walk,
            methods::hitting_time::{BorderGradients, ConjugateGradients},
            plans,
        },
    },
};
use proptest::{prelude::*, sample::select};

use super::{
    Case, NAMED, PIECES, cases,
    mazes::{mazes, sliding_mazes},
};

impl Case {
    /// The squares that the start leads to, itself included.
    pub fn reachable(&self) -> BTreeSet<Square> {
        let (mut found, mut pending) = (BTreeSet::from([self.start]), vec![self.start]);
        while let Some(square) = pending.pop() {
            pending.extend(self.neighbours(square).filter(|&next| found.insert(next)));
        }
        found
    }

    fn arrival_task(&self) -> ArrivalTask {
        ArrivalTask { walk: self.walk(), target: Walk::place(self.board, self.target.unwrap()), exact: false }
    }

    /// The time by `algorithm`, which must not withhold it, or nothing if the piece never arrives.
    fn arrival_by(&self, algorithm: &dyn Algorithm<ArrivalTask>) -> Option<f64> {
        algorithm.run(&self.arrival_task(), &Job::default()).unwrap().expect("it is not withheld").to_f64()
    }

    #[track_caller]
    fn assert_border_agrees(&self) {
        let (found, truth) = (self.arrival_by(&BorderGradients), self.arrival_by(&ConjugateGradients));
        assert_eq!(found.is_some(), truth.is_some(), "{self:?}");
        let error = found.zip(truth).map_or(0.0, |(found, truth)| found / truth - 1.0);
        assert!(error.abs() <= 2e-10, "{found:?} for {truth:?} on {self:?}");
    }
}

/// Strips whose rows have different leaps, or none.
fn strips() -> impl Strategy<Value = Case> {
    let pieces = [PIECES, &["2:3,3:4", "2:5,3:4", "3:4,0:6", "1:30,0:21", "4:6", "3:3,4:4"]].concat();
    (1..=9_u32, 9..150_u32, select(pieces), any::<(u32, u32)>()).prop_map(
        |(height, width, piece, (row, column))| {
            Case::new(height.into(), width.into(), piece, (row % height, column % width))
        },
    )
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn a_return_takes_the_sum_of_the_component_s_degrees_over_the_start_s(
        case in prop_oneof![3 => cases(40), 3 => strips(), 1 => mazes(8), 1 => sliding_mazes(6)],
    ) {
        let degree = |square| case.neighbours(square).count();
        let volume: usize = case.reachable().into_iter().map(degree).sum();
        let truth = match degree(case.start) {
            0 => HittingTime::Never,
            own => HittingTime::Exact(Fraction::reduced(volume.into(), own.into())),
        };
        let plan = plans::arrival(Case { target: None, ..case.clone() }.walk(), true).unwrap();
        prop_assert_eq!(plan.run(&Job::default()).unwrap(), truth);
    }
}

proptest! {
    #![proptest_config(crate::seeded(120))]

    #[test]
    fn the_border_alone_gives_the_time_that_the_whole_board_does(case in cases(45)) {
        if case.target.is_some() && BorderGradients.estimate(&case.arrival_task()).is_some() {
            case.assert_border_agrees();
        }
    }
}

#[test]
fn the_border_is_right_on_the_narrowest_board_that_it_takes() {
    for piece in NAMED {
        let case = |height| Case::new(height, 150, piece, (0, 0));
        let takes = |&height: &u64| BorderGradients.estimate(&case(height).to(1, 1).arrival_task()).is_some();
        let case = case((2..20).find(takes).unwrap());
        for (row, column) in [(1, 3), (3, 149), (2, 70)] {
            case.clone().to(row, column).assert_border_agrees();
        }
    }
}

#[test]
fn a_time_that_is_tiny_beside_the_others_is_withheld_by_the_border_and_found_by_inspection() {
    let case = Case::new(200, 200, "ferz", (0, 0)).to(1, 1);
    assert_eq!(BorderGradients.run(&case.arrival_task(), &Job::default()).unwrap(), None);
    let huge = Case::new(1_000_000, 1_000_000, "ferz", (0, 0)).to(1, 1);
    assert_eq!(plans::arrival(huge.walk(), false).unwrap().run(&Job::default()).unwrap().to_f64(), Some(1.0));
}

#[test]
fn every_named_piece_is_planned_within_the_default_limits() {
    let plan = |case: Case| plans::arrival(case.walk(), false).unwrap().cost;
    for (piece, height) in NAMED.into_iter().flat_map(|piece| (1..=20).map(move |height| (piece, height))) {
        for height in [height, 100 * height] {
            let cost = plan(Case::new(height, 2000, piece, (0, 0)).to(0, 1998));
            assert!(cost.nanos < 1e10 && cost.bytes < 5e8, "{piece} on {height} rows is planned at {cost:?}");
        }
        for height in [height, 50_000_000 * height] {
            assert!(
                plan(Case::new(height, 1_000_000_000, piece, (0, 0))).is_quick(),
                "{piece} on {height} rows"
            );
        }
    }
}
