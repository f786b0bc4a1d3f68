//! Percentiles of the lifetime, against the survivals that define them.

use knightwalk::internals::{
    domain::big::Natural,
    solver::{Job, probability::plans},
};
use proptest::prelude::*;

use super::{Case, cases};

fn percentile(case: &Case, percentile: u64) -> u64 {
    plans::percentile(case.walk(), percentile).run(&Job::default()).unwrap()
}

/// Whether that share has fallen after so many moves, in whole numbers.
fn has_fallen(case: &Case, percentile: u64, moves: u64) -> bool {
    case.walks(moves) * Natural::from(100_u8) <= case.sequences(moves) * Natural::from(100 - percentile)
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn it_is_the_first_move_by_which_the_share_has_fallen(
        case in cases(14),
        // Survivals of one or two moves often equal the first three exactly.
        share in prop_oneof![Just(25), Just(50), Just(75), Just(99), 1..=99_u64],
    ) {
        let case = Case { target: None, ..case };
        let moves = percentile(&case, share);
        prop_assert!(has_fallen(&case, share, moves) && !has_fallen(&case, share, moves - 1));
    }
}

#[test]
fn it_is_exact_after_several_rounds_of_search() {
    for (case, share) in [
        (Case::knight(2000, (1000, 1000)), 1),
        (Case::knight(2000, (1000, 1000)), 99),
        (Case::knight(1_000_000_000, (70, 500_000_000)), 90),
        (Case::new(200, 300, "1:8", (100, 100)), 99),
    ] {
        let (moves, threshold) = (percentile(&case, share), (100 - share) as f64 / 100.0);
        assert!(
            case.auto(moves).to_f64() <= threshold && case.auto(moves - 1).to_f64() > threshold,
            "{case:?}"
        );
    }
}

#[test]
fn it_has_seven_digits_on_the_largest_board() {
    let case = Case::new(1_000_000_000, 1_000_000_000, "wazir", (500_000_000, 500_000_000));
    let moves = percentile(&case, 99);
    let [before, after] = [moves - moves / 10_000_000, moves].map(|moves| case.auto(moves).to_f64());
    assert!(before > 0.01 && after < 0.01 * (1.0 + 1e-9), "{before} and {after}");
}
