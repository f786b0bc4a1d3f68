//! Jumps along recurrences, and the search for the shortest, against one term after another.

use knightwalk::internals::{
    domain::big::Integer,
    solver::{Halt, Job, recurrence::Recurrence},
};
use proptest::{collection::vec, prelude::*};

use crate::modulus::moduli;

fn integers(values: impl IntoIterator<Item = i64>) -> Vec<Integer> {
    values.into_iter().map(Integer::from).collect()
}

/// Orders on both sides of the unrolled ones, with strides, transients and long coefficients.
fn recurrences() -> impl Strategy<Value = Recurrence> {
    let value = || prop_oneof![4 => -3..4_i64, 1 => any::<i64>()];
    (vec(value(), 0..8), 1..4_usize, 0..3_usize, vec(value(), 24)).prop_map(
        |(weights, stride, extra, terms)| {
            let spaced =
                weights.iter().flat_map(|&weight| std::iter::repeat_n(0, stride - 1).chain([weight]));
            Recurrence::new(
                integers(spaced),
                integers(terms.into_iter().take(weights.len() * stride + extra)),
            )
        },
    )
}

pub fn unroll(recurrence: &Recurrence, count: usize) -> Vec<Integer> {
    let mut terms = recurrence.initial().to_vec();
    while terms.len() < count {
        terms.push(recurrence.coefficients().iter().zip(terms.iter().rev()).map(|(c, term)| c * term).sum());
    }
    terms.truncate(count);
    terms
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_jump_lands_on_each_term(recurrence in recurrences(), modulus in moduli()) {
        let job = Job::default();
        for (k, term) in (0..).zip(unroll(&recurrence, 70)) {
            prop_assert_eq!(recurrence.term_modulo(k, modulus, &job), Ok(modulus.signed_residue(&term)));
            prop_assert_eq!(recurrence.term(k, &job), Ok(term));
        }
    }

    #[test]
    fn sequences_that_share_a_rule_share_a_jump(recurrence in recurrences(), count in 0..10_i64, k in 0..70_u64, modulus in moduli()) {
        let shifted = |by| recurrence.initial().iter().map(|term| term + Integer::from(by)).collect();
        let sequences: Vec<_> = (0..count).map(|by| Recurrence::new(recurrence.coefficients().to_vec(), shifted(by))).collect();
        let job = Job::default();
        let terms: Vec<_> = sequences.iter().map(|sequence| sequence.term(k, &job).unwrap()).collect();
        let residues = terms.iter().map(|term| modulus.signed_residue(term)).collect();
        prop_assert_eq!(Recurrence::terms_modulo(&sequences, k, modulus, &job), Ok(residues));
        prop_assert_eq!(Recurrence::terms(&sequences, k, &job), Ok(terms));
    }

    #[test]
    fn the_shortest_recurrence_gives_the_same_terms_and_is_no_longer(recurrence in recurrences()) {
        let order = recurrence.initial().len();
        let shortest = Recurrence::shortest(&unroll(&recurrence, 2 * order), &Job::default()).unwrap();
        prop_assert!(shortest.initial().len() <= order);
        prop_assert_eq!(unroll(&shortest, 70), unroll(&recurrence, 70));
    }
}

#[test]
fn the_shortest_recurrence_drops_a_root_that_the_terms_lack() {
    let fibonacci_with_a_root_of_two = Recurrence::new(integers([3, -1, -2]), integers([0, 1, 1]));
    let shortest = Recurrence::shortest(&unroll(&fibonacci_with_a_root_of_two, 6), &Job::default());
    assert_eq!(shortest, Ok(Recurrence::new(integers([1, 1]), integers([0, 1]))));
}

#[test]
fn unlucky_primes_do_not_mislead_the_search() {
    let first_two_primes = Integer::from((1_u64 << 50) - 27) * Integer::from((1_u64 << 50) - 35);
    let vanishing_terms = Recurrence::new(integers([2]), vec![first_two_primes.clone()]);
    let vanishing_weight = Recurrence::new(vec![first_two_primes], integers([1]));
    for recurrence in [vanishing_terms, vanishing_weight] {
        assert_eq!(Recurrence::shortest(&unroll(&recurrence, 4), &Job::default()), Ok(recurrence));
    }
}

#[test]
fn terms_without_a_short_integer_recurrence_are_refused() {
    for terms in [[8, 4, 2, 1], [0, 0, 0, 1]] {
        assert!(matches!(Recurrence::shortest(&integers(terms), &Job::default()), Err(Halt::Refused(_))));
    }
}
