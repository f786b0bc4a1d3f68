//! The numbers themselves: a page of them in ASCII order, or a uniform sample.

use super::{bottom_up, directory::Directory, moves::Moves, survey::Survey};
use crate::{
    domain::{big::Natural, keypad::Dialing},
    solver::{Cost, Halt, Job, Plan, big},
};

/// The question of which numbers of one length there are.
#[derive(Clone, Debug)]
pub struct Numbers {
    /// Which numbers can be dialed.
    pub dialing: Dialing,
    /// Their length, which is at least 1.
    pub length: u64,
    /// The most to list.
    pub limit: u64,
    /// Which to list.
    pub pick: Pick,
}

/// Which of the numbers to list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pick {
    /// Those that come after so many others.
    Page {
        /// How many to pass over.
        offset: Natural,
    },
    /// Independent, uniform draws.
    Sample {
        /// What decides the draws.
        seed: u64,
    },
}

/// The answer to [`Numbers`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// The numbers that were picked.
    pub numbers: Vec<String>,
    /// How many there are in all.
    pub total: Natural,
    /// Where the next page begins, if there is one.
    pub next_offset: Option<Natural>,
}

impl Numbers {
    /// Measures the graph, and bounds the cost.
    #[must_use]
    pub fn survey(&self) -> Plan<Survey> {
        let survey = Survey::new(Moves::for_length(&self.dialing, self.length));
        let (bounds, width) = (survey.bounds(self.length), survey.width(self.length, true));
        let (length, size, degree) = (self.length as f64, survey.size, survey.size.degree());
        let kept_rows = Cost::new(30.0 + 0.4 * width.bytes(), width.bytes()) * (length * (size.states + 2.0));

        let total_bits = bounds.term_bits(length);
        let (listed, nanos_per_key) = match self.pick {
            // Where counts grow slowly, a number may share little with the one before it.
            Pick::Page { .. } if bounds.bits_per_term == 0.0 => (total_bits.exp2(), 12.0 + 3.0 * degree),
            Pick::Page { .. } => (total_bits.exp2(), 8.0),
            Pick::Sample { .. } => (f64::INFINITY, 35.0 + 0.45 * width.sum_nanos(degree)),
        };
        let number = Cost {
            nanos: 200.0 + length * nanos_per_key,
            bytes: 128.0 + 4.0 * length + big::bytes(total_bits),
            answer_bytes: length + 3.0,
        };
        let cost = survey.cost()
            + bottom_up::cost(size, self.length, width)
            + kept_rows
            + number * listed.min(self.limit as f64)
            + big::decimals_cost(2.0, total_bits);
        Plan { steps: survey, cost }
    }

    /// Carries out a plan.
    ///
    /// # Errors
    /// [`Halt::Cancelled`], once the job is cancelled.
    pub fn list(&self, survey: &Survey, job: &Job) -> Result<Listing, Halt> {
        let directory = Directory::new(survey.graph(), self.length, job)?;
        let (numbers, next_offset) = match &self.pick {
            Pick::Page { offset } => {
                let numbers = directory.page(offset, self.limit, job)?;
                let next = offset + Natural::from(numbers.len());
                (numbers, (next < directory.total).then_some(next))
            }
            Pick::Sample { seed } => (directory.sample(*seed, self.limit, job)?, None),
        };
        Ok(Listing { numbers, total: directory.total, next_offset })
    }
}
