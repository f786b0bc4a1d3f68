//! The board's solvers.

mod any_size;
mod arrival;
mod blocked;
mod counts;
mod distances;
mod exact;
mod grids;
mod large;
mod legal;
mod maze_times;
mod mazes;
mod methods;
mod mixing;
mod obvious;
mod paths;
mod percentile;
mod spectral;
mod ties;
mod times;

use knightwalk::internals::{
    domain::{Blocked, Board, MoveSet, Piece, Square},
    solver::{
        Halt, Job,
        probability::{Method, Scaled, Walk, plans, tolerance},
        simd::Isa,
    },
};
use proptest::{prelude::*, sample::select};

const NAMED: [&str; 7] = ["knight", "king", "wazir", "ferz", "camel", "zebra", "giraffe"];
const PIECES: &[&str] = &[
    "knight",
    "knight",
    "knight",
    "king",
    "wazir",
    "ferz",
    "camel",
    "zebra",
    "giraffe",
    "0:3",
    "2:2",
    "4:7",
    "2:4",
    "king,knight",
    "wazir,0:2,camel",
    "knight,wazir",
    "ferz,0:2",
    "wazir,0:100",
];

/// A question, but for its number of moves.
#[derive(Clone, Debug)]
struct Case {
    board: Board,
    blocked: Blocked,
    piece: MoveSet,
    start: Square,
    target: Option<Square>,
}

impl Case {
    fn new(height: u64, width: u64, piece: &str, (row, column): (u32, u32)) -> Self {
        let piece = Piece::from_names(piece.split(',')).unwrap().try_into().unwrap();
        let (board, blocked) = (Board::new(height, width).unwrap(), Blocked::default());
        Self { board, blocked, piece, start: Square { row, column }, target: None }
    }

    fn knight(side: u64, start: (u32, u32)) -> Self {
        Self::new(side, side, "knight", start)
    }

    fn to(self, row: u32, column: u32) -> Self {
        Self { target: Some(Square { row, column }), ..self }
    }

    fn walk(&self) -> Walk {
        Walk::with_blocked(self.board, &self.blocked, &self.piece, self.start, self.target)
    }

    /// The walk for a distribution from `start`, or with none, for a map.
    fn grid_walk(&self, start: Option<Square>) -> Walk {
        Self { start: start.unwrap_or(self.start), target: start, ..self.clone() }.walk()
    }

    fn try_with(&self, moves: u64, method: Option<Method>, isa: Isa) -> Result<(Scaled, Method), Halt> {
        let (answers, method) = plans::survival(self.walk(), &[moves], method).run(&Job::with_isa(isa))?;
        Ok((answers[0], method))
    }

    fn by(&self, moves: u64, method: Method) -> Scaled {
        let (answer, ran) = self.try_with(moves, Some(method), Isa::best()).unwrap();
        assert_eq!(ran, method);
        answer
    }

    fn auto(&self, moves: u64) -> Scaled {
        self.try_with(moves, None, Isa::best()).unwrap().0
    }
}

/// Boards up to `side` each way, often square, with squares that are often on a mirror line.
fn cases(side: u32) -> impl Strategy<Value = Case> {
    let place = |length: u32| prop_oneof![Just(0), Just(length - 1), Just(length / 2), 0..length, 0..length];
    let sides = prop_oneof![(1..=side).prop_map(|n| (n, n)), (1..=side, 1..=side)];
    (sides, select(PIECES)).prop_flat_map(move |((height, width), piece)| {
        let square = move || (place(height), place(width));
        (square(), proptest::option::of(square())).prop_map(move |(start, target)| {
            let case = Case::new(height.into(), width.into(), piece, start);
            target.map_or(case.clone(), |(row, column)| case.to(row, column))
        })
    })
}

/// Holds a probability to the promised accuracy.
#[track_caller]
fn assert_near(found: Scaled, truth: Scaled, moves: u64) {
    assert_eq!(found.is_zero(), truth.is_zero(), "{found:?} for {truth:?} at k={moves}");
    assert!(found <= Scaled::ONE, "{found:?} is over 1");
    if !truth.is_zero() {
        let error = (found / truth).log10().unwrap() * std::f64::consts::LN_10;
        assert!(error.abs() <= tolerance(moves), "off by {error:e} at k={moves}: {found:?} for {truth:?}");
    }
}
