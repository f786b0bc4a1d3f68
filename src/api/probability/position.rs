//! Reading a board, its piece and its squares from the parameters, and writing them back as a query.

use super::params::{BLOCKED, COLUMN, HEIGHT, K, LEGAL, N, PIECE, ROW, START, STAY, TARGET, WIDTH};
use crate::{
    api::params::{Param, Params, Query, normalize_name},
    domain::{Blocked, Board, Code, MoveSet, Piece, Refusal, Square, parse_coordinate, quote},
    solver::probability::Walk,
};

/// What a question takes, beyond a leaper on a finite board.
#[derive(Clone, Copy, Default)]
pub struct Takes {
    /// A rook, bishop or queen. They suit a question in which no move leaves the board.
    pub sliders: bool,
    /// `n=inf`.
    pub endless: bool,
}

/// A board and the piece on it.
pub struct BoardAndPiece {
    pub board: Board,
    pub blocked: Blocked,
    pub piece: MoveSet,
}

impl BoardAndPiece {
    pub fn parse(params: &Params, takes: Takes) -> Result<Self, Refusal> {
        let board = board(params)?;
        let piece = MoveSet::try_from(Piece::from_names(params.list(&PIECE))?)?;
        let piece = piece.with_stay(params.boolean(&STAY)?);
        if board.is_endless() && !takes.endless {
            let detail = "This question has no answer on the endless board. Send a finite `n`, or ask \
                          /probability, or its curve, paths, sequence or distance.";
            return Err(Refusal::unsupported(N.name, detail));
        }
        if piece.slides() && board.is_endless() {
            let detail = "On the endless board, a rook, bishop or queen has endlessly many moves. Send a \
                          finite `n`, or a leaper, such as knight, king or 1:3.";
            return Err(Refusal::unsupported(PIECE.name, detail));
        }
        if piece.slides() && !takes.sliders {
            let detail = "A rook, bishop or queen slides any distance, so it has no fixed set of leaps that \
                          may leave the board. It is taken with `legal`, and wherever else every move stays \
                          on the board. Here, send a leaper, such as knight, king or 1:3.";
            return Err(Refusal::unsupported(PIECE.name, detail));
        }
        let blocked = params.list(&BLOCKED).next().unwrap_or_default();
        if board.is_endless() && blocked.contains(char::is_alphanumeric) {
            let detail = "The endless board has no blocked squares. Send a finite `n`, up to 10^9.";
            return Err(Refusal::unsupported(BLOCKED.name, detail));
        }
        Ok(Self { board, blocked: Blocked::parse(board, blocked)?, piece })
    }

    /// A query that begins with the board's size.
    pub fn query(&self) -> Query {
        let (height, width) = (self.board.height(), self.board.width());
        if self.board.is_endless() {
            Query::default().with(&N, "inf")
        } else if height == width {
            Query::default().with(&N, height)
        } else {
            Query::default().with(&HEIGHT, height).with(&WIDTH, width)
        }
    }

    /// Adds the piece and the blocked squares to `query`.
    pub fn finish_query(&self, query: Query) -> Query {
        query
            .with(&PIECE, self.piece.piece())
            .with_some(&BLOCKED, Some(&self.blocked).filter(|blocked| !blocked.is_empty()))
            .with_flag(&STAY, self.piece.stays())
    }

    /// The piece's walk from `start`.
    pub fn walk(&self, start: Square, target: Option<Square>) -> Walk {
        Walk::with_blocked(self.board, &self.blocked, &self.piece, start, target)
    }
}

/// The length of a board's side.
#[derive(Clone, Copy, PartialEq)]
enum SideLength {
    Finite(u64),
    Endless,
}

fn board(params: &Params) -> Result<Board, Refusal> {
    let n = side(params, &N)?;
    let side = |param: &Param| match (n, side(params, param)?) {
        (Some(n), Some(side)) if n != side => {
            let detail = format!(
                "`n` and `{0}` conflict: `n` sets `{0}` too, and they differ. Send `n` alone for a square, or \
                 `height` and `width` for a rectangle.",
                param.name,
            );
            Err(Refusal::new(Code::ConflictingParameters, detail).on(N.name))
        }
        (n, side) => Ok(n.or(side)),
    };
    let half_endless = |Param { name, .. }| {
        let detail = format!(
            "`{name}` is infinite, but only both sides can be. Send `n=inf` for the endless board, or a \
             `{name}` of up to 10^9."
        );
        Refusal::invalid(name, detail)
    };
    match (side(&HEIGHT)?, side(&WIDTH)?) {
        (Some(SideLength::Finite(height)), Some(SideLength::Finite(width))) => {
            Board::new(height, width).ok_or_else(|| Refusal::invalid(N.name, "No board has that size."))
        }
        (Some(SideLength::Endless), Some(SideLength::Endless)) => Ok(Board::ENDLESS),
        (Some(SideLength::Endless), _) => Err(half_endless(HEIGHT)),
        (_, Some(SideLength::Endless)) => Err(half_endless(WIDTH)),
        (Some(_), None) => Err(WIDTH.missing_or("`n`")),
        (None, Some(_)) => Err(HEIGHT.missing_or("`n`")),
        (None, None) => Err(N.missing_or("`height` and `width`")),
    }
}

