//! The exact number of walks, and the probability as a fraction.
//!
//! It sweeps the classes of squares in big integers: O(k² × classes × leaps) word additions. The
//! counts obey a linear recurrence of order at most the number of classes, so for a large k it
//! sweeps only far enough to find that, and jumps along it: O(classes × k log k).

use std::f64::consts::LOG10_2;

use super::{Fraction, fraction::rounded};
use crate::{
    domain::big::{Integer, Natural, prelude::*},
    solver::{
        Cost, Halt, Job, Plan, big,
        probability::{
            Scaled, Walk,
            space::{Classes, Fold, Margin},
        },
        recurrence::{Bounds, Recurrence},
    },
};

/// The highest order of a recurrence that is ever sought.
const HIGHEST_ORDER: u64 = 4000;

/// The steps to an exact count.
#[derive(Clone, Debug)]
pub struct Census {
    walk: Walk,
    moves: u64,
    approach: Approach,
}

#[derive(Clone, Copy, Debug)]
enum Approach {
    /// The count is 0 or 1, by plain reasoning.
    Foregone(bool),
    Sweep,
    Jump,
}

/// An exact count.
pub struct Tally {
    /// The sequences of moves that qualify.
    pub walks: Natural,
    /// Their share of all the sequences.
    pub fraction: Fraction,
    /// The same, rounded.
    pub probability: Scaled,
}

impl Census {
    /// Plans the count. The cost includes writing its three numbers in decimal, if `written`.
    #[must_use]
    pub fn plan(walk: Walk, moves: u64, written: bool) -> Plan<Self> {
        if let Some(probability) = walk.foresight().after(moves) {
            let approach = Approach::Foregone(!probability.is_zero());
            return Plan { steps: Self { walk, moves, approach }, cost: Cost::new(2000.0, 512.0) };
        }
        let walk = walk.windowed(moves, Margin::Whole);
        let (classes, leaps) = (Fold::of(&walk).size(), walk.leaps.len() as f64);
        let bounds = Bounds {
            order: classes.try_into().unwrap_or(usize::MAX),
            stride: if walk.keeps_colours_apart() { 2 } else { 1 },
            // The roots' mean square is at most the number of leaps.
            coefficient_bits: classes as f64 * (1.0 + leaps.sqrt()).log2(),
            bits_per_term: walk.growth().max(1.0).log2(),
            spare_bits: 16.0 + (classes as f64).log2(),
        };
        let sweeps = |moves: u64| {
            let (bits, sums) =
                (bounds.term_bits(moves as f64), moves as f64 * classes as f64 * (leaps + 1.0));
            let nanos = sums * (30.0 + 0.9 * big::words(bits / 2.0));
            Classes::cost(&walk) + Cost::new(nanos, 4.0 * classes as f64 * big::bytes(bits))
        };
        let jump = (classes <= HIGHEST_ORDER && 2 * classes < moves)
            .then(|| sweeps(2 * classes) + bounds.shortest_cost() + bounds.term_cost(moves));
        let (approach, counting) = match (sweeps(moves), jump) {
            (sweep, Some(jump)) if jump.nanos < sweep.nanos => (Approach::Jump, jump),
            (sweep, _) => (Approach::Sweep, sweep),
        };
        let (above, below) = (bounds.term_bits(moves as f64), moves as f64 * f64::from(walk.choices).log2());
        let mut cost = counting + Cost::new(2000.0, 3.0 * big::bytes(below));
        if !walk.choices.is_power_of_two() {
            cost = cost + big::multiply_cost(below / 2.0, below / 2.0) * 2.0;
        }
        if written {
            cost = cost + big::decimal_cost(above) * 2.0 + big::decimal_cost(below);
            cost.answer_bytes = (2.0 * above + below) * LOG10_2 + 512.0;
        }
        Plan { steps: Self { walk, moves, approach }, cost }
    }

    /// Counts the walks.
    ///
    /// # Errors
    /// If the job is cancelled.
    pub fn run(&self, job: &Job) -> Result<Tally, Halt> {
        let walks = match self.approach {
            Approach::Foregone(certain) => u32::from(certain).into(),
            Approach::Sweep => self.sweep(&Classes::of(&self.walk, job)?, self.moves, job, |_| ())?,
            Approach::Jump => {
                let (classes, mut terms) = (Classes::of(&self.walk, job)?, Vec::new());
                let enough = 2 * classes.squares.len() as u64;
                self.sweep(&classes, enough, job, |count| terms.push(Integer::from(count)))?;
                Recurrence::shortest(&terms, job)?.term(self.moves, job)?.unsigned_abs()
            }
        };
        let fraction = Fraction::over_power(&walks, self.walk.choices, self.moves, job)?;
        Ok(Tally { probability: self.walk.chance(rounded(&walks), self.moves), walks, fraction })
    }

    /// The count after `moves` moves. `earlier` sees those before it.
    fn sweep(
        &self,
        classes: &Classes,
        moves: u64,
        job: &Job,
        mut earlier: impl FnMut(&Natural),
    ) -> Result<Natural, Halt> {
        let mut counts = classes.endings(&self.walk, &Natural::ONE, &Natural::ZERO);
        let mut longer = counts.clone();
        for done in 0..moves {
            earlier(&counts[classes.start]);
            for (count, moves) in longer.iter_mut().zip(classes.moves()) {
                job.checkpoint()?;
                let mut terms = moves.iter().map(|&next| &counts[next]);
                // Copying into the old count reuses its memory.
                count.clone_from(terms.next().unwrap_or(&Natural::ZERO));
                terms.for_each(|term| *count += term);
            }
            std::mem::swap(&mut counts, &mut longer);
            job.advance(done + 1, moves)?;
        }
        Ok(counts.swap_remove(classes.start))
    }
}
