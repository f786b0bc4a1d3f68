//! Where the points of a curve lie.

use faer::fx128 as DoubleDouble;

/// How the points are spread over the numbers of moves.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Spacing {
    /// Equal steps.
    #[default]
    Linear,
    /// Equal ratios, from 1 at the least.
    Log,
}

impl Spacing {
    /// Two or more `points` from `first` to `last`, without repeats. `last` is at most 10^15, and there
    /// are at most 10,001 points, which keeps their product below 2^64.
    pub fn moves(self, first: u64, last: u64, points: u64) -> Vec<u64> {
        let mut moves: Vec<u64> = match self {
            Self::Linear => (0..points).map(|point| first + point * (last - first) / (points - 1)).collect(),
            Self::Log if last <= first.max(1) => vec![last],
            Self::Log => {
                // A double's power could be several units off near 10^15.
                let [first, last, steps] =
                    [first.max(1), last, points - 1].map(|n| DoubleDouble::from(n as f64));
                let ratio = ((last / first).ln() / steps).exp();
                let powers = std::iter::successors(Some(first), |&power| Some(power * ratio));
                (0..points).zip(powers).map(|(_, power)| nearest(power)).collect()
            }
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
    fn linear_spacing_rounds_down_from_the_first_point() {
        assert_eq!(Spacing::Linear.moves(10, 20, 4), [10, 13, 16, 20]);
        assert_eq!(Spacing::Linear.moves(5, 7, 101), [5, 6, 7]);
        assert_eq!(Spacing::Linear.moves(7, 7, 2), [7]);
    }

    #[test]
    fn log_spacing_gives_the_nearest_integers() {
        assert_eq!(Spacing::Log.moves(0, 0, 5), [0]);
        for last in [1, 2, 7, 1000, 123_456_789, 999_999_999_999_999, 1_000_000_000_000_000] {
            for first in [0, 1, last / 7, last - 1, last] {
                for steps in [1, 2, 15, 100] {
                    // m is nearest to a power p if 2m − 1 < 2p < 2m + 1. Both sides are raised to `steps`.
                    let raised = |twice: u64| Natural::from(twice).pow(steps);
                    let moves = Spacing::Log.moves(first, last, steps + 1);
                    let nearest = |point| {
                        let power =
                            Natural::from(first.max(1)).pow(steps - point) * Natural::from(last).pow(point);
                        let power = power << steps;
                        *moves
                            .iter()
                            .find(|&&m| raised(2 * m - 1) < power && power < raised(2 * m + 1))
                            .unwrap()
                    };
                    let mut truth: Vec<u64> = (0..=steps).map(nearest).collect();
                    truth.dedup();
                    assert_eq!(moves, truth);
                }
                assert_eq!(Spacing::Log.moves(first, last, 10_001).last(), Some(&last));
            }
        }
    }
}
