//! The shortest linear recurrence of the counts, and how fast they grow.
//!
//! The graph bounds its order, and twice that many counts then settle it. Exact, but for the
//! growth, which is right to a relative 10⁻¹².

use super::{arithmetic::Exact, bottom_up, growth, moves::Moves, recurrence, survey::Survey};
use crate::{
    domain::keypad::Dialing,
    solver::{
        Cost, Halt, Job, Plan, big,
        recurrence::{Bounds, Recurrence},
    },
};

/// The rule that gives the count for every length.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    /// The shortest recurrence, whose term `k` is the count for the length `k + 1`.
    pub recurrence: Recurrence,
    /// The largest modulus among its roots, or 0 if it has none.
    pub growth: f64,
}

impl Formula {
    /// Measures the graph, and bounds the cost of finding it and of writing it.
    #[must_use]
    pub fn survey(dialing: &Dialing) -> Plan<Survey> {
        let survey = Survey::new(Moves::new(dialing));
        let order = most_initial_terms(&survey);
        let rows = 2 * order as u64;
        let bounds = Bounds { order, ..survey.bounds(rows) };
        let (order, core) = (order as f64, survey.moves.core().len() as f64);

        let cost = survey.cost()
            + bottom_up::cost(survey.size, rows, survey.width(rows, true))
            + bounds.shortest_cost()
            + Cost::new(growth::SQUARINGS as f64 * core * (60.0 + core * (6.0 + core)), 16.0 * core * core)
            + big::decimals_cost(order, bounds.coefficient_bits)
            + big::decimals_cost(order, bounds.term_bits(order / 2.0));
        Plan { steps: survey, cost }
    }

    /// Carries out a plan.
    ///
    /// # Errors
    /// [`Halt::Cancelled`], once the job is cancelled.
    pub fn find(survey: &Survey, job: &Job) -> Result<Self, Halt> {
        let counts = recurrence::first_counts(survey, 2 * most_initial_terms(survey), Exact, job)?;
        Ok(Self { recurrence: Recurrence::shortest(&counts, job)?, growth: growth::rate(&survey.moves) })
    }
}

fn most_initial_terms(survey: &Survey) -> usize {
    survey.classes.len() * survey.repeats + survey.transient()
}
