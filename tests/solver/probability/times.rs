//! Lifetimes and times of arrival, against the sums that define them.

use knightwalk::internals::{
    domain::big::Natural,
    solver::{
        Job,
        probability::{Fraction, HittingTime, Lifetime, Method, plans},
    },
};
use proptest::prelude::*;

use super::{Case, cases};

#[track_caller]
fn assert_close(found: f64, truth: f64) {
    assert!((found - truth).abs() <= 1e-9 * truth, "{found} for {truth}");
}

/// Follows the piece until next to nothing is left. It gives the chance that it is still going
/// after each number of moves, or nothing if it never ends.
fn still_going(case: &Case, legal_only: bool) -> Option<Vec<f64>> {
    let board = case.board;
    let mut chances: Vec<f64> = board.squares().map(|square| f64::from(square == case.start)).collect();
    let mut totals = vec![1.0];
    while totals[totals.len() - 1] > 1e-18 {
        let mut next = vec![0.0; chances.len()];
        for (square, chance) in board.squares().zip(chances) {
            let choices =
                if legal_only { case.neighbours(square).count() as f64 } else { case.piece.count().into() };
            for to in case.neighbours(square).filter(|&to| Some(to) != case.target) {
                next[board.index(to)] += chance / choices;
            }
        }
        chances = next;
        totals.push(chances.iter().sum());
        if totals.len() == 200 && totals[199] > 1.0 - 1e-12 {
            return None;
        }
    }
    Some(totals)
}

fn arrival(case: &Case, exact: bool) -> HittingTime {
    plans::arrival(case.walk(), exact).unwrap().run(&Job::default()).unwrap()
}

fn lifetime(case: &Case) -> (Lifetime, Fraction) {
    let (lifetime, mean) = plans::lifetime(case.walk(), true).unwrap().run(&Job::default()).unwrap();
    (lifetime, mean.unwrap())
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn a_lifetime_is_the_sum_of_the_survivals(case in cases(10)) {
        let case = Case { target: None, ..case };
        let survivals = still_going(&case, false).unwrap();
        let mean: f64 = survivals.iter().sum();
        let mean_square: f64 = (0..).zip(&survivals).map(|(k, p)| f64::from(2 * k + 1) * p).sum();
        let (found, fraction) = lifetime(&case);
        assert_close(found.mean, mean);
        assert_close(found.variance, mean_square - mean * mean);
        assert_close(fraction.to_f64(), mean);
        let endless = case.by(10_u64.pow(18), Method::MatrixPower).log10();
        assert_close(found.decay_rate, endless.map_or(0.0, |log| 10_f64.powf(log / 1e18)));
    }

    #[test]
    fn a_time_of_arrival_is_the_sum_of_the_chances_of_not_having_arrived(case in cases(7)) {
        let aimed = Case { target: case.target.or(Some(case.start)), ..case.clone() };
        let can_move = case.neighbours(case.start).next().is_some();
        let truth = still_going(&aimed, true).filter(|_| can_move).map(|totals| totals.iter().sum::<f64>());
        for exact in [false, true] {
            let found = arrival(&case, exact);
            prop_assert_eq!(found.to_f64().is_some(), truth.is_some());
            if let Some(truth) = truth {
                assert_close(found.to_f64().unwrap(), truth);
                prop_assert!(matches!(found, HittingTime::Exact(_)) || !exact);
            }
        }
    }
}

#[test]
fn larger_boards_agree_with_their_fractions() {
    for piece in ["knight", "camel", "king,zebra"] {
        let case = Case::new(23, 20, piece, (0, 1));
        let (Lifetime { mean, .. }, fraction) = lifetime(&case);
        assert_close(mean, fraction.to_f64());
        let case = case.to(17, 4);
        assert_close(arrival(&case, false).to_f64().unwrap(), arrival(&case, true).to_f64().unwrap());
    }
}

#[test]
fn a_knight_returns_to_its_corner_in_half_the_sum_of_the_degrees() {
    for side in [8_u64, 1_000_000_000] {
        let truth = Fraction::reduced(Natural::from(4 * (side - 1) * (side - 2)), 1_u32.into());
        assert_eq!(arrival(&Case::knight(side, (0, 0)), true), HittingTime::Exact(truth));
    }
}
