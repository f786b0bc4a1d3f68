//! The counts for every length up to some longest, read off the table's rows.
//!
//! Cost: O(n · hops) additions, and the writing of `n` counts. Exact.

use super::{arithmetic::Exact, bottom_up, moves::Moves, survey::Survey};
use crate::{
    domain::{Modulus, keypad::Dialing},
    solver::{Cost, Halt, Job, Plan, big},
};

/// The question of how many numbers there are of each length from 1.
#[derive(Clone, Debug)]
pub struct Sequence {
    /// Which numbers can be dialed.
    pub dialing: Dialing,
    /// The last length.
    pub longest: u64,
    /// What to reduce the counts by.
    pub modulus: Modulus,
    /// Whether the whole counts are wanted too.
    pub exact: bool,
}

/// The answer to a [`Sequence`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    /// The counts, modulo the modulus.
    pub residues: Vec<u64>,
    /// The whole counts in decimal, if they were wanted.
    pub exact: Option<Vec<String>>,
}

impl Sequence {
    /// Measures the graph, and bounds the cost.
    #[must_use]
    pub fn survey(&self) -> Plan<Survey> {
        let survey = Survey::new(Moves::new(&self.dialing));
        let (terms, width) = (self.longest as f64, survey.width(self.longest, self.exact));
        let digits = f64::from(self.modulus.get().ilog10() + 2);
        let nanos = 40.0 + width.sum_nanos(survey.moves.start.len() as f64);
        let residues = Cost { nanos, bytes: 24.0 + 3.0 * digits, answer_bytes: digits } * terms;

        let mut cost = survey.cost() + bottom_up::cost(survey.size, self.longest, width) + residues;
        if self.exact {
            cost =
                cost + big::decimals_cost(terms, survey.bounds(self.longest).term_bits(terms.midpoint(1.0)));
        }
        Plan { steps: survey, cost }
    }

    /// Carries out a plan.
    ///
    /// # Errors
    /// [`Halt::Cancelled`], once the job is cancelled.
    pub fn terms(&self, survey: &Survey, job: &Job) -> Result<Terms, Halt> {
        let graph = survey.graph();
        if !self.exact {
            return Ok(Terms {
                residues: bottom_up::counts(&graph, self.longest, self.modulus, job)?,
                exact: None,
            });
        }
        let counts = bottom_up::counts(&graph, self.longest, Exact, job)?;
        let residues = counts.iter().map(|count| self.modulus.residue(count)).collect();
        let exact = counts.into_iter().map(|count| big::decimal(&count, job)).collect::<Result<_, _>>()?;
        Ok(Terms { residues, exact: Some(exact) })
    }
}
