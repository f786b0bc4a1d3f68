//! The parameters that the board's questions share.

use crate::{
    api::{
        advice::Edit,
        params::{Param, ParamType, Params, Query, normalize_name},
    },
    domain::{Board, Code, Leaps, Piece, Refusal, Square},
    solver::probability::Walk,
};

const SIDE: ParamType = ParamType::Integer { min: 1, max: Board::LONGEST_SIDE as u64 };
const PLACE: ParamType = ParamType::Integer { min: 0, max: Board::LONGEST_SIDE as u64 - 1 };

pub const N: Param = Param::new("n", SIDE, "The side of a square board. Send it, or `height` and `width`.")
    .aliases(&["size"])
    .example("8")
    .drives_cost();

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
    "The start as one square: `row:column`, `row,column`, `center`, or as in chess, where `a1` is the bottom left.",
)
.example("a1");

pub const PIECE: Param = Param::new(
    "piece",
    ParamType::List,
    "What leaps: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each \
     from 0 to 100. Up to 8 names join their leaps.",
)
.default("knight");

pub const TARGET: Param = Param::new(
    "target",
    ParamType::Square,
    "The square on which the piece must end, written as for `start`.",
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

/// A board and the piece on it.
pub struct BoardAndPiece {
    pub board: Board,
    pub piece: Leaps,
}

impl BoardAndPiece {
    pub fn parse(params: &Params) -> Result<Self, Refusal> {
        let n = finite_side(params, &N)?;
        let side = |param: &Param| match (n, finite_side(params, param)?) {
            (Some(n), Some(side)) if n != side => {
                let name = param.name;
                let detail = format!(
                    "`n` and `{name}` conflict: n={n} means {name}={n}. Send `n` alone for a square, or \
                     `height` and `width` for a rectangle."
                );
                Err(Refusal::new(Code::ConflictingParameters, detail).on(N.name))
            }
            (n, side) => Ok(n.or(side)),
        };
        let (height, width) = match (side(&HEIGHT)?, side(&WIDTH)?) {
            (Some(height), Some(width)) => (height, width),
            (Some(_), None) => return Err(WIDTH.missing_or("`n`")),
            (None, Some(_)) => return Err(HEIGHT.missing_or("`n`")),
            (None, None) => return Err(N.missing_or("`height` and `width`")),
        };
        let board =
            Board::new(height, width).ok_or_else(|| Refusal::invalid(N.name, "No board has that size."))?;
        Ok(Self { board, piece: Piece::from_names(params.list(&PIECE))?.try_into()? })
    }

    /// The edits that cut each side of the board down to at most `side`.
    pub fn shrink(&self, side: u64) -> Vec<Edit> {
        let (height, width) = (self.board.height(), self.board.width());
        let sides: &[_] = if height == width { &[(N, height)] } else { &[(HEIGHT, height), (WIDTH, width)] };
        sides.iter().map(|&(param, length)| (param, Some(side.min(length.into()).to_string()))).collect()
    }

    /// Whether no leap fits the board.
    pub fn has_no_move(&self) -> bool {
        !self.piece.iter().any(|leap| {
            leap.down.unsigned_abs() < self.board.height() && leap.right.unsigned_abs() < self.board.width()
        })
    }

    /// A query that begins with the board.
    pub fn query(&self) -> Query {
        let (height, width) = (self.board.height(), self.board.width());
        if height == width {
            Query::default().with(&N, height)
        } else {
            Query::default().with(&HEIGHT, height).with(&WIDTH, width)
        }
    }
}

/// The length of a side, if it was sent. Someone who asks for an endless board is shown the nearest to one.
fn finite_side(params: &Params, param: &Param) -> Result<Option<u64>, Refusal> {
    let is_infinity =
        |text| matches!(normalize_name(text).trim_start_matches('+'), "inf" | "infinity" | "infinite" | "∞");
    if params.list(param).any(is_infinity) {
        let detail = format!(
            "`{}` is infinite, and a side is at most 10^9. For a board whose edges are out of reach, send \
             `n=1e9&start=center`.",
            param.name,
        );
        return Err(Refusal::invalid(param.name, detail));
    }
    params.optional_integer(param)
}

/// A piece on its start, with its target and `legal` where the route takes them.
pub struct Position {
    pub board_and_piece: BoardAndPiece,
    pub start: Square,
    pub target: Option<Square>,
    pub legal: bool,
}

impl Position {
    pub fn parse(params: &Params) -> Result<Self, Refusal> {
        let board_and_piece = BoardAndPiece::parse(params)?;
        let board = board_and_piece.board;
        let square = |param: &Param| params.one(param, |text| board.parse_square(param.name, text));
        let start = square(&START)?;
        let place = |param: &Param, side: u32, implied: Option<u32>| {
            let Some(given) = params.optional_integer(param)? else {
                return implied.ok_or_else(|| param.missing_or("`start`"));
            };
            let name = param.name;
            match (u32::try_from(given).ok().filter(|&given| given < side), implied) {
                (None, _) => Err(Refusal::invalid(
                    name,
                    format!(
                        "`{name}` is {given}, which is off the {board} board. Send 0 to {}: {name}s count from 0.",
                        side - 1
                    ),
                )),
                (Some(given), Some(implied)) if given != implied => {
                    Err(START
                        .conflicts_with(param, &format!("that square has {name}={implied}, not {given}")))
                }
                (Some(given), _) => Ok(given),
            }
        };
        let row = place(&ROW, board.height(), start.map(|start| start.row))?;
        let column = place(&COLUMN, board.width(), start.map(|start| start.column))?;
        Ok(Self {
            start: Square { row, column },
            target: square(&TARGET)?,
            legal: params.boolean(&LEGAL)?,
            board_and_piece,
        })
    }

    /// A query with the board, then `moves` if the route takes them, then the rest of the position.
    pub fn query(&self, moves: Option<u64>) -> Query {
        let query = self.board_and_piece.query().with_some(&K, moves);
        let query = query.with(&ROW, self.start.row).with(&COLUMN, self.start.column);
        query
            .with(&PIECE, self.board_and_piece.piece.piece())
            .with_some(&TARGET, self.target)
            .with_flag(&LEGAL, self.legal)
    }

    /// The edits that cut the board down to at most `side` each way, and move the squares in proportion.
    pub fn shrink(&self, side: u64) -> Vec<Edit> {
        let board = self.board_and_piece.board;
        let scale = |place: u32, length: u32| u64::from(place) * side.min(length.into()) / u64::from(length);
        let moved = |square: Square| {
            Some(format!("{}:{}", scale(square.row, board.height()), scale(square.column, board.width())))
        };
        let mut edits = self.board_and_piece.shrink(side);
        edits.extend([(ROW, None), (COLUMN, None), (START, moved(self.start))]);
        edits.extend(self.target.map(|target| (TARGET, moved(target))));
        edits
    }

    /// Whether the leaps alone settle the outcome after `moves` moves, or with none given, after any number.
    pub fn is_trivial(&self, moves: Option<u64>) -> bool {
        let feasibility = self.walk().feasibility();
        moves.map_or(feasibility.is_impossible(), |moves| feasibility.after(moves).is_some())
    }

    pub fn walk(&self) -> Walk {
        Walk::new(self.board_and_piece.board, &self.board_and_piece.piece, self.start, self.target)
            .legal(self.legal)
    }
}
