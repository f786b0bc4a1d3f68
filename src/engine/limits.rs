//! What one question may cost, whatever the load.

use std::time::Duration;

use humantime::format_duration;

use crate::{
    domain::{Code, Refusal},
    solver::Cost,
};

/// The unit of every limit on memory.
pub const MIB: usize = 1 << 20;

/// The bounds that a plan's [`Cost`] must keep.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The time for one request. [`Duration::MAX`] sets no limit.
    pub deadline: Duration,
    /// The memory for all running solves together, and so for any one.
    pub solve_bytes: usize,
}

impl Limits {
    /// The largest size of an answer, or of all the answers in a batch.
    pub const ANSWER_BYTES: usize = 16 * MIB;

    /// Checks that work of this `cost` is within the limits.
    ///
    /// Refuses it as too costly, and names the limit that it is over.
    pub fn check(self, cost: Cost) -> Result<(), Refusal> {
        self.excess(cost).map_or(Ok(()), |detail| Err(Refusal::new(Code::TooCostly, detail)))
    }

    /// The most that a solve which was planned at `cost` may spend beyond that. To be granted more it
    /// starts again, so its planned time counts twice. With no deadline, a fallback gets a minute.
    pub fn room_beyond(self, cost: Cost) -> Cost {
        let nanos = (self.deadline.as_secs_f64() * 1e9 - 2.0 * cost.nanos).min(60e9);
        Cost::new(nanos, self.solve_bytes as f64 - cost.bytes)
    }

    fn excess(self, cost: Cost) -> Option<String> {
        let over = |estimate: f64, limit: f64| estimate.is_nan() || estimate > limit;
        let seconds = cost.nanos / 1e9;
        if over(cost.answer_bytes, Self::ANSWER_BYTES as f64) {
            let (size, limit) = (roughly(cost.answer_bytes / MIB as f64), Self::ANSWER_BYTES / MIB);
            Some(format!("The answer could take {size} MiB, and the limit is {limit} MiB."))
        } else if over(cost.bytes, self.solve_bytes as f64) {
            let (size, limit) = (roughly(cost.bytes / MIB as f64), self.solve_bytes / MIB);
            Some(format!("This could take {size} MiB of memory, and the limit is {limit} MiB."))
        } else if over(seconds, self.deadline.as_secs_f64()) {
            let (time, limit) = (roughly(seconds), format_duration(self.deadline));
            Some(format!("This could take {time} seconds, and the deadline is {limit}."))
        } else {
            None
        }
    }

    /// The refusal for work that was admitted, and did not finish.
    pub fn out_of_time(self) -> Refusal {
        let detail = format!(
            "The deadline of {} passed, waiting included, and the work was stopped. Try again later, or \
             ask for less at once.",
            format_duration(self.deadline),
        );
        Refusal::new(Code::DeadlineExceeded, detail)
    }
}

/// An estimate, written with no more digits than it deserves.
fn roughly(estimate: f64) -> String {
    match estimate {
        ..1.0 => format!("{estimate:.3}"),
        ..100.0 => format!("{estimate:.1}"),
        ..1e6 => format!("{estimate:.0}"),
        ..1e100 => format!("{estimate:.1e}"),
        _ => "over 1e100".to_owned(),
    }
}
