//! Lifetimes and times of arrival in mazes, against dense elimination and repeated squaring.

use knightwalk::internals::{
    domain::{Board, Square},
    solver::{
        Job,
        probability::{HittingTime, Lifetime, Method, plans},
    },
};
use proptest::prelude::*;

use super::{
    Case,
    mazes::{mazes, sliding_mazes},
};

#[track_caller]
fn assert_close(found: f64, truth: f64) {
    assert!((found - truth).abs() <= 1e-9 * truth.abs(), "{found} for {truth}");
}

impl Case {
    /// The squares that the start leads to, itself first.
    fn component(&self) -> Vec<Square> {
        let mut squares = vec![self.start];
        for done in 0.. {
            let Some(&square) = squares.get(done) else { break };
            let new: Vec<_> = self.neighbours(square).filter(|next| !squares.contains(next)).collect();
            squares.extend(new);
        }
        squares
    }

    /// The expected total of `rewards` from each of `squares`, until a move leads to none of them. This is
    /// the Grassmann–Taksar–Heyman form of Gaussian elimination, which never subtracts.
    fn totals(&self, squares: &[Square], choices: impl Fn(Square) -> f64, rewards: &[f64]) -> Vec<f64> {
        let size = squares.len();
        // A row has the moves to each square, then those that end the walk, then the reward.
        let row = |(&square, reward): (&Square, &f64)| {
            let moves: Vec<_> = self.neighbours(square).collect();
            let mut row: Vec<f64> = squares.iter().map(|next| moves.contains(next).into()).collect();
            row.extend([choices(square) - row.iter().sum::<f64>(), reward * choices(square)]);
            row
        };
        let mut rows: Vec<Vec<f64>> = squares.iter().zip(rewards).map(row).collect();
        for done in 0..size {
            let onward: f64 = rows[done][done + 1..=size].iter().sum();
            let pivot: Vec<f64> = rows[done].iter().map(|entry| entry / onward).collect();
            for row in &mut rows[done + 1..] {
                let share = row[done];
                row.iter_mut().zip(&pivot).for_each(|(entry, pivot)| *entry += share * pivot);
            }
            rows[done] = pivot;
        }
        let mut totals = vec![0.0; size];
        for (index, row) in rows.iter().enumerate().rev() {
            totals[index] =
                row[size + 1] + (index + 1..size).map(|next| row[next] * totals[next]).sum::<f64>();
        }
        totals
    }

    fn true_arrival(&self) -> Option<f64> {
        let (target, mut squares) = (self.target.unwrap_or(self.start), self.component());
        let degree = |square| self.neighbours(square).count() as f64;
        if !squares.contains(&target) || degree(self.start) == 0.0 {
            return None;
        }
        squares.retain(|&square| square != target);
        let times = self.totals(&squares, degree, &vec![1.0; squares.len()]);
        let time =
            |square| squares.iter().position(|&other| other == square).map_or(0.0, |index| times[index]);
        Some(1.0 + self.neighbours(self.start).map(time).sum::<f64>() / degree(self.start))
    }

    fn check_arrival(&self, exact: bool) {
        let found = plans::arrival(self.walk(), exact).unwrap().run(&Job::default()).unwrap();
        let truth = self.true_arrival();
        assert_eq!(found.to_f64().is_some(), truth.is_some(), "{self:?}");
        assert_close(found.to_f64().unwrap_or(0.0), truth.unwrap_or(0.0));
        assert!(!exact || !matches!(found, HittingTime::Rounded(_)));
    }

    fn check_lifetime(&self, exact: bool) {
        let (squares, choices) = (self.component(), |_| f64::from(self.piece.count()));
        let means = self.totals(&squares, choices, &vec![1.0; squares.len()]);
        let rewards: Vec<f64> = means.iter().map(|mean| 2.0 * mean - 1.0).collect();
        let mean_square = self.totals(&squares, choices, &rewards)[0];

        let (found, fraction) = plans::lifetime(self.walk(), exact).unwrap().run(&Job::default()).unwrap();
        let Lifetime { mean, variance, decay_rate, log_decay_rate } = found;
        assert_close(mean, means[0]);
        assert_close(variance, mean_square - means[0].powi(2));
        assert_close(fraction.map_or(mean, |fraction| fraction.to_f64()), means[0]);
        let log10 = self.by(10_u64.pow(18), Method::MatrixPower).log10().map(|log10| log10 / 1e18);
        assert_close(decay_rate, log10.map_or(0.0, |log10| 10_f64.powf(log10)));
        if let Some(log10) = log10 {
            assert_close(log_decay_rate, log10 * std::f64::consts::LN_10);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_lifetime_in_a_maze_is_that_of_elimination(case in mazes(8)) {
        Case { target: None, ..case }.check_lifetime(true);
    }

    #[test]
    fn a_time_of_arrival_in_a_maze_is_that_of_elimination(case in prop_oneof![mazes(8), sliding_mazes(8)]) {
        case.check_arrival(false);
        case.check_arrival(true);
    }
}

/// A pocket in the hall makes the far room's eigenvalue the larger, by less the further it is from that room.
#[test]
fn the_decay_rate_is_that_of_the_better_of_two_rooms_that_nearly_tie() {
    for pocket in 18..34 {
        let rooms = Case::new(5, 40, "wazir", (0, 0)).two_rooms(1);
        let (walls, pocket) = (rooms.blocked.clone(), Square { row: 1, column: pocket });
        rooms.without(|square| walls.contains(square) && square != pocket).check_lifetime(false);
    }
}

/// Its times are so long that a residual in doubles could not prove nine digits.
#[test]
fn a_winding_hall_takes_the_square_of_its_length() {
    let is_wall = |Square { row, column }| row % 2 == 1 && column != if row % 4 == 1 { 59 } else { 0 };
    let case = Case::new(61, 60, "wazir", (0, 0)).to(60, 59).without(is_wall);
    let moves: f64 = 31.0 * 60.0 + 30.0 - 1.0;
    let found = plans::arrival(case.walk(), false).unwrap().run(&Job::default()).unwrap();
    assert!(matches!(found, HittingTime::Rounded(_)));
    assert_close(found.to_f64().unwrap(), moves * moves);
}

#[test]
fn long_leaps_unions_and_mirror_lines_are_handled_on_larger_boards() {
    for piece in ["knight", "7:12", "king,3:10", "queen", "bishop,0:2"] {
        let case = Case::new(19, 19, piece, (0, 5));
        case.clone().to(9, 9).check_arrival(false);
        case.clone().to(12, 12).scattered(0.15, 3).check_arrival(false);
        if !case.piece.slides() {
            case.scattered(0.15, 3).check_lifetime(false);
        }
    }
}

#[test]
fn staying_put_slows_a_lifetime_on_a_board_of_any_size() {
    let mean = |stays| {
        let case = Case::knight(1_000_000, (3, 4)).staying(stays);
        plans::lifetime(case.walk(), false).unwrap().run(&Job::default()).unwrap().0.mean
    };
    assert_close(mean(true), mean(false) * 9.0 / 8.0);
}

#[test]
fn a_locked_room_has_its_times_on_a_board_of_any_size() {
    let is_wall = |Square { row, column }| row.max(column) > 6 || row + column == 7;
    let small = Case::new(12, 12, "knight", (1, 2)).without(is_wall);
    let huge = Case { board: Board::new(1_000_000_000, 1_000_000_000).unwrap(), ..small };
    huge.check_lifetime(true);
    huge.check_arrival(false);
    huge.to(5, 5).check_arrival(false);
}
