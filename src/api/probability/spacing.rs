//! Where the points of a curve lie.

use faer::fx128 as DoubleDouble;

/// How the points are spread over the numbers of moves.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Spacing {
    /// Equal steps from 0.
    #[default]
    Linear,
    /// Equal ratios from 1.
    Log,
}

impl Spacing {
    /// Two or more `points` that end on `last`, without repeats. `last` is at most 10^15, and there
    /// are at most 10,001 points, which keeps their product below 2^64.
    pub fn moves(self, last: u64, points: u64) -> Vec<u64> {
        let mut moves: Vec<u64> = if self == Self::Log && last > 1 {
            // A double's power could be several units off near 10^15.
            let ratio =
                (DoubleDouble::from(last as f64).ln() / DoubleDouble::from((points - 1) as f64)).exp();
            let powers = std::iter::successors(Some(DoubleDouble::from(1.0)), |&power| Some(power * ratio));
            (0..points).zip(powers).map(|(_, power)| nearest(power)).collect()
        } else if self == Self::Log {
            vec![last]
        } else {
            (0..points).map(|point| point * last / (points - 1)).collect()
        };
        moves.dedup();
        moves
    }
}

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "it is whole, and from 1 to 10^15"
)]
fn nearest(value: DoubleDouble) -> u64 {
    let (high, low) = (value.0, value.1);
    (high.floor() + f64::from(high.fract() - 0.5 + low > 0.0)) as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::big::{Natural, prelude::*};

    #[test]
    fn log_spacing_gives_the_nearest_integers() {
        assert_eq!(Spacing::Log.moves(0, 5), [0]);
        for last in [1, 2, 7, 1000, 123_456_789, 999_999_999_999_999, 1_000_000_000_000_000] {
            for steps in [1, 2, 15, 100] {
                // m is nearest to a power p if 2m − 1 < 2p < 2m + 1. Both sides are raised to `steps`.
                let raised = |twice: u64| Natural::from(twice).pow(steps);
                let moves = Spacing::Log.moves(last, steps + 1);
                let nearest = |point| {
                    let power = Natural::from(last).pow(point) << steps;
                    *moves.iter().find(|&&m| raised(2 * m - 1) < power && power < raised(2 * m + 1)).unwrap()
                };
                let mut truth: Vec<u64> = (0..=steps).map(nearest).collect();
                truth.dedup();
                assert_eq!(moves, truth);
            }
            assert_eq!(Spacing::Log.moves(last, 10_001).last(), Some(&last));
        }
    }
}
