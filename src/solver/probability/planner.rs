//! Chooses how to find the probability after one or many numbers of moves, and then does so.
//!
//! It goes by counts of operations. What plain reasoning settles needs none. The rest goes to the
//! cheapest way that is expected to vouch for it, on the smallest window that serves. What that way
//! withholds goes to the next, if the plan can spare it.

use smallvec::{SmallVec, smallvec};

use super::{Method, Scaled, Walk, method::Way, space::Margin};
use crate::{
    domain::{Code, Refusal},
    solver::{Cost, Halt, Job, Plan, simd::Isa},
};

/// One value for each number of moves. Most questions have just one.
pub type Each<T> = SmallVec<[T; 1]>;

/// One way, with the numbers of moves that it is to answer for.
#[derive(Clone, Debug)]
struct Stage {
    way: Way,
    window: Walk,
    moves: Each<u64>,
    cost: Cost,
}

impl Stage {
    /// The cheapest of `ways` for `moves`, which ascend. A way that suits them all comes first.
    fn cheapest(ways: impl Iterator<Item = Way>, walk: &Walk, moves: &[u64]) -> Option<Self> {
        let window = walk.clone().windowed(*moves.last()?, Margin::Likely);
        let mut best: Option<(bool, Way, Cost)> = None;
        for way in ways {
            // Weighing the other ways would take longer than they could save.
            if best.is_some_and(|(doubtful, _, cost)| !doubtful && cost.nanos < 5000.0) {
                break;
            }
            let doubtful = !way.suits(&window, moves);
            if doubtful && best.is_some_and(|best| !best.0) {
                continue;
            }
            let cost = way.cost(&window, moves);
            if best.is_none_or(|best| (doubtful, cost.nanos) < (best.0, best.2.nanos)) {
                best = Some((doubtful, way, cost));
            }
        }
        best.map(|(_, way, cost)| Self { way, window, moves: moves.into(), cost })
    }
}

/// The steps to the probabilities after some numbers of moves.
#[derive(Clone, Debug)]
pub struct Itinerary {
    walk: Walk,
    forced: Option<Method>,
    /// Each number of moves, with its probability once that is known.
    answers: Each<(u64, Option<Scaled>)>,
    stages: SmallVec<[Stage; 1]>,
    /// What may be spent on answers that the stages withhold.
    spare: Cost,
}

impl Itinerary {
    /// Plans for `moves`, which ascend, by the `forced` method or else the best. That is not
    /// [`Method::Recurrence`], which is [planned apart](super::exact::Census).
    #[must_use]
    pub fn plan(walk: Walk, moves: &[u64], forced: Option<Method>) -> Plan<Self> {
        let foresight = walk.foresight();
        let answers: Each<_> = moves.iter().map(|&k| (k, foresight.after(k))).collect();
        let open = unanswered(&answers);
        let cheapest = |moves| Stage::cheapest(Way::allowed_by(forced).iter().copied(), &walk, moves);
        let mut stages: SmallVec<[Stage; 1]> = cheapest(&open).into_iter().collect();
        // The early points of a curve may need a sweep, where the late ones could not afford it.
        let early =
            if open.len() > 1 { open.partition_point(|&k| !Way::Lanczos.suits(&walk, &[k])) } else { 0 };
        if early > 0
            && let (Some(first), Some(second)) = (cheapest(&open[..early]), cheapest(&open[early..]))
            && first.cost.nanos + second.cost.nanos < stages[0].cost.nanos
        {
            stages = smallvec![first, second];
        }
        let listing = Cost::new(3000.0, 2048.0) + Cost::new(450.0, 96.0) * moves.len() as f64;
        let mut cost = stages.iter().fold(listing, |cost, stage| cost + stage.cost);
        let doubtful = walk.target.is_some() || !walk.is_roomy();
        let spare = spare_beside(cost, doubtful);
        cost.bytes = spare.bytes;
        Plan { steps: Self { walk, forced, answers, stages, spare }, cost }
    }

