//! The plans for the counts of walks.

use std::f64::consts::LOG10_2;

use crate::{
    domain::{Code, Refusal, big::Natural},
    solver::{
        Cost, Plan, big,
        calibration::board::overhead,
        planner::Shortlist,
        probability::{
            fraction::rounded,
            methods::{self, paths::count_bits},
            space::{Margin, Walk},
            task::{CountTask, ExactCount, FractionTask, Method, PathsTask},
        },
    },
};

/// Plans an exact count of walks. If it is wanted `in_decimal`, the cost includes writing its three numbers.
pub fn exact(walk: Walk, moves: u64, in_decimal: bool) -> Result<Plan<ExactCount>, Refusal> {
    let task = CountTask { walk: walk.windowed(moves, Margin::Whole), moves, in_decimal };
    Shortlist::new(methods::COUNT, None).plan_or_refuse(task, withheld)
}

/// Plans a count of paths, or its residue. The cost of an exact one includes writing it in decimal.
pub fn paths(task: PathsTask) -> Result<Plan<Natural>, Refusal> {
    let task = PathsTask { walk: task.walk.windowed(task.moves, Margin::Whole).turned_to_fold(), ..task };
    let mut writing = Cost::new(overhead::ANSWER_NANOS, 1024.0);
    if task.modulus.is_none() {
        let bits = count_bits(&task);
        writing = Cost { answer_bytes: bits * LOG10_2 + 512.0, ..writing + big::decimal_cost(bits) };
    }
    Ok(Shortlist::new(methods::PATHS, None).plan_or_refuse(task, withheld)?.plus(writing))
}

/// Plans the exact probability of a legal walk, with its count of walks.
///
/// The walks are not equally likely, so the fraction does not follow from their count.
pub fn legal_exact(walk: Walk, moves: u64, in_decimal: bool) -> Result<Plan<ExactCount>, Refusal> {
    let moves = walk.moves_that_matter(moves);
    let unweighted = Walk { legal: false, ..walk.clone() };
    let count = paths(PathsTask { walk: unweighted, moves, exit: false, up_to: false, modulus: None })?;
    let task = FractionTask { walk: walk.windowed(moves, Margin::Whole), moves, in_decimal };
    let mut both = Shortlist::new(methods::LEGAL_FRACTION, None).plan_or_refuse(task, withheld)?.zip(count);
    if !in_decimal {
        both.cost.answer_bytes = 0.0;
    }
    Ok(both.map(|(fraction, walks)| {
        let probability = (rounded(&fraction.numerator) / rounded(&fraction.denominator)).at_most_one();
        ExactCount { walks, fraction, probability }
    }))
}

impl Method {
    /// Whether it can be forced on a walk that makes only legal moves.
    pub fn takes_legal(self) -> bool {
        self == Self::Recurrence || Shortlist::new(methods::LEGAL, Some(self)).lines().next().is_some()
    }
}

/// An exact algorithm has no error to doubt, so this would be a bug.
fn withheld() -> Refusal {
    Refusal::new(Code::Internal, "An exact algorithm gave no result.")
}
