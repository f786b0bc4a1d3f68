//! `/probability/paths`: how many sequences of moves stay on the board, or leave it.

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    params::{K, TARGET, walk_and},
    position::{Position, Takes},
};
use crate::{
    api::{
        Question, Route,
        advice::Edit,
        counts::{EXACT, MODULUS, notation, with_notation},
        params::{Param, ParamType, Params, Query},
    },
    domain::Refusal,
    solver::{
        Plan,
        counting::Notation,
        probability::{CountTask, plans},
    },
};

pub(super) const EXIT: Param = Param::new(
    "exit",
    ParamType::Boolean,
    "Count instead the paths whose last move is the first to leave the board. It conflicts with `target`.",
);

pub(super) const UP_TO: Param =
    Param::new("up_to", ParamType::Boolean, "Add up every number of moves from 0 to `k`.");

/// Which paths count, whatever their length.
pub(super) struct PathKind {
    pub position: Position,
    pub exit: bool,
    pub up_to: bool,
}

impl PathKind {
    /// Reads the parameters, on a route that takes the `endless` board or not.
    pub fn parse(params: &Params, endless: bool) -> Result<Self, Refusal> {
        let exit = params.boolean(&EXIT)?;
        let position = Position::parse(params, Takes { sliders: !exit, endless })?;
        if exit && position.target.is_some() {
            return Err(EXIT.conflicts_with(&TARGET, "a path that leaves the board ends on no square"));
        }
        Ok(Self { position, exit, up_to: params.boolean(&UP_TO)? })
    }

    /// A query, with `moves` if the route takes them.
    pub fn query(&self, moves: Option<u64>) -> Query {
        self.position.query(moves).with_flag(&EXIT, self.exit).with_flag(&UP_TO, self.up_to)
    }

    /// The count of those that have so many `moves`.
    pub fn task(&self, moves: u64) -> CountTask {
        CountTask { exit: self.exit, up_to: self.up_to, ..CountTask::new(self.position.walk(), moves) }
    }
}

/// The question.
pub struct Paths {
    kind: PathKind,
    moves: u64,
    notation: Notation,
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
        params: walk_and![K; EXIT, UP_TO, MODULUS, EXACT],
        example: "n=8&k=6&start=a1&exit=true",
    };

    type Answer = PathCount;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        Ok(Self {
            kind: PathKind::parse(params, true)?,
            moves: params.integer(&K)?,
            notation: notation(params)?,
        })
    }

    fn query(&self) -> Query {
        with_notation(self.kind.query(Some(self.moves)), self.notation)
    }

    fn plan(&self) -> Result<Plan<PathCount>, Refusal> {
        let modulus = self.notation.modulus.get();
        let plan = plans::paths(self.kind.task(self.moves), self.notation);
        Ok(plan.map(move |count| PathCount { count: count.residue, modulus, exact: count.exact }))
    }

    fn is_trivial(&self) -> bool {
        let PathKind { position, up_to, .. } = &self.kind;
        if *up_to { position.is_trivial_up_to(self.moves) } else { position.is_trivial(Some(self.moves)) }
    }

    fn shrink(&self, side: u64) -> Vec<Edit> {
        self.kind.position.shrink(side)
    }
}
