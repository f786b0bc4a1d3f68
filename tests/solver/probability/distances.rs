//! The fewest moves, against a table of the walks of each length.

use std::collections::BTreeMap;

use knightwalk::internals::{
    domain::{Code, Square, big::Natural},
    solver::{
        Halt, Job,
        probability::{ShortestPaths, ShortestWay, plans},
    },
};
use proptest::{prelude::*, sample::select};

use super::{
    Case,
    mazes::{mazes, sliding_mazes},
};

const HUGE: u32 = 1_000_000_000;

impl Case {
    /// For each square that can be reached: its fewest moves, how many paths are that short, and the first.
    fn shortest_to_each(&self) -> BTreeMap<Square, ShortestWay> {
        let mut found = BTreeMap::new();
        let mut layer = BTreeMap::from([(self.start, (Natural::from(1_u8), vec![self.start]))]);
        for moves in 0.. {
            for (&square, (count, first)) in &layer {
                let paths = ShortestPaths { count: count.clone(), first: first.clone() };
                found.insert(square, ShortestWay { moves, paths: Some(paths) });
            }
            for (square, (count, path)) in std::mem::take(&mut layer) {
                for next in self.neighbours(square).filter(|next| !found.contains_key(next)) {
                    let path = [&path[..], &[next]].concat();
                    let known = layer.entry(next).or_insert_with(|| (0_u8.into(), path.clone()));
                    *known = (&known.0 + &count, path.min(known.1.clone()));
                }
            }
            if layer.is_empty() {
                break;
            }
        }
        found
    }

    fn way(&self, paths: bool) -> Result<Option<ShortestWay>, Halt> {
        plans::distance(self.board, self.walk(), paths).run(&Job::default())
    }

    fn distance(&self) -> Option<u64> {
        self.way(false).unwrap().map(|way| way.moves)
    }

    fn reach(&self) -> Vec<Option<u64>> {
        let moves = plans::reach(self.board, self.walk()).run(&Job::default()).unwrap();
        moves.into_iter().map(|moves| moves.map(u64::from)).collect()
    }

    /// Holds `reach`, and `distance` to every square, against the table.
    fn check_distances(&self) {
        let truth = self.shortest_to_each();
        let moves = |square| truth.get(&square).map(|way| way.moves);
        assert_eq!(self.reach(), self.board.squares().map(moves).collect::<Vec<_>>(), "{self:?}");
        for target in self.board.squares().filter(|&square| !self.blocked.contains(square)) {
            let case = self.clone().to(target.row, target.column);
            assert_eq!(case.distance(), moves(target), "{case:?}");
            assert_eq!(case.way(true).unwrap().as_ref(), truth.get(&target), "{case:?}");
        }
    }

    fn transposed(self) -> Self {
        Self {
            board: self.board.transposed(),
            blocked: self.blocked.moved(|square| Some(square.transposed())),
            start: self.start.transposed(),
            target: self.target.map(Square::transposed),
            ..self
        }
    }