/// The length of a side, if it was sent.
fn side(params: &Params, param: &Param) -> Result<Option<SideLength>, Refusal> {
    params.one(param, |text| match normalize_name(text).trim_start_matches('+') {
        "inf" | "infinity" | "infinite" | "∞" => Ok(SideLength::Endless),
        _ => param.parse_integer(text).map(SideLength::Finite),
    })
}

/// A piece on its start, with its target and `legal` where the route takes them.
pub struct Position {
    pub board_and_piece: BoardAndPiece,
    pub start: Square,
    pub target: Option<Square>,
    pub legal: bool,
}

impl Position {
    pub fn parse(params: &Params, takes: Takes) -> Result<Self, Refusal> {
        let board_and_piece = BoardAndPiece::parse(params, takes)?;
        let BoardAndPiece { board, ref blocked, .. } = board_and_piece;
        let start = start(params, board)?;
        let target = params.one(&TARGET, |text| {
            if text.eq_ignore_ascii_case("start") { Ok(start) } else { board.parse_square(TARGET.name, text) }
        })?;
        for (name, square) in [(START.name, Some(start)), (TARGET.name, target)] {
            if let Some(square) = square.filter(|&square| blocked.iter().any(|other| other == square)) {
                let detail = format!(
                    "`{name}` and `blocked` conflict: the {name} is on {square}, which is blocked. Send another \
                     {name}, or take that square off the list."
                );
                return Err(Refusal::new(Code::ConflictingParameters, detail).on(name));
            }
        }
        // On the endless board every move is legal, so the flag changes nothing.
        let legal = params.boolean(&LEGAL)? && !board.is_endless();
        Ok(Self { board_and_piece, start, target, legal })
    }

    /// A query with the board, then `moves` if the route takes them, then the rest of the position.
    pub fn query(&self, moves: Option<u64>) -> Query {
        let board = self.board_and_piece.board;
        let name = |square| {
            let [row, column] = board.coordinates(square);
            format!("{row}:{column}")
        };
        let query = self.board_and_piece.query().with_some(&K, moves);
        let query = if board.is_endless() {
            query.with(&START, name(self.start))
        } else {
            query.with(&ROW, self.start.row).with(&COLUMN, self.start.column)
        };
        self.board_and_piece
            .finish_query(query)
            .with_some(&TARGET, self.target.map(name))
            .with_flag(&LEGAL, self.legal)
    }

    pub fn walk(&self) -> Walk {
        self.board_and_piece.walk(self.start, self.target).legal(self.legal)
    }
}

/// The start, from `start`, or `row` and `column`, or all three if they agree.
fn start(params: &Params, board: Board) -> Result<Square, Refusal> {
    let named = params.one(&START, |text| board.parse_square(START.name, text))?;
    if board.is_endless() && !params.has(&ROW) && !params.has(&COLUMN) {
        return Ok(named.unwrap_or(board.center()));
    }
    let coordinate = |param: &Param, axis: usize| {
        let (name, range) = (param.name, &board.ranges()[axis]);
        let given = params.one(param, |text| {
            let given = match parse_coordinate(text) {
                Some(given) => given,
                None => param.parse_integer(text)?.cast_signed(),
            };
            range.contains(&given).then_some(given).ok_or_else(|| {
                let (text, first, last) = (quote(text), range.start(), range.end());
                let detail = if board.is_endless() {
                    format!("`{name}` is {text}, which is too far out. Send {first} to {last}.")
                } else {
                    format!("`{name}` is {text}, which is off the {board} board. Send 0 to {last}: {name}s count from 0.")
                };
                Refusal::invalid(name, detail)
            })
        })?;
        match (given, named.map(|square| board.coordinates(square)[axis])) {
            (Some(given), Some(implied)) if given != implied => {
                Err(START.conflicts_with(param, &format!("that square has {name}={implied}, not {given}")))
            }
            (given, implied) => given.or(implied).ok_or_else(|| param.missing_or("`start`")),
        }
    };
    board.square_at([coordinate(&ROW, 0)?, coordinate(&COLUMN, 1)?]).ok_or_else(|| START.missing())
}
