//! The plans for how long a walk takes: to fall off the board, or to reach a square.

use crate::{
    domain::{Code, Leap, Refusal},
    solver::{
        Cost, Plan,
        calibration::board::overhead,
        planner::Shortlist,
        probability::{
            fraction::Fraction,
            methods,
            space::Walk,
            task::{ArrivalTask, ExactLifetimeTask, HittingTime, Lifetime, LifetimeTask},
        },
    },
};

/// Plans the lifetime of a walk that has no target. If it is `exact`, the mean is also found as a fraction.
pub fn lifetime(walk: Walk, exact: bool) -> Result<Plan<(Lifetime, Option<Fraction>)>, Refusal> {
    let (blocked, mut walk) = (walk.blocked_cost(), walk.enclosed());
    let fraction = exact.then(|| ExactLifetimeTask { walk: walk.clone() }).map(|task| {
        Shortlist::new(methods::EXACT_LIFETIME, None).plan(task).expect("the last line takes every walk")
    });
    // Staying put only delays the other moves, so the algorithms need not know of it.
    let stays = walk.leaps.contains(&Leap::STAY);
    walk.leaps.retain(|leap| *leap != Leap::STAY);
    walk.choices -= u32::from(stays);
    let leaps = f64::from(walk.choices);
    let rounded = Shortlist::new(methods::LIFETIME, None).plan_or_refuse(LifetimeTask { walk }, || {
        let detail = "The lifetime did not settle to a relative 1e-9 on this board. Send a smaller one.";
        Refusal::new(Code::Unsupported, detail)
    })?;
    Ok(rounded
        .map(move |lifetime| if stays { delayed(lifetime, leaps) } else { lifetime })
        .zip_some(fraction)
        .plus(blocked))
}

/// The lifetime of a piece that has so many `leaps`, once it may also stay put.
///
/// Each leap then takes a geometric number of moves, with the mean `pace` and the variance `pace`/`leaps`.
fn delayed(Lifetime { mean, variance, decay_rate, log_decay_rate }: Lifetime, leaps: f64) -> Lifetime {
    let pace = (leaps + 1.0) / leaps;
    Lifetime {
        mean: pace * mean,
        variance: pace * (pace * variance + mean / leaps),
        decay_rate: (leaps * decay_rate + 1.0) / (leaps + 1.0),
        log_decay_rate: (log_decay_rate.exp_m1() / pace).ln_1p(),
    }
}

/// Plans the expected number of legal moves to the walk's target, or else back to its start.
pub fn arrival(mut walk: Walk, exact: bool) -> Result<Plan<HittingTime>, Refusal> {
    walk.target.get_or_insert(walk.start);
    let (blocked, walk) = (walk.blocked_cost(), walk.enclosed());
    let target = walk.target.unwrap_or(walk.start);
    let task = ArrivalTask { walk, target, exact };
    let time = Shortlist::new(methods::ARRIVAL, None).plan_or_refuse(task, || {
        let detail = "The time of arrival did not settle to a relative 1e-9 within the limit on time. Send a smaller board.";
        Refusal::new(Code::Unsupported, detail)
    })?;
    Ok(time.plus(blocked + Cost::new(overhead::ANSWER_NANOS, 512.0)))
}
