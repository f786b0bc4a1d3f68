//! Big-integer steps in pieces, against the library's in one.

use knightwalk::internals::{
    domain::big::{Natural, prelude::*},
    solver::{Halt, Job, big},
};
use proptest::{collection::vec, prelude::*};

fn naturals() -> impl Strategy<Value = Natural> {
    let word = prop_oneof![Just(0), Just(u64::MAX), any::<u64>()];
    vec(word, 0..12).prop_map(Natural::from_owned_limbs_asc)
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_product_is_the_same_in_pieces_of_any_size(a in naturals(), b in naturals(), piece in 8..800_u64) {
        prop_assert_eq!(big::multiply_in_pieces(&a, &b, piece, &Job::default()), Ok(&a * &b));
        prop_assert_eq!(big::multiply_in_pieces(&a, &a, piece, &Job::default()), Ok(&a * &a));
    }

    #[test]
    fn a_decimal_is_the_same_in_pieces_of_any_size(number in naturals(), piece in 1..250_usize) {
        prop_assert_eq!(big::decimal_in_pieces(&number, piece, &Job::default()), Ok(number.to_string()));
    }
}

#[test]
fn a_decimal_keeps_its_runs_of_zeros_and_nines() {
    for exponent in 0..80 {
        let power = Natural::from(10_u8).pow(exponent);
        for number in [&power - Natural::ONE, &power + Natural::ONE, power] {
            assert_eq!(big::decimal_in_pieces(&number, 7, &Job::default()), Ok(number.to_string()));
        }
    }
}

#[test]
fn a_cancelled_job_stops_a_product_and_a_decimal() {
    let (job, number) = (Job::default(), Natural::ONE << 1000_u32);
    job.cancel();
    assert_eq!(big::multiply(&number, &number, &job), Err(Halt::Cancelled));
    assert_eq!(big::decimal(&number, &job), Err(Halt::Cancelled));
}
