//! `/probability/map` and `/probability/distribution`: a probability for every square.

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    answers::doubles_cost,
    params::{BLOCKED, COLUMN, HEIGHT, K, LEGAL, N, PIECE, ROW, START, STAY, WIDTH},
    position::{BoardAndPiece, Position, Takes},
};
use crate::{
    api::{
        AnswerLayout, Question, Route,
        advice::Edit,
        params::{Param, ParamType, Params, Query},
    },
    domain::{Board, Code, Refusal, Square},
    solver::{
        Cost, Plan,
        probability::{ProbabilityGrid, Scaled, Walk, plans},
    },
};

/// The most squares in a grid.
const MOST_CELLS: u64 = 250_000;

const NORMALIZE: Param = Param::new(
    "normalize",
    ParamType::Boolean,
    "Divide a map by its largest cell, or a distribution by its total, so that its shape outlives underflow.",
);

const EXACT: Param = Param::new(
    "exact",
    ParamType::Boolean,
    "Also give `walks`: for each square, how many sequences of moves qualify, as a decimal string.",
);

/// The question of survival from each square.
pub struct Map {
    board_and_piece: BoardAndPiece,
    moves: u64,
    normalize: bool,
    exact: bool,
}

/// How likely the piece is to survive from each square.
#[derive(Serialize, ToSchema)]
pub struct ProbabilityMap {
    /// The rows, from the top.
    grid: Vec<Vec<f64>>,
    /// With `exact`, the rows of how many sequences of moves stay on the board, in decimal.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    walks: Option<Vec<Vec<String>>>,
}

impl Map {
    /// The walk from every square at once, for which any start will do.
    fn walk(&self) -> Walk {
        self.board_and_piece.walk(Square { row: 0, column: 0 }, None)
    }
}

impl Question for Map {
    const ROUTE: Route = Route {
        path: "/probability/map",
        operation: "probability_map",
        summary: "The probability of staying on the board from every square",
        description: "What `/probability` answers for each start, on a board of up to 250,000 squares.",
        params: &[N, HEIGHT, WIDTH, K, PIECE, BLOCKED, STAY, NORMALIZE, EXACT],
        example: "n=4&k=2",
    };

    const LAYOUT: AnswerLayout = AnswerLayout::Grid("probability");

    type Answer = ProbabilityMap;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        Ok(Self {
            board_and_piece: BoardAndPiece::parse(params, Takes::default())?,
            moves: params.integer(&K)?,
            normalize: params.boolean(&NORMALIZE)?,
            exact: params.boolean(&EXACT)?,
        })
    }

    fn query(&self) -> Query {
        let query = self.board_and_piece.query().with(&K, self.moves);
        self.board_and_piece
            .finish_query(query)
            .with_flag(&NORMALIZE, self.normalize)
            .with_flag(&EXACT, self.exact)
    }

    fn is_trivial(&self) -> bool {
        let is_all_zeros =
            !self.normalize && !self.exact && self.board_and_piece.underflows_after(self.moves);
        self.moves == 0 || self.walk().most_moves() == 0 || is_all_zeros
    }

    fn shrink(&self, side: u64) -> Vec<Edit> {
        self.board_and_piece.shrink(side)
    }

    fn plan(&self) -> Result<Plan<ProbabilityMap>, Refusal> {
        let &Self { ref board_and_piece, moves, normalize, exact } = self;
        let board = board_and_piece.board;
        let written = writing_cost(board)?;
        let walks = exact.then(|| plans::grid_of_counts(board, self.walk(), moves));
        let plan = plans::grid(board, self.walk(), moves, normalize)?.plus(written).zip_some(walks);
        Ok(plan.map(move |(probabilities, walks)| ProbabilityMap {
            grid: rows(&probabilities, normalize.then(|| probabilities.largest()), board),
            walks,
        }))
    }
}

/// The question of where the piece ends.
pub struct Distribution {
    position: Position,
    moves: u64,
    normalize: bool,
    exact: bool,
}