    /// The method that is planned to give the last answer.
    #[must_use]
    pub fn method(&self) -> Method {
        self.stages.last().map_or(self.forced.unwrap_or(Method::Stencil), |stage| stage.way.method())
    }

    /// The probabilities, and the method that ran last.
    ///
    /// # Errors
    /// If the job is cancelled, or no method that is allowed and affordable can vouch for one.
    pub fn run(mut self, isa: Isa, job: &Job) -> Result<(Each<Scaled>, Method), Halt> {
        let (mut method, mut failed) = (self.method(), SmallVec::<[Way; 4]>::new());
        for stage in &self.stages {
            if !carry_out(stage, &mut self.answers, isa, job)? {
                failed.push(stage.way);
            }
        }
        loop {
            if let Some(known) = self.answers.iter().map(|&(_, answer)| answer).collect() {
                return Ok((known, method));
            }
            let open = unanswered(&self.answers);
            let others = Way::allowed_by(self.forced).iter().copied().filter(|way| !failed.contains(way));
            let affordable = |way: &Way| {
                let stage = Stage::cheapest([*way].into_iter(), &self.walk, &open);
                stage.is_some_and(|stage| {
                    stage.cost.nanos <= self.spare.nanos && stage.cost.bytes <= self.spare.bytes
                })
            };
            let Some(stage) = Stage::cheapest(others.filter(affordable), &self.walk, &open) else {
                return Err(cannot_vouch(self.forced, open[0]).into());
            };
            carry_out(&stage, &mut self.answers, isa, job)?;
            method = stage.way.method();
            failed.push(stage.way);
        }
    }
}

fn unanswered(answers: &[(u64, Option<Scaled>)]) -> Each<u64> {
    answers.iter().filter(|(_, answer)| answer.is_none()).map(|&(k, _)| k).collect()
}

/// Runs a stage, and tells whether it gave every answer that was asked of it.
fn carry_out(
    stage: &Stage,
    answers: &mut [(u64, Option<Scaled>)],
    isa: Isa,
    job: &Job,
) -> Result<bool, Halt> {
    let mut given = 0;
    stage.way.run(&stage.window, &stage.moves, isa, job, |moves, probability| {
        answers[answers.partition_point(|&(k, _)| k < moves)].1 = Some(probability);
        given += 1;
    })?;
    Ok(given == stage.moves.len())
}

/// What a fallback may take beside a plan of that `cost`.
///
/// Fallbacks are rare, so their time is not charged: the deadline still stops them. Their memory
/// must be reserved: enough for the stencil, or for any way if the first choice is `doubtful`.
fn spare_beside(cost: Cost, doubtful: bool) -> Cost {
    let more = if doubtful { (12.0 * cost.bytes + 1e6).min(6e7) } else { cost.bytes / 2.0 };
    Cost::new(patience(cost), cost.bytes + more)
}

/// How long work that was planned at `cost` may run on when the plan proves wrong, in nanoseconds.
///
/// Work that passed for quick shares a lane with other quick work, so it may not run on for long.
pub(super) fn patience(cost: Cost) -> f64 {
    if cost.nanos <= Cost::QUICK_NANOS { 5e7 } else { 8e9 }
}

/// The refusal for a result whose error may be too large.
pub(super) fn cannot_vouch(forced: Option<Method>, moves: u64) -> Refusal {
    let limit = format!("at k={moves}, rounding could take it past the promised accuracy");
    match forced {
        Some(method) => Refusal::unsupported(
            "method",
            format!("`{method}` cannot vouch for this answer: {limit}. Leave out `method`."),
        ),
        None => Refusal::new(
            Code::Unsupported,
            format!(
                "The planned method cannot vouch for this answer: {limit}, and a surer one would take \
                 far longer. Send a smaller `k`, or on /probability force a `method`."
            ),
        ),
    }
}
