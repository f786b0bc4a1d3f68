//! `/probability/map` and `/probability/distribution`: a probability for every square.

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    answers::doubles_cost,
    params::{BoardAndPiece, COLUMN, HEIGHT, K, LEGAL, N, PIECE, Position, ROW, START, WIDTH},
};
use crate::{
    api::{
        Question, Route,
        advice::Edit,
        params::{Param, ParamType, Params, Query},
    },
    domain::{Board, Code, Refusal},
    solver::{
        Cost, Halt, Job, Plan,
        probability::{GridPlan, ProbabilityGrid, Scaled},
    },
};

/// The most squares in a grid.
const MOST_CELLS: u64 = 250_000;

const NORMALIZE: Param = Param::new(
    "normalize",
    ParamType::Boolean,
    "Divide a map by its largest cell, or a distribution by its total, so that its shape outlives underflow.",
);

/// The question of survival from each square.
pub struct Map {
    board_and_piece: BoardAndPiece,
    moves: u64,
    normalize: bool,
}

/// How likely the piece is to survive from each square.
#[derive(Serialize, ToSchema)]
pub struct ProbabilityMap {
    /// The rows, from the top.
    grid: Vec<Vec<f64>>,
}

impl Question for Map {
    const ROUTE: Route = Route {
        path: "/probability/map",
        operation: "probability_map",
        summary: "The probability of staying on the board from every square",
        description: "What `/probability` answers for each start, on a board of up to 250,000 squares.",
        params: &[N, HEIGHT, WIDTH, K, PIECE, NORMALIZE],
        example: "n=4&k=2",
    };

    type Steps = GridPlan;
    type Answer = ProbabilityMap;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        Ok(Self {
            board_and_piece: BoardAndPiece::parse(params)?,
            moves: params.integer(&K)?,
            normalize: params.boolean(&NORMALIZE)?,
        })
    }

    fn query(&self) -> Query {
        let query = self
            .board_and_piece
            .query()
            .with(&K, self.moves)
            .with(&PIECE, self.board_and_piece.piece.piece());
        query.with_flag(&NORMALIZE, self.normalize)
    }

    fn is_trivial(&self) -> bool {
        self.moves == 0 || self.board_and_piece.has_no_move()
    }

    fn shrink(&self, side: u64) -> Vec<Edit> {
        self.board_and_piece.shrink(side)
    }

    fn plan(&self) -> Result<Plan<GridPlan>, Refusal> {
        let BoardAndPiece { board, piece } = &self.board_and_piece;
        let written = writing_cost(*board)?;
        Ok(GridPlan::plan(*board, piece, None, self.moves, self.normalize).plus(written))
    }

    fn solve(&self, plan: GridPlan, job: &Job) -> Result<ProbabilityMap, Halt> {
        let probabilities = plan.run(job)?;
        Ok(ProbabilityMap {
            grid: rows(
                &probabilities,
                self.normalize.then(|| probabilities.largest()),
                self.board_and_piece.board,
            ),
        })
    }
}

/// The question of where the piece ends.
pub struct Distribution {
    position: Position,
    moves: u64,
    normalize: bool,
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
}

impl Question for Distribution {
    const ROUTE: Route = Route {
        path: "/probability/distribution",
        operation: "probability_distribution",
        summary: "Where the knight ends up",
        description: "The probability of being on each square after `k` moves, never having left, on a board of \
                      up to 250,000 squares.",
        params: &[N, HEIGHT, WIDTH, K, ROW, COLUMN, START, PIECE, LEGAL, NORMALIZE],
        example: "n=4&k=2&start=a1",
    };

    type Steps = GridPlan;
    type Answer = ProbabilityDistribution;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        Ok(Self {
            position: Position::parse(params)?,
            moves: params.integer(&K)?,
            normalize: params.boolean(&NORMALIZE)?,
        })
    }

    fn query(&self) -> Query {
        self.position.query(Some(self.moves)).with_flag(&NORMALIZE, self.normalize)
    }

    fn is_trivial(&self) -> bool {
        // With `legal` the total is always 1, but the cells are not plain.
        self.moves == 0 || self.position.is_trivial(None)
    }

    fn shrink(&self, side: u64) -> Vec<Edit> {
        self.position.shrink(side)
    }

    fn plan(&self) -> Result<Plan<GridPlan>, Refusal> {
        let Position { board_and_piece: BoardAndPiece { board, ref piece }, start, legal, .. } =
            self.position;
        let written = writing_cost(board)?;
        let plan = if legal {
            GridPlan::legal(board, piece, start, self.moves)
        } else {
            GridPlan::plan(board, piece, Some(start), self.moves, self.normalize)
        };
        Ok(plan.plus(written))
    }

    fn solve(&self, plan: GridPlan, job: &Job) -> Result<ProbabilityDistribution, Halt> {
        let probabilities = plan.run(job)?;
        let grid = rows(
            &probabilities,
            self.normalize.then(|| probabilities.total()),
            self.position.board_and_piece.board,
        );
        let total = if self.position.legal { Scaled::ONE } else { probabilities.total().at_most_one() };
        Ok(ProbabilityDistribution { grid, probability: total.to_f64(), log10: total.log10() })
    }
}

/// What it takes to write a grid, unless the board is too large for one.
fn writing_cost(board: Board) -> Result<Cost, Refusal> {
    if board.area() > MOST_CELLS {
        let detail = format!(
            "A grid holds at most {MOST_CELLS} squares, as on a 500×500 board, and this board is {board}. \
             /probability answers for one square at any size."
        );
        return Err(Refusal::new(Code::TooCostly, detail));
    }
    // A row's own list costs about what a double does.
    Ok(doubles_cost((board.area() + u64::from(board.height())) as f64))
}

fn rows(probabilities: &ProbabilityGrid, divisor: Option<Scaled>, board: Board) -> Vec<Vec<f64>> {
    let mut cells = probabilities.over(divisor.unwrap_or(Scaled::ONE));
    (0..board.height()).map(|_| cells.by_ref().take(board.width() as usize).collect()).collect()
}
