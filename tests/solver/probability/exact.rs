//! Exact counts and fractions.

use knightwalk::internals::{
    domain::big::{Natural, prelude::*},
    solver::{
        Job,
        probability::{Fraction, plans},
    },
};
use proptest::prelude::*;

use super::{Case, assert_near, cases};

fn check(case: &Case, moves: u64) {
    let count = plans::exact(case.walk(), moves, true).run(&Job::default()).unwrap();
    assert_eq!(count.walks, case.walks(moves));
    assert_eq!(count.fraction, Fraction::reduced(count.walks.clone(), case.sequences(moves)));
    assert_near(count.probability, case.truth(moves), moves);
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn a_sweep_in_a_window_counts_every_walk(case in cases(60), moves in 0..14_u64) {
        check(&case, moves);
    }

    #[test]
    fn a_jump_along_the_recurrence_counts_every_walk(case in cases(6), moves in 0..1500_u64) {
        check(&case, moves);
    }

    #[test]
    fn only_the_primes_of_the_base_cancel(base in 1..=18_u32, power in 0..40_u64, factors in any::<[u8; 4]>()) {
        let numerator: Natural = [2_u32, 3, 5, 7].into_iter().zip(factors).map(|(p, e)| Natural::from(p).pow((e % 90).into())).product();
        let found = Fraction::over_power(&numerator, &(4 * base).into(), power, &Job::default()).unwrap();
        prop_assert_eq!(found, Fraction::reduced(numerator, Natural::from(4 * base).pow(power)));
    }
}

#[test]
fn an_impossible_event_is_zero_over_one_at_any_k() {
    let count =
        plans::exact(Case::knight(3, (1, 1)).walk(), 10_u64.pow(18), true).run(&Job::default()).unwrap();
    assert_eq!(count.fraction, Fraction { numerator: Natural::ZERO, denominator: Natural::ONE });
}
