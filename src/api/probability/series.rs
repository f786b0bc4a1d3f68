//! `/probability/sequence` and `/probability/recurrence`: the count of paths for every number of moves.

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    params::{BLOCKED, COLUMN, HEIGHT, N, PIECE, ROW, START, STAY, TARGET, WIDTH, moves_up_to, walk_and},
    paths::{EXIT, PathKind, UP_TO},
};
use crate::{
    api::{
        AnswerLayout, Question, Route,
        advice::Edit,
        counts::{EXACT, GeneratingFunction, MODULUS, decimals, notation, with_notation},
        params::{Param, Params, Query},
    },
    domain::Refusal,
    solver::{Plan, counting::Notation, probability::plans},
};

const K: Param = moves_up_to(100_000);

/// The question of how many paths there are of each length.
pub struct SequenceOfPaths {
    kind: PathKind,
    moves: u64,
    notation: Notation,
}

/// How many paths there are, by their number of moves.
#[derive(Serialize, ToSchema)]
pub struct PathSequence {
    /// The counts for 0 to `k` moves, modulo `modulus`.
    counts: Vec<u64>,
    /// The number by which the counts are reduced.
    modulus: u64,
    /// The whole counts in decimal, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    exact: Option<Vec<String>>,
}

impl Question for SequenceOfPaths {
    const ROUTE: Route = Route {
        path: "/probability/sequence",
        operation: "probability_sequence",
        summary: "The counts of paths for every number of moves up to k",
        description: "What `/probability/paths` answers for each number of moves from 0 to `k`, in one list.",
        params: walk_and![K; EXIT, UP_TO, MODULUS, EXACT],
        example: "n=8&k=6&start=a1",
    };

    const LAYOUT: AnswerLayout = AnswerLayout::Sequence { index: "k", from: 0 };

    type Answer = PathSequence;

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

    fn plan(&self) -> Result<Plan<PathSequence>, Refusal> {
        let modulus = self.notation.modulus.get();
        let plan = plans::sequence(self.kind.task(self.moves), self.notation);
        Ok(plan.map(move |list| PathSequence { counts: list.residues, modulus, exact: list.exact }))
    }

    fn is_trivial(&self) -> bool {
        self.kind.position.is_trivial_up_to(self.moves)
    }

    fn shrink(&self, side: u64) -> Vec<Edit> {
        self.kind.position.shrink(side)
    }
}

/// The question of which recurrence the counts of paths obey.
pub struct RecurrenceOfPaths(PathKind);

/// The shortest linear recurrence of a(k), the whole count of paths of k moves.
#[derive(Serialize, ToSchema)]
pub struct PathRecurrence {
    /// The weights of a(k−1), a(k−2) and so on, whose sum is a(k) once `initial` has run out. They are
    /// in decimal, and the last is not zero.
    coefficients: Vec<String>,
    /// a(0), a(1) and so on, as far as the weights do not give them, in decimal.
    initial: Vec<String>,
    /// The largest modulus among its roots, or 0 if it has none: what each further move multiplies the
    /// count by, in the long run.
    growth: f64,
    generating_function: GeneratingFunction,
}

impl Question for RecurrenceOfPaths {
    const ROUTE: Route = Route {
        path: "/probability/recurrence",
        operation: "probability_recurrence",
        summary: "The recurrence that the counts of paths obey",
        description: "Finds the shortest linear recurrence that gives the whole count of `/probability/paths` \
                      for every number of moves, its generating function, and the rate at which the counts grow.",
        params: &[N, HEIGHT, WIDTH, ROW, COLUMN, START, PIECE, BLOCKED, STAY, TARGET, EXIT, UP_TO],
        example: "n=4&start=a1",
    };

    type Answer = PathRecurrence;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        PathKind::parse(params, false).map(Self)
    }

    fn query(&self) -> Query {
        self.0.query(None)
    }

    fn plan(&self) -> Result<Plan<PathRecurrence>, Refusal> {
        Ok(plans::recurrence(self.0.task(0))?.map(|found| PathRecurrence {
            coefficients: decimals(found.recurrence.coefficients()),
            initial: decimals(found.recurrence.initial()),
            growth: found.growth,
            generating_function: GeneratingFunction::of(&found, 0),
        }))
    }

    fn is_trivial(&self) -> bool {
        self.0.position.is_trivial(None)
    }

    fn shrink(&self, side: u64) -> Vec<Edit> {
        self.0.position.shrink(side)
    }
}
