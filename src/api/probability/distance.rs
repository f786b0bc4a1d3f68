//! `/probability/distance` and `/probability/reach`: the fewest moves to one square, or to each.

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    grids::check_size,
    params::{BLOCKED, COLUMN, HEIGHT, N, N_OR_ENDLESS, PIECE, ROW, START, STAY, TARGET, WIDTH},
    position::{Position, Takes},
};
use crate::{
    api::{
        AnswerLayout, Question, Route,
        advice::Edit,
        params::{Param, ParamType, Params, Query},
    },
    domain::Refusal,
    solver::{Cost, Plan, big, probability::plans},
};

const GOAL: Param =
    Param { description: "The square to reach, written as for `start`.", ..TARGET }.example("2:3").required();

const PATHS: Param =
    Param::new("paths", ParamType::Boolean, "Also count the shortest paths, and give the first of them.");

/// The question of the fewest moves to a target.
pub struct Distance {
    position: Position,
    paths: bool,
}

/// The shortest way from the start to the target.
#[derive(Serialize, ToSchema)]
pub struct ProbabilityDistance {
    /// The fewest moves. Null if there is no way.
    #[schema(required)]
    moves: Option<u64>,
    /// How many paths are that short, in decimal, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    paths: Option<String>,
    /// The squares of one of them as `[row, column]`, both ends included. Each move goes to the least row,
    /// and then the least column, that is still on a shortest path. Null if there is no way.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<i64>>>)]
    #[expect(clippy::option_option, reason = "absent and null are different answers")]
    first_path: Option<Option<Vec<[i64; 2]>>>,
}

impl Question for Distance {
    const ROUTE: Route = Route {
        path: "/probability/distance",
        operation: "probability_distance",
        summary: "The fewest moves from one square to another",
        description: "The length of the shortest path from the start to `target` that stays on the board. With \
                      `paths`, also how many there are of that length, and one of them.",
        params: &[N_OR_ENDLESS, HEIGHT, WIDTH, ROW, COLUMN, START, PIECE, BLOCKED, STAY, GOAL, PATHS],
        example: "n=8&start=a1&target=h8&paths=true",
    };

    type Answer = ProbabilityDistance;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        let position = Position::parse(params, Takes { sliders: true, endless: true })?;
        position.target.ok_or_else(|| GOAL.missing())?;
        Ok(Self { position, paths: params.boolean(&PATHS)? })
    }

    fn query(&self) -> Query {
        self.position.query(None).with_flag(&PATHS, self.paths)
    }

    fn is_trivial(&self) -> bool {
        self.position.target == Some(self.position.start) || self.position.is_trivial(None)
    }

    fn shrink(&self, side: u64) -> Vec<Edit> {
        self.position.shrink(side)
    }

    fn plan(&self) -> Result<Plan<ProbabilityDistance>, Refusal> {
        let (board, wants_paths) = (self.position.board_and_piece.board, self.paths);
        Ok(plans::distance(board, self.position.walk(), wants_paths).then(move |way, job| {
            let moves = way.as_ref().map(|way| way.moves);
            let (count, first) =
                way.and_then(|way| way.paths).map(|paths| (paths.count, paths.first)).unzip();
            let first = first.map(|path| path.into_iter().map(|square| board.coordinates(square)).collect());
            Ok(ProbabilityDistance {
                moves,
                paths: wants_paths.then(|| big::decimal(&count.unwrap_or_default(), job)).transpose()?,
                first_path: wants_paths.then_some(first),
            })
        }))
    }
}

/// The question of the fewest moves to every square.
pub struct Reach(Position);

/// How far each square is from the start.
#[derive(Serialize, ToSchema)]
pub struct ProbabilityReach {
    /// The rows of the fewest moves to each square, from the top. Null where there is no way.
    grid: Vec<Vec<Option<u32>>>,
    /// How many squares lie 0, 1, 2… moves away, up to the farthest.
    squares: Vec<u32>,
}

/// One square of that answer, with its share of `squares` if the board is a single row.
const WRITTEN_SQUARE: Cost = Cost { nanos: 0.0, bytes: 80.0, answer_bytes: 12.0 };

impl Question for Reach {
    const ROUTE: Route = Route {
        path: "/probability/reach",
        operation: "probability_reach",
        summary: "The fewest moves to every square",
        description: "What `/probability/distance` answers for each target, and how many squares lie at each \
                      distance, on a board of up to 250,000 squares.",
        params: &[N, HEIGHT, WIDTH, ROW, COLUMN, START, PIECE, BLOCKED, STAY],
        example: "n=4&start=a1",
    };

    const LAYOUT: AnswerLayout = AnswerLayout::Grid("moves");

    type Answer = ProbabilityReach;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        Position::parse(params, Takes { sliders: true, endless: false }).map(Self)
    }

    fn query(&self) -> Query {
        self.0.query(None)
    }

    fn is_trivial(&self) -> bool {
        self.0.is_trivial(None)
    }

    fn shrink(&self, side: u64) -> Vec<Edit> {
        self.0.shrink(side)
    }

    fn plan(&self) -> Result<Plan<ProbabilityReach>, Refusal> {
        let board = self.0.board_and_piece.board;
        check_size(board, "/probability/distance")?;
        let written = WRITTEN_SQUARE * board.area() as f64;
        Ok(plans::reach(board, self.0.walk()).plus(written).map(move |moves| {
            let farthest = moves.iter().flatten().max().copied().unwrap_or(0);
            let mut squares = vec![0; farthest as usize + 1];
            moves.iter().flatten().for_each(|&moves| squares[moves as usize] += 1);
            ProbabilityReach { grid: moves.chunks(board.width() as usize).map(Vec::from).collect(), squares }
        }))
    }
}