/// How likely the piece is to end on each square.
#[derive(Serialize, ToSchema)]
pub struct ProbabilityDistribution {
    /// The rows, from the top.
    grid: Vec<Vec<f64>>,
    /// The probability of ending on any square, with or without `normalize`.
    probability: f64,
    /// Its logarithm to base 10. Null if, and only if, the piece cannot survive.
    #[schema(required)]
    log10: Option<f64>,
    /// With `exact`, the rows of how many sequences of moves end on each square, in decimal.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    walks: Option<Vec<Vec<String>>>,
}

impl Question for Distribution {
    const ROUTE: Route = Route {
        path: "/probability/distribution",
        operation: "probability_distribution",
        summary: "Where the knight ends up",
        description: "The probability of being on each square after `k` moves, never having left, on a board of \
                      up to 250,000 squares.",
        params: &[N, HEIGHT, WIDTH, K, ROW, COLUMN, START, PIECE, BLOCKED, STAY, LEGAL, NORMALIZE, EXACT],
        example: "n=4&k=2&start=a1",
    };

    const LAYOUT: AnswerLayout = AnswerLayout::Grid("probability");

    type Answer = ProbabilityDistribution;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        Ok(Self {
            position: Position::parse(params, Takes { sliders: params.boolean(&LEGAL)?, endless: false })?,
            moves: params.integer(&K)?,
            normalize: params.boolean(&NORMALIZE)?,
            exact: params.boolean(&EXACT)?,
        })
    }

    fn query(&self) -> Query {
        self.position
            .query(Some(self.moves))
            .with_flag(&NORMALIZE, self.normalize)
            .with_flag(&EXACT, self.exact)
    }

    fn is_trivial(&self) -> bool {
        // With `legal` the total is always 1, but the cells are not plain.
        self.moves == 0 || self.position.is_trivial(None)
    }

    fn shrink(&self, side: u64) -> Vec<Edit> {
        self.position.shrink(side)
    }

    fn plan(&self) -> Result<Plan<ProbabilityDistribution>, Refusal> {
        let &Self { ref position, moves, normalize, exact } = self;
        let &Position { ref board_and_piece, start, legal, .. } = position;
        let (board, walk) = (board_and_piece.board, board_and_piece.walk(start, Some(start)).legal(legal));
        let written = writing_cost(board)?;
        if exact && legal {
            let detail = "With `legal` the sequences of moves are not equally likely, so their counts do not \
                          give this grid. Leave out `exact`, or ask /probability for one `target`.";
            return Err(Refusal::unsupported(EXACT.name, detail));
        }
        let walks = exact.then(|| plans::grid_of_counts(board, walk.clone(), moves));
        let plan = plans::grid(board, walk, moves, normalize)?.plus(written).zip_some(walks);
        Ok(plan.map(move |(probabilities, walks)| {
            let grid = rows(&probabilities, normalize.then(|| probabilities.total()), board);
            let total = if legal { Scaled::ONE } else { probabilities.total().at_most_one() };
            ProbabilityDistribution { grid, probability: total.to_f64(), log10: total.log10(), walks }
        }))
    }
}

/// Refuses a board that is too large for a grid, and names the `route` that answers for one square.
pub fn check_size(board: Board, route: &str) -> Result<(), Refusal> {
    if board.area() <= MOST_CELLS {
        return Ok(());
    }
    let detail = format!(
        "A grid holds at most {MOST_CELLS} squares, as on a 500×500 board, and this board is {board}. \
         {route} answers for one square on a larger board."
    );
    Err(Refusal::new(Code::TooCostly, detail))
}

/// What it takes to write a grid, unless the board is too large for one.
fn writing_cost(board: Board) -> Result<Cost, Refusal> {
    check_size(board, "/probability")?;
    // A row's own list costs about what a double does.
    Ok(doubles_cost((board.area() + u64::from(board.height())) as f64))
}

fn rows(probabilities: &ProbabilityGrid, divisor: Option<Scaled>, board: Board) -> Vec<Vec<f64>> {
    let mut cells = probabilities.over(divisor.unwrap_or(Scaled::ONE));
    (0..board.height()).map(|_| cells.by_ref().take(board.width() as usize).collect()).collect()
}
