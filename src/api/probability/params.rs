//! The parameters that the board's questions share.

use crate::{
    api::params::{Param, ParamType},
    domain::Board,
};

const SIDE: ParamType = ParamType::Integer { min: 1, max: Board::LONGEST_SIDE as u64 };
const PLACE: ParamType = ParamType::Integer { min: 0, max: Board::LONGEST_SIDE as u64 - 1 };

pub const N: Param = Param::new("n", SIDE, "The side of a square board. Send it, or `height` and `width`.")
    .aliases(&["size"])
    .example("8")
    .drives_cost();

/// `n`, on a route that takes the endless board.
pub const N_OR_ENDLESS: Param = Param {
    description: "The side of a square board. Send it, or `height` and `width`. `inf` is the endless board. \
                  There `start` and `target` have a row and a column from -10^8 to 10^8, and the start is \
                  0:0 unless it is given.",
    ..N.or_word("inf")
};

pub const HEIGHT: Param = Param::new("height", SIDE, "The rows of a rectangular board.").drives_cost();

pub const WIDTH: Param = Param::new("width", SIDE, "The columns of a rectangular board.").drives_cost();

pub const ROW: Param =
    Param::new("row", PLACE, "The start's row, from 0 at the top. Send it with `column`, or send `start`.")
        .aliases(&["r"])
        .example("0");

pub const COLUMN: Param = Param::new("column", PLACE, "The start's column, from 0 at the left.")
    .aliases(&["c", "col"])
    .example("0");

pub const START: Param = Param::new(
    "start",
    ParamType::Square,
    "The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or \
     `bottom_right`, or as in chess, where `a1` is the bottom left.",
)
.example("a1");

pub const PIECE: Param = Param::new(
    "piece",
    ParamType::List,
    "What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each \
     from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join \
     their moves.",
)
.default("knight");

pub const BLOCKED: Param = Param::new(
    "blocked",
    ParamType::Squares,
    "Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves \
     the board. Leaps pass over them, and slides stop before them.",
)
.example("1:2,2:1");

pub const STAY: Param = Param::new(
    "stay",
    ParamType::Boolean,
    "Make staying put one more move, as likely as each of the others.",
);

pub const TARGET: Param = Param::new(
    "target",
    ParamType::Square,
    "The square on which the piece must end, written as for `start`, or the word `start`.",
)
.example("h8");

pub const LEGAL: Param = Param::new(
    "legal",
    ParamType::Boolean,
    "Draw each move only from those that stay on the board. A piece that has none stays where it is.",
);

pub const EXACT: Param =
    Param::new("exact", ParamType::Boolean, "Also give the answer as a fraction in lowest terms.");

/// `k`, whose limit differs between the routes.
pub const fn moves_up_to(max: u64) -> Param {
    Param::new("k", ParamType::Integer { min: 0, max }, "How many moves the piece makes.")
        .aliases(&["moves", "steps"])
        .example("3")
        .required()
        .drives_cost()
}

pub const K: Param = moves_up_to(1_000_000_000_000_000_000);

/// The parameters of a route about a walk on any board: those of the walk, with `$k` for its moves, and
/// then the route's own.
macro_rules! walk_and {
    ($k:expr; $($own:expr),*) => {{
        use $crate::api::probability::params::{
            BLOCKED, COLUMN, HEIGHT, N_OR_ENDLESS, PIECE, ROW, START, STAY, TARGET, WIDTH,
        };
        &[N_OR_ENDLESS, HEIGHT, WIDTH, $k, ROW, COLUMN, START, PIECE, BLOCKED, STAY, TARGET, $($own),*]
    }};
}
pub(super) use walk_and;
