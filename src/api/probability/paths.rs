//! `/probability/paths`: how many sequences of moves stay on the board, or leave it.

use serde::Serialize;
use utoipa::ToSchema;

use super::params::{COLUMN, HEIGHT, K, N, PIECE, Position, ROW, START, TARGET, WIDTH};
use crate::{
    api::{
        Question, Route,
        advice::Edit,
        modulus::{MODULUS, modulus},
        params::{Param, ParamType, Params, Query},
    },
    domain::{Modulus, Refusal},
    solver::{
        Plan, big,
        probability::{PathsTask, plans},
    },
};

const EXIT: Param = Param::new(
    "exit",
    ParamType::Boolean,
    "Count instead the paths whose last move is the first to leave the board. It conflicts with `target`.",
);

const UP_TO: Param = Param::new("up_to", ParamType::Boolean, "Add up every number of moves from 0 to `k`.");

const EXACT: Param =
    Param::new("exact", ParamType::Boolean, "Also give the whole count, as a decimal string.");

/// The question.
pub struct Paths {
    position: Position,
    moves: u64,
    exit: bool,
    up_to: bool,
    modulus: Modulus,
    exact: bool,
}

/// How many paths there are.
#[derive(Serialize, ToSchema)]
pub struct PathCount {
    /// The count, modulo `modulus`.
    count: u64,
    /// The number by which the count is reduced.
    modulus: u64,
    /// The whole count in decimal, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    exact: Option<String>,
}

impl Question for Paths {
    const ROUTE: Route = Route {
        path: "/probability/paths",
        operation: "probability_paths",
        summary: "How many paths stay on the board, or leave it",
        description: "Counts the sequences of `k` moves that never leave the board and, given `target`, end on \
                      that square. LeetCode 576 is `piece=wazir&exit&up_to`.",
        params: &[N, HEIGHT, WIDTH, K, ROW, COLUMN, START, PIECE, TARGET, EXIT, UP_TO, MODULUS, EXACT],
        example: "n=8&k=6&start=a1&exit=true",
    };

    type Answer = PathCount;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        let (position, exit) = (Position::parse(params)?, params.boolean(&EXIT)?);
        if exit && position.target.is_some() {
            return Err(EXIT.conflicts_with(&TARGET, "a path that leaves the board ends on no square"));
        }
        Ok(Self {
            position,
            moves: params.integer(&K)?,
            exit,
            up_to: params.boolean(&UP_TO)?,
            modulus: modulus(params)?,
            exact: params.boolean(&EXACT)?,
        })
    }

    fn query(&self) -> Query {
        let query =
            self.position.query(Some(self.moves)).with_flag(&EXIT, self.exit).with_flag(&UP_TO, self.up_to);
        query.with(&MODULUS, self.modulus.get()).with_flag(&EXACT, self.exact)
    }

    fn plan(&self) -> Result<Plan<PathCount>, Refusal> {
        let &Self { moves, exit, up_to, modulus, exact, .. } = self;
        let task = PathsTask {
            walk: self.position.walk(),
            moves,
            exit,
            up_to,
            modulus: (!exact).then_some(modulus),
        };
        Ok(plans::paths(task)?.then(move |count, job| {
            Ok(PathCount {
                count: modulus.residue(&count),
                modulus: modulus.get(),
                exact: exact.then(|| big::decimal(&count, job)).transpose()?,
            })
        }))
    }

    fn is_trivial(&self) -> bool {
        self.position.is_trivial((!self.up_to).then_some(self.moves))
    }

    fn shrink(&self, side: u64) -> Vec<Edit> {
        self.position.shrink(side)
    }
}
