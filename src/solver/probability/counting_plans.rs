//! The plans for a count of paths, and for the questions that `legal` changes the most.

use std::f64::consts::LOG10_2;

use super::{
    algorithm::{ExactCount, FractionTask, GridTask, Method, PathsTask},
    fraction::rounded,
    methods::paths::count_bits,
    planner::{ALGORITHMS, Shortlist},
    plans::{GridPlan, Stage},
    space::{Margin, Walk},
};
use crate::{
    domain::{Board, Code, Leaps, Refusal, Square, big::Natural},
    solver::{Cost, Halt, Job, Plan, big, calibration::board::overhead},
};

/// The plan for a count of paths.
pub struct PathsPlan(Stage<PathsTask>);

impl PathsPlan {
    /// Plans the count. The cost of an exact one includes writing it in decimal.
    pub fn plan(task: PathsTask) -> Plan<Self> {
        let walk = task.walk.windowed(task.moves, Margin::Whole).turned_to_fold();
        let stage = Stage::automatic(ALGORITHMS.paths, PathsTask { walk, ..task });
        let mut cost = stage.choice.cost() + Cost::new(overhead::ANSWER_NANOS, 1024.0);
        if stage.task.modulus.is_none() {
            let bits = count_bits(&stage.task);
            cost = cost + big::decimal_cost(bits);
            cost.answer_bytes = bits * LOG10_2 + 512.0;
        }
        Plan { steps: Self(stage), cost }
    }

    /// The count, or its residue if the task has a modulus.
    pub fn run(self, job: &Job) -> Result<Natural, Halt> {
        self.0.run(job)?.ok_or_else(withheld)
    }
}

/// The plan for the exact probability of a legal walk, with its count of walks.
///
/// The walks are not equally likely, so the fraction does not follow from their count.
pub struct LegalExactPlan {
    walks: PathsPlan,
    fraction: Stage<FractionTask>,
}

impl LegalExactPlan {
    /// Plans for a legal walk, unless the `forced` method cannot count exactly. If the result is wanted
    /// `in_decimal`, the cost includes writing the fraction.
    pub fn plan(walk: Walk, moves: u64, in_decimal: bool, forced: Option<Method>) -> Option<Plan<Self>> {
        let moves = walk.moves_that_matter(moves);
        let plain = Walk { legal: false, ..walk.clone() };
        let walks =
            PathsPlan::plan(PathsTask { walk: plain, moves, exit: false, up_to: false, modulus: None });
        let task = FractionTask { walk: walk.windowed(moves, Margin::Whole), moves, in_decimal };
        let fraction = Stage::cheapest(&Shortlist::new(ALGORITHMS.legal_fraction, forced), task)?;
        let mut cost = walks.cost + fraction.choice.cost();
        if !in_decimal {
            cost.answer_bytes = 0.0;
        }
        Some(Plan { cost, steps: Self { walks: walks.steps, fraction } })
    }

    /// Counts the walks, and finds their probability.
    pub fn run(self, job: &Job) -> Result<ExactCount, Halt> {
        let fraction = self.fraction.run(job)?.ok_or_else(withheld)?;
        let probability = (rounded(&fraction.numerator) / rounded(&fraction.denominator)).at_most_one();
        Ok(ExactCount { walks: self.walks.run(job)?, fraction, probability })
    }
}

impl GridPlan {
    /// Plans for where `piece` ends from `start`, if it makes only legal moves.
    pub fn legal(board: Board, piece: &Leaps, start: Square, moves: u64) -> Plan<Self> {
        let walk = Walk::new(board, piece, start, Some(start)).legal(true);
        let task = GridTask { board, moves: walk.moves_that_matter(moves), walk, normalized: false };
        Self::of(Stage::automatic(ALGORITHMS.legal_grid, task))
    }
}

impl Method {
    /// Whether it can be forced on a walk that makes only legal moves.
    pub fn takes_legal(self) -> bool {
        Shortlist::new(ALGORITHMS.legal, Some(self)).lines().next().is_some()
            || Shortlist::new(ALGORITHMS.legal_fraction, Some(self)).lines().next().is_some()
    }
}

/// An exact algorithm has no error to doubt, so this would be a bug.
fn withheld() -> Halt {
    Refusal::new(Code::Internal, "An exact algorithm gave no result.").into()
}
