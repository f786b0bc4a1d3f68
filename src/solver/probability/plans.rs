//! The plan for each question about a board.
//!
//! `plan` turns the question into a task, has the planner choose an algorithm, and bounds the cost.
//! `run` carries that out, and turns a withheld result into a refusal.

use super::{
    algorithm::{
        ArrivalTask, BoardTask, CountTask, ExactCount, ExactLifetimeTask, GridTask, HittingTime, Lifetime,
        LifetimeTask, Method, PerMove, SurvivalTask,
    },
    fraction::Fraction,
    methods::spectral,
    planner::{ALGORITHMS, Choice, Shortlist, TableLine},
    probability_grid::ProbabilityGrid,
    scaled::Scaled,
    space::{Component, Margin, Walk},
};
use crate::{
    domain::{Board, Code, Leaps, Refusal, Square},
    solver::{Cost, Halt, Job, Plan, calibration::board::overhead},
};

/// A task, with the algorithm that was chosen for it.
pub struct Stage<T: BoardTask> {
    pub task: T,
    pub choice: Choice<T>,
}

impl<T: BoardTask> Stage<T> {
    pub fn cheapest(shortlist: &Shortlist<T>, task: T) -> Option<Self> {
        Some(Self { choice: shortlist.cheapest(&task)?, task })
    }

    pub fn automatic(table: &'static [TableLine<T>], task: T) -> Self {
        Self::cheapest(&Shortlist::new(table, None), task).expect("the table covers every task")
    }
}

impl<T: BoardTask<Output = Option<R>>, R> Stage<T> {
    pub fn run(self, job: &Job) -> Result<Option<R>, Halt> {
        self.choice.run_with_fallbacks(&self.task, job)
    }
}

/// The plan for the probabilities after some numbers of moves: one, or the points of a curve.
pub struct SurvivalPlan {
    walk: Walk,
    forced: Option<Method>,
    /// Each number of moves, with its probability once that is known.
    answers: PerMove<(u64, Option<Scaled>)>,
    stages: Vec<Stage<SurvivalTask>>,
}

impl SurvivalPlan {
    /// Plans for `moves`, which ascend, by the `forced` method or else the best.
    pub fn plan(walk: Walk, moves: &[u64], forced: Option<Method>) -> Plan<Self> {
        let feasibility = walk.feasibility();
        let answers: PerMove<_> = moves.iter().map(|&k| (k, feasibility.after(k))).collect();
        let open: PerMove<u64> =
            answers.iter().filter(|(_, known)| known.is_none()).map(|&(k, _)| k).collect();
        let table = if walk.legal { ALGORITHMS.legal } else { ALGORITHMS.survival };
        let stages = stages(&Shortlist::new(table, forced), &walk, &open);

        let listing = Cost::new(overhead::SURVIVAL_NANOS, 2048.0)
            + Cost::new(overhead::POINT_NANOS, 96.0) * moves.len() as f64;
        let cost = stages.iter().fold(listing, |cost, stage| cost + stage.choice.cost());
        Plan { steps: Self { walk, forced, answers, stages }, cost }
    }

    /// The method that is planned to give the last probability.
    pub fn method(&self) -> Method {
        self.stages.last().and_then(|stage| stage.choice.method).or(self.forced).unwrap_or(Method::Stencil)
    }

    /// The probabilities, and the method that ran last.
    ///
    /// Halts if no algorithm that is allowed and affordable can vouch for one.
    pub fn run(mut self, job: &Job) -> Result<(PerMove<Scaled>, Method), Halt> {
        let mut method = self.method();
        for Stage { task, choice } in &mut self.stages {
            loop {
                let mut withheld = PerMove::new();
                for (&k, probability) in task.moves.iter().zip(choice.run(task, job)?) {
                    let point = self.answers.partition_point(|&(moves, _)| moves < k);
                    self.answers[point].1 = probability;
                    withheld.extend(probability.is_none().then_some(k));
                }
                method = choice.method.unwrap_or(method);
                let Some(mut rest) = survival_task(&self.walk, &withheld) else { break };
                count_classes(&mut rest.walk, choice.cost(), job)?;
                let fallback = choice.fallback(&rest, job)?;
                (*choice, *task) =
                    (fallback.ok_or_else(|| accuracy_refusal(self.forced, withheld[0]))?, rest);
            }
        }
        let mut probabilities = PerMove::with_capacity(self.answers.len());
        for &(k, known) in &self.answers {
            probabilities.push(known.ok_or_else(|| accuracy_refusal(self.forced, k))?);
        }
        Ok((probabilities, method))
    }
}

