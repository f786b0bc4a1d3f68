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
            let (size, limit) = (roughly(cost.answer_bytes, SIZES), Self::ANSWER_BYTES / MIB);
            Some(format!("The answer could take {size}, and the limit is {limit} MiB."))
        } else if over(cost.bytes, self.solve_bytes as f64) {
            let (size, limit) = (roughly(cost.bytes, SIZES), self.solve_bytes / MIB);
            Some(format!("This could take {size} of memory, and the limit is {limit} MiB."))
        } else if over(seconds, self.deadline.as_secs_f64()) {
            let (time, limit) = (roughly(seconds, TIMES), format_duration(self.deadline));
            Some(format!("This could take {time}, and the deadline is {limit}."))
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

/// Units in ascending order, each with its size in bytes or in seconds.
type Units = &'static [(&'static str, f64)];

const SIZES: Units = &[("MiB", MIB as f64), ("GiB", (1u64 << 30) as f64), ("TiB", (1u64 << 40) as f64)];
const TIMES: Units =
    &[("seconds", 1.0), ("minutes", 60.0), ("hours", 3600.0), ("days", 86_400.0), ("years", 31_557_600.0)];

/// An estimate in the largest unit that it holds twice, with no more digits than it deserves.
fn roughly(estimate: f64, units: Units) -> String {
    let (unit, size) = units.iter().rfind(|(_, size)| estimate >= 2.0 * size).unwrap_or(&units[0]);
    match estimate / size {
        amount @ ..1.0 => format!("{amount:.3} {unit}"),
        amount @ ..100.0 => format!("{amount:.1} {unit}"),
        amount @ ..1e4 => format!("{amount:.0} {unit}"),
        _ => format!("over 10,000 {}", units[units.len() - 1].0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_is_written_in_a_unit_that_suits_it() {
        for (estimate, units, words) in [
            (42.0, TIMES, "42.0 seconds"),
            (9000.0, TIMES, "2.5 hours"),
            (f64::NAN, TIMES, "over 10,000 years"),
            (600.0 * MIB as f64, SIZES, "600 MiB"),
            (1e20, SIZES, "over 10,000 TiB"),
        ] {
            assert_eq!(roughly(estimate, units), words);
        }
    }
}
