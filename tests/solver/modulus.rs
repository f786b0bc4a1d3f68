//! Barrett's reduction against `%`.

use knightwalk::internals::domain::Modulus;
use proptest::prelude::*;

/// Moduli of every length, and often those beside a power of two, where the reduction changes.
pub fn moduli() -> impl Strategy<Value = Modulus> {
    let any_length = (0..=53_u32, any::<u64>()).prop_map(|(bits, noise)| 1 + noise % (1 << bits));
    let edges = (0..=53_u32, 0..3_u64).prop_map(|(bits, offset)| (1 << bits) + offset - 1);
    prop_oneof![any_length, edges].prop_filter_map("out of range", Modulus::new)
}

#[test]
fn a_modulus_is_from_one_to_two_to_the_53() {
    let valid = [0, 1, 1 << 53, (1 << 53) + 1].map(|value| Modulus::new(value).is_some());
    assert_eq!(valid, [false, true, true, false]);
}

proptest! {
    #![proptest_config(crate::seeded(5000))]

    #[test]
    fn reduction_agrees_with_division_up_to_the_longest_sum(modulus in moduli(), noise: u128, word: u64) {
        let m = u128::from(modulus.get());
        let largest = m * m * u128::from(modulus.longest_sum());
        for wide in [0, m - 1, m, word.into(), u64::MAX.into(), noise % largest, largest - 1, largest] {
            prop_assert_eq!(u128::from(modulus.reduce(wide)), wide % m);
        }
    }
}