/// The task for `moves`, on the smallest window that serves, unless there are none.
fn survival_task(walk: &Walk, moves: &[u64]) -> Option<SurvivalTask> {
    Some(SurvivalTask { walk: walk.clone().windowed(*moves.last()?, Margin::Likely), moves: moves.into() })
}

/// A plan has no time to search, so it assumes that the start reaches every square. Before a fallback
/// is chosen there is time, if the search costs no more than what was `spent` already.
fn count_classes(walk: &mut Walk, spent: Cost, job: &Job) -> Result<(), Halt> {
    let search = Component::estimate(walk);
    if !walk.is_connected() && search.nanos <= spent.nanos && search.bytes <= spent.bytes {
        walk.known_classes = Some(Component::around(walk.start, walk, job)?.classes());
    }
    Ok(())
}

/// The cheapest way to cover `moves`: by one algorithm, or by one that takes over where it stops
/// being doubtful. The early points of a curve may need a sweep that the late ones cannot afford.
fn stages(shortlist: &Shortlist<SurvivalTask>, walk: &Walk, moves: &[u64]) -> Vec<Stage<SurvivalTask>> {
    let stage = |shortlist: &_, moves: &[u64]| Stage::cheapest(shortlist, survival_task(walk, moves)?);
    let Some(whole) = stage(shortlist, moves) else { return Vec::new() };
    let mut best = vec![whole];
    if moves.len() == 1 {
        return best;
    }
    let nanos =
        |stages: &[Stage<SurvivalTask>]| stages.iter().map(|stage| stage.choice.cost().nanos).sum::<f64>();
    for line in shortlist.lines() {
        let is_too_early = |&k: &u64| stage(&line, &[k]).is_none_or(|stage| stage.choice.estimate.doubtful);
        if !is_too_early(&moves[0]) {
            continue;
        }
        let (early, late) = moves.split_at(moves.partition_point(is_too_early));
        if let Some(late) = stage(shortlist, late)
            && let Some(early) = stage(shortlist, early)
        {
            let split = vec![early, late];
            if nanos(&split) < nanos(&best) {
                best = split;
            }
        }
    }
    best
}

/// The refusal for a probability whose error may be too large.
fn accuracy_refusal(forced: Option<Method>, moves: u64) -> Refusal {
    let limit = format!("at k={moves}, rounding could take it past the promised accuracy");
    match forced {
        Some(Method::Spectral) => Refusal::unsupported(
            "method",
            format!(
                "`spectral` cannot vouch for this answer at k={moves}. {} Leave out `method`.",
                spectral::NEEDS
            ),
        ),
        Some(method) => Refusal::unsupported(
            "method",
            format!("`{method}` cannot vouch for this answer: {limit}. Leave out `method`."),
        ),
        None => Refusal::new(
            Code::Unsupported,
            format!(
                "The planned method cannot vouch for this answer: {limit}, and a surer one would \
                 pass the limits on time or memory. Send a smaller `k`."
            ),
        ),
    }
}

/// The plan for a probability on every square: of surviving from it, or of ending on it.
pub struct GridPlan(Stage<GridTask>);

impl GridPlan {
    /// Plans for where `piece` ends from `start`, or with no start, for its survival from each square.
    pub fn plan(
        board: Board,
        piece: &Leaps,
        start: Option<Square>,
        moves: u64,
        normalized: bool,
    ) -> Plan<Self> {
        let walk = Walk::new(board, piece, start.unwrap_or(Square { row: 0, column: 0 }), start);
        // If the piece cannot move, the grid is all zeros from the first move on.
        let stuck = if start.is_some() { !walk.can_move_from(walk.start) } else { walk.leaps.is_empty() };
        let moves = if stuck { moves.min(1) } else { moves };
        Self::of(Stage::automatic(ALGORITHMS.grid, GridTask { board, walk, moves, normalized }))
    }

