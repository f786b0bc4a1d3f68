//! The plan for the probabilities after some numbers of moves: one, or the points of a curve.

use crate::{
    domain::{Code, Refusal},
    solver::{
        Cost, Halt, Job, Plan,
        calibration::board::overhead,
        planner::{Choice, Shortlist},
        probability::{
            methods,
            methods::spectral,
            space::{Component, Margin, Walk},
            task::{Method, PerMove, SurvivalTask},
        },
        scaled::Scaled,
    },
};

/// Some of the numbers of moves, with the algorithm that was chosen for them.
struct Stage {
    task: SurvivalTask,
    choice: Choice<SurvivalTask>,
}

/// Plans the probabilities after `moves`, which ascend, by the `forced` method or else the best. The
/// result names the method that ran last.
///
/// It halts if no algorithm that is allowed and affordable can bound the error of one of them.
pub fn survival(walk: Walk, moves: &[u64], forced: Option<Method>) -> Plan<(PerMove<Scaled>, Method)> {
    let (blocked, walk) = (walk.blocked_cost(), walk.enclosed());
    // Far from every edge a legal walk is a plain one, which has more methods.
    let ignores_edges =
        walk.legal && forced.is_none() && moves.last().is_some_and(|&k| walk.edges_seem_negligible(k));
    let walk = if ignores_edges { walk.legal(false) } else { walk };
    let feasibility = walk.feasibility();
    let never_leaves = walk.board.is_endless() && walk.target.is_none();
    let known = |k| if never_leaves { Some(Scaled::ONE) } else { feasibility.after(k) };
    let mut answers: PerMove<_> = moves.iter().map(|&k| (k, known(k))).collect();
    let open: PerMove<u64> = answers.iter().filter(|(_, known)| known.is_none()).map(|&(k, _)| k).collect();
    let stages = stages(&shortlist(&walk, forced), &walk, &open);

    let listing = Cost::new(overhead::SURVIVAL_NANOS, 2048.0)
        + Cost::new(overhead::POINT_NANOS, 96.0) * moves.len() as f64;
    let cost = stages.iter().fold(listing + blocked, |cost, stage| cost + stage.choice.cost());
    Plan::new(cost, move |job| {
        let mut method = forced.unwrap_or(Method::Stencil);
        if forced.is_some() && stages.is_empty() && !open.is_empty() && !walk.is_plain() {
            return Err(board_refusal(method, &walk).into());
        }
        for stage in stages {
            method = stage.run(&walk, forced, &mut answers, job)?.unwrap_or(method);
        }
        let checked = |&(k, found): &(u64, Option<Scaled>)| match found {
            Some(probability) if walk.stand_in_may_differ(k, probability) => Err(endless_refusal(k)),
            Some(probability) if ignores_edges && !walk.edges_are_negligible(k, probability) => {
                Err(accuracy_refusal(forced, k))
            }
            _ => found.ok_or_else(|| accuracy_refusal(forced, k)),
        };
        Ok((answers.iter().map(checked).collect::<Result<_, _>>()?, method))
    })
}

/// The method that [`survival`] tries first for so many moves, if any has to run.
pub fn first_method(walk: &Walk, moves: u64) -> Option<Method> {
    shortlist(walk, None).cheapest(&survival_task(walk, &[moves])?)?.method
}

fn shortlist(walk: &Walk, forced: Option<Method>) -> Shortlist<SurvivalTask> {
    Shortlist::new(if walk.legal { methods::LEGAL } else { methods::SURVIVAL }, forced)
}

impl Stage {
    /// Fills in this stage's `answers`, with fallbacks for those that are withheld, and tells which
    /// method ran last.
    fn run(
        mut self,
        walk: &Walk,
        forced: Option<Method>,
        answers: &mut [(u64, Option<Scaled>)],
        job: &Job,
    ) -> Result<Option<Method>, Halt> {
        loop {
            let mut withheld = PerMove::new();
            for (&k, probability) in self.task.moves.iter().zip(self.choice.run(&self.task, job)?) {
                answers[answers.partition_point(|&(moves, _)| moves < k)].1 = probability;
                withheld.extend(probability.is_none().then_some(k));
            }
            let Some(mut task) = survival_task(walk, &withheld) else { return Ok(self.choice.method) };
            count_classes(&mut task.walk, self.choice.cost(), job)?;
            let fallback = self.choice.fallback(&task, job)?;
            self = Self { task, choice: fallback.ok_or_else(|| accuracy_refusal(forced, withheld[0]))? };
        }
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
fn stages(shortlist: &Shortlist<SurvivalTask>, walk: &Walk, moves: &[u64]) -> Vec<Stage> {
    let stage = |shortlist: &Shortlist<_>, moves: &[u64]| {
        let task = survival_task(walk, moves)?;
        Some(Stage { choice: shortlist.cheapest(&task)?, task })
    };
    let Some(whole) = stage(shortlist, moves) else { return Vec::new() };
    let mut best = vec![whole];
    if moves.len() == 1 {
        return best;
    }
    let nanos = |stages: &[Stage]| stages.iter().map(|stage| stage.choice.cost().nanos).sum::<f64>();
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

/// The refusal for a method that needs a plain board.
fn board_refusal(method: Method, walk: &Walk) -> Refusal {
    let obstacle = if walk.slides.is_empty() { "blocked squares" } else { "a sliding piece" };
    let detail = format!("`{method}` cannot take {obstacle} in this question. Leave out `method`.");
    Refusal::unsupported("method", detail)
}

/// The refusal for a walk that is too long for the endless board's stand-in.
fn endless_refusal(moves: u64) -> Refusal {
    let detail = format!(
        "The endless board is worked out on one that is 10^9 squares wide, and at k={moves} its edges could \
         change the answer. Send a smaller `k`: for a knight, up to about 10^15."
    );
    Refusal::unsupported("k", detail)
}

/// The refusal for a probability whose error may be too large.
pub(super) fn accuracy_refusal(forced: Option<Method>, moves: u64) -> Refusal {
    let limit = format!("at k={moves}, rounding could take it past the promised accuracy");
    match forced {
        Some(Method::Spectral) => Refusal::unsupported(
            "method",
            format!(
                "`spectral` cannot bound the error of this answer at k={moves}. {} Leave out `method`.",
                spectral::NEEDS
            ),
        ),
        Some(method) => Refusal::unsupported(
            "method",
            format!("`{method}` cannot bound the error of this answer: {limit}. Leave out `method`."),
        ),
        None => Refusal::new(
            Code::Unsupported,
            format!(
                "The planned method cannot bound the error of this answer: {limit}, and a surer one would \
                 pass the limits on time or memory."
            ),
        ),
    }
}
