//! The numbers themselves: a page of them in ASCII order, or a uniform sample.
//!
//! The table of ways to finish says how many numbers lie behind each choice of key, so the number
//! of any rank is found one key at a time. A sample is the numbers at random ranks.
//!
//! Cost: the whole table in big integers, and O(n · degree) steps for each number. Exact.

use super::{arithmetic::Exact, bottom_up, graph::Graph, moves::Moves, survey::Survey};
use crate::{
    domain::{
        big::{Natural, prelude::*},
        keypad::Dialing,
    },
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
        let (size, bounds, width) =
            (survey.size, survey.bounds(self.length), survey.width(self.length, true));
        let (length, degree) = (self.length as f64, size.hops / size.states.max(1.0));
        let kept_rows = Cost::new(30.0 + 0.4 * width.bytes(), width.bytes()) * (length * (size.states + 2.0));

        let total_bits = bounds.term_bits(length);
        let (listed, nanos_per_key) = match self.pick {
            // Where counts grow slowly, a number may share little with the one before it.
            Pick::Page { .. } if bounds.bits_per_term == 0.0 => (total_bits.exp2(), 8.0 + 2.0 * degree),
            Pick::Page { .. } => (total_bits.exp2(), 4.0),
            Pick::Sample { .. } => (f64::INFINITY, 20.0 + 0.7 * width.sum_nanos(degree)),
        };
        let number = Cost {
            nanos: 100.0 + length * nanos_per_key,
            bytes: 64.0 + 4.0 * length,
            answer_bytes: length + 3.0,
        };
        let cost = size.cost()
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

/// All the numbers of one length, in order. A number is held as the states of its walk.
struct Directory {
    graph: Graph,
    /// For each place in a number and each state, the ways to finish from there.
    ways: Vec<Vec<Natural>>,
    total: Natural,
}

impl Directory {
    fn new(graph: Graph, length: u64, job: &Job) -> Result<Self, Halt> {
        let mut ways = Vec::new();
        let first_place = bottom_up::sweep(&graph, length, Exact, job, |row| ways.push(row.to_vec()))?;
        ways.reverse();
        Ok(Self { total: bottom_up::total(&graph, &first_place, Exact), graph, ways })
    }

    fn page(&self, offset: &Natural, limit: u64, job: &Job) -> Result<Vec<String>, Halt> {
        let mut numbers = Vec::new();
        let mut walk = self.finish(Vec::new(), offset.clone());
        while let Some(current) = walk.filter(|_| (numbers.len() as u64) < limit) {
            job.advance(numbers.len() as u64, limit)?;
            numbers.push(self.spell(&current));
            walk = self.successor(current);
        }
        Ok(numbers)
    }

    fn sample(&self, seed: u64, limit: u64, job: &Job) -> Result<Vec<String>, Halt> {
        let (mut random, bits) = (fastrand::Rng::with_seed(seed), self.total.significant_bits());
        let mut numbers = Vec::new();
        while (numbers.len() as u64) < limit && self.total > 0 {
            job.advance(numbers.len() as u64, limit)?;
            // Up to half of the ranks are too high. Drawing again keeps the rest equally likely.
            let words = (0..bits.div_ceil(64)).map(|_| random.u64(..)).collect();
            let rank = Natural::from_owned_limbs_asc(words).mod_power_of_2(bits);
            numbers.extend(self.finish(Vec::new(), rank).map(|walk| self.spell(&walk)));
        }
        Ok(numbers)
    }

    /// The number of that rank among those that begin with `walk`, if there are so many.
    fn finish(&self, mut walk: Vec<usize>, mut rank: Natural) -> Option<Vec<usize>> {
        for ways in &self.ways[walk.len()..] {
            let mut choices = self.choices(&walk).iter().copied();
            let mut state = choices.next()?;
            while rank >= ways[state] {
                rank -= &ways[state];
                state = choices.next()?;
            }
            walk.push(state);
        }
        Some(walk)
    }

    /// The next number: the last key that can be raised is raised, and the rest are the lowest.
    fn successor(&self, mut walk: Vec<usize>) -> Option<Vec<usize>> {
        loop {
            let last = walk.pop()?;
            let mut later = self.choices(&walk).iter().skip_while(|&&state| state != last).skip(1);
            if let Some(&raised) = later.find(|&&state| self.ways[walk.len()][state] > 0) {
                walk.push(raised);
                return self.finish(walk, Natural::ZERO);
            }
        }
    }

    fn choices(&self, walk: &[usize]) -> &[usize] {
        walk.last().map_or(&self.graph.starts, |&state| &self.graph.states[state].next)
    }

    fn spell(&self, walk: &[usize]) -> String {
        walk.iter().map(|&state| self.graph.states[state].key.label()).collect()
    }
}