    /// The same, with the border of a rectangle blocked, two squares thick.
    fn fenced(self, (top, left): (u32, u32), side: u32) -> Self {
        let is_border = |at: u32| at < 2 || at + 2 >= side;
        let offsets = (0..side).flat_map(|down| (0..side).map(move |right| (down, right)));
        let border = offsets.filter(|&(down, right)| is_border(down) || is_border(right));
        Self {
            blocked: border.map(|(down, right)| Square { row: top + down, column: left + right }).collect(),
            ..self
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn every_distance_in_a_maze_is_that_of_the_table(
        case in prop_oneof![mazes(10), sliding_mazes(10)],
        is_tall: bool,
    ) {
        if is_tall { case.transposed() } else { case }.check_distances();
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    /// The first region is a small part of these boards, and the shortest paths often leave it.
    #[test]
    fn a_search_grows_until_it_holds_the_shortest_paths(
        (piece, share) in select(vec![
            ("wazir", 0.38), ("knight", 0.7), ("king", 0.57), ("rook", 0.36), ("bishop,0:2", 0.5), ("4:7", 0.0),
        ]),
        seed: u64,
    ) {
        let case = Case::new(60, 70, piece, (30, 33)).scattered(share, seed);
        let truth = case.shortest_to_each();
        let near = case.board.squares().filter(|square| square.row.abs_diff(30) + square.column.abs_diff(33) < 7);
        for target in near.filter(|&square| !case.blocked.contains(square)) {
            let case = case.clone().to(target.row, target.column);
            prop_assert_eq!(case.distance(), truth.get(&target).map(|way| way.moves));
            prop_assert_eq!(case.way(true).unwrap(), truth.get(&target).cloned());
        }
    }
}

#[test]
fn the_formulas_for_an_empty_board_agree_with_the_search() {
    let small = (1..=7).flat_map(|height| (height..=7).map(move |width| (height, width)));
    let strips = (1..=6).flat_map(|height| [(height, 58), (height, 61)]);
    for (height, width) in small.chain(strips).chain([(13, 14)]) {
        for piece in ["knight", "king", "wazir", "ferz"] {
            let empty = Case::new(height, width, piece, (0, 0));
            let is_near_an_end = |square: &Square| square.column < 4 || u64::from(square.column) + 1 == width;
            for start in empty.board.squares().filter(is_near_an_end) {
                let case = Case { start, ..empty.clone() };
                let to_each = case.board.squares().map(|end| case.clone().to(end.row, end.column).distance());
                assert_eq!(to_each.collect::<Vec<_>>(), case.reach(), "{case:?}");
            }
        }
    }
}

#[test]
fn a_knight_reaches_the_published_numbers_of_squares() {
    // OEIS A018836: the squares of an endless board within 0, 1, 2… moves.
    let reach = Case::knight(41, (20, 20)).reach();
    let within = |moves| reach.iter().filter(|&&fewest| fewest <= Some(moves)).count();
    assert_eq!((0..8).map(within).collect::<Vec<_>>(), [1, 9, 41, 109, 205, 325, 473, 649]);
}

#[test]
fn a_near_target_is_as_far_on_a_huge_board_as_on_a_small_one() {
    for piece in ["giraffe", "3:8", "king,camel", "bishop", "queen", "bishop,knight"] {
        let way = |side| Case::new(side, side, piece, (2, 1)).to(9, 14).way(true).unwrap();
        assert!(way(300).is_some());
        assert_eq!(way(HUGE.into()), way(300), "{piece}");
    }
}

#[test]
fn a_slide_crosses_a_huge_board() {
    let across = |piece| Case::new(HUGE.into(), HUGE.into(), piece, (0, 1)).to(HUGE - 1, HUGE - 2);
    assert_eq!(["rook", "bishop", "queen"].map(|piece| across(piece).distance()), [Some(2); 3]);
    assert_eq!(across("rook").way(true).unwrap().unwrap().paths.unwrap().count, 2);
}

#[test]
fn a_locked_room_on_a_huge_board_has_no_way_in_or_out() {
    let in_a_room = |side, inside, (row, column)| {
        let case =
            Case::new(HUGE.into(), HUGE.into(), "knight", inside).to(row, column).fenced((1000, 1000), side);
        let reversed = Case { start: case.target.unwrap(), target: Some(case.start), ..case.clone() };
        [case.distance(), reversed.distance()]
    };
    assert_eq!(in_a_room(100, (1005, 1005), (990, 990)), [None; 2]);
    assert_eq!(in_a_room(20, (1005, 1005), (HUGE - 1, 0)), [None; 2]);
    assert_eq!(in_a_room(100, (1005, 1005), (1095, 1095)), [Some(60); 2]);
}

#[test]
fn a_search_that_would_outgrow_the_limits_is_refused() {
    // The rook must go round the blocked square, and may do so along any of 10⁹ rows.
    let case = Case::new(HUGE.into(), HUGE.into(), "rook", (5, 0)).to(5, 2);
    let case = Case { blocked: [Square { row: 5, column: 1 }].into_iter().collect(), ..case };
    assert_eq!(case.distance(), Some(3));
    assert!(matches!(case.way(true), Err(Halt::Refused(refusal)) if refusal.code == Code::TooCostly));
}