    /// Adds the cost of the cells to that of their algorithm.
    pub(super) fn of(stage: Stage<GridTask>) -> Plan<Self> {
        let cost =
            stage.choice.cost() + Cost::new(overhead::CELL_NANOS, 40.0) * stage.task.board.area() as f64;
        Plan { steps: Self(stage), cost }
    }

    /// Each cell is right to within a small share of the largest, and is 0 where the event is impossible.
    ///
    /// Halts if no affordable algorithm can vouch for the cells.
    pub fn run(self, job: &Job) -> Result<ProbabilityGrid, Halt> {
        let moves = self.0.task.moves;
        self.0.run(job)?.ok_or_else(|| accuracy_refusal(None, moves).into())
    }
}

/// The plan for an exact count of walks.
pub struct ExactPlan(Stage<CountTask>);

impl ExactPlan {
    /// Plans the count, unless the `forced` method cannot count exactly. If the result is wanted
    /// `in_decimal`, the cost includes writing its three numbers.
    pub fn plan(walk: Walk, moves: u64, in_decimal: bool, forced: Option<Method>) -> Option<Plan<Self>> {
        let task = CountTask { walk: walk.windowed(moves, Margin::Whole), moves, in_decimal };
        let stage = Stage::cheapest(&Shortlist::new(ALGORITHMS.count, forced), task)?;
        Some(Plan { cost: stage.choice.cost(), steps: Self(stage) })
    }

    /// Counts the walks.
    pub fn run(self, job: &Job) -> Result<ExactCount, Halt> {
        let moves = self.0.task.moves;
        self.0.run(job)?.ok_or_else(|| accuracy_refusal(None, moves).into())
    }
}

/// The plan for how long a piece lasts.
pub struct LifetimePlan {
    stage: Stage<LifetimeTask>,
    exact: Option<Stage<ExactLifetimeTask>>,
}

impl LifetimePlan {
    /// Plans for a walk that has no target. If it is `exact`, the mean is also found as a fraction.
    pub fn plan(walk: Walk, exact: bool) -> Plan<Self> {
        let exact = exact
            .then(|| Stage::automatic(ALGORITHMS.exact_lifetime, ExactLifetimeTask { walk: walk.clone() }));
        let fraction = exact.as_ref().map_or(Cost::default(), |exact| exact.choice.cost());
        let stage = Stage::automatic(ALGORITHMS.lifetime, LifetimeTask { walk });
        Plan { cost: stage.choice.cost() + fraction, steps: Self { stage, exact } }
    }

    /// The lifetime, and its mean as a fraction if that was planned.
    ///
    /// Halts if no algorithm converges.
    pub fn run(self, job: &Job) -> Result<(Lifetime, Option<Fraction>), Halt> {
        let lifetime = self.stage.run(job)?.ok_or_else(|| {
            let detail = "The lifetime did not settle to a relative 1e-9 on this board. Send a smaller one.";
            Refusal::new(Code::Unsupported, detail)
        })?;
        Ok((lifetime, self.exact.map(|exact| exact.choice.run(&exact.task, job)).transpose()?))
    }
}

/// The plan for how long a piece that makes only legal moves takes to reach a square.
pub struct ArrivalPlan(Stage<ArrivalTask>);

impl ArrivalPlan {
    /// Plans for the walk's target, or else for a return to its start.
    pub fn plan(mut walk: Walk, exact: bool) -> Plan<Self> {
        let target = *walk.target.get_or_insert(walk.start);
        let stage = Stage::automatic(ALGORITHMS.arrival, ArrivalTask { walk, target, exact });
        Plan { cost: stage.choice.cost() + Cost::new(overhead::ANSWER_NANOS, 512.0), steps: Self(stage) }
    }

    /// The expected number of moves.
    ///
    /// Halts if no algorithm converges.
    pub fn run(self, job: &Job) -> Result<HittingTime, Halt> {
        let detail = "The time of arrival did not settle to a relative 1e-9 within the limit on time. Send a smaller board.";
        self.0.run(job)?.ok_or_else(|| Refusal::new(Code::Unsupported, detail).into())
    }
}
