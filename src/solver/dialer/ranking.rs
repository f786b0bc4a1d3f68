//! Ranking and unranking: from a number to its position in ASCII order and back, without listing the
//! numbers before it.
//!
//! The bottom-up table says how many numbers go on with each choice of key, so either is found one key
//! at a time. A sample is the numbers at random ranks.
//!
//! Cost: the whole table in big integers, and O(n · degree) steps for each number. Exact.

use crate::{
    domain::{
        big::{Natural, prelude::*},
        keypad::Key,
    },
    solver::{
        Cost, Halt, Job,
        calibration::dialer::numbers as time,
        counting::next_row,
        dialer::graph::{GraphPlan, StateGraph},
        graph::Targets,
    },
};

/// The table that orders all the numbers of one length. A number is held as the states of its walk.
pub struct RankTable<'a> {
    graph: &'a StateGraph,
    /// For each position in a number and each state, the ways to finish from there.
    ways: Vec<Vec<Natural>>,
    /// How many numbers there are.
    pub total: Natural,
}

impl<'a> RankTable<'a> {
    /// The cost of building the graph, and then the table for that length.
    pub fn cost(graph: &GraphPlan, length: u64) -> Cost {
        let count_size = graph.count_size(length);
        let kept_count = Cost::new(
            time::KEPT_COUNT_NANOS + time::KEPT_BYTE_NANOS * count_size.bytes(),
            count_size.bytes(),
        );
        // The list that holds a row takes no more than two counts do.
        let kept_rows = kept_count * (graph.table_size(length).entries + 2.0 * length as f64);
        graph.cost() + graph.table_size(length).cost(length, count_size) + kept_rows
    }

    pub fn new(graph: &'a StateGraph, length: u64, job: &Job) -> Result<Self, Halt> {
        let mut row: Vec<Natural> =
            graph.layer(length - 1).states.iter().map(|state| state.is_end.into()).collect();
        let mut ways = Vec::new();
        for position in (0..length - 1).rev() {
            job.advance(length - position, length)?;
            let earlier = next_row(&graph.layer(position).hops, &row, job)?;
            ways.push(std::mem::replace(&mut row, earlier));
        }
        let total = graph.starts().map(|start| &row[start]).sum();
        ways.push(row);
        ways.reverse();
        Ok(Self { graph, ways, total })
    }

    /// How many numbers come before `number`, which is one of them.
    pub fn rank(&self, number: &[Key]) -> Natural {
        let (mut rank, mut last) = (Natural::ZERO, 0);
        for (position, (&key, ways)) in number.iter().zip(&self.ways).enumerate() {
            for state in self.choices(position, last) {
                if self.key(position, state) == key {
                    last = state;
                    break;
                }
                rank += &ways[state];
            }
        }
        rank
    }

    /// Up to `limit` numbers, from that of rank `offset` on.
    pub fn page(&self, offset: &Natural, limit: u64, job: &Job) -> Result<Vec<String>, Halt> {
        let mut numbers = Vec::new();
        let mut walk = (*offset < self.total).then(|| self.finish(Vec::new(), offset.clone()));
        while let Some(current) = walk.filter(|_| (numbers.len() as u64) < limit) {
            job.advance(numbers.len() as u64, limit)?;
            numbers.push(
                current
                    .iter()
                    .enumerate()
                    .map(|(position, &state)| self.key(position, state).label())
                    .collect(),
            );
            walk = self.successor(current);
        }
        Ok(numbers)
    }

    /// Makes `limit` uniform draws. They grow a key at a time together, so that each row is fetched from memory once.
    pub fn sample(&self, seed: u64, limit: u64, job: &Job) -> Result<Vec<String>, Halt> {
        if self.total == 0 {
            return Ok(Vec::new());
        }
        let mut random = fastrand::Rng::with_seed(seed);
        let draw = |_| (String::with_capacity(self.ways.len()), 0, below(&self.total, &mut random));
        let mut draws: Vec<_> = (0..limit).map(draw).collect();
        for (position, ways) in self.ways.iter().enumerate() {
            job.advance(position as u64, self.ways.len() as u64)?;
            for (number, last, rank) in &mut draws {
                *last = choose(self.choices(position, *last), ways, rank);
                number.push(self.key(position, *last).label());
            }
        }
        Ok(draws.into_iter().map(|(number, ..)| number).collect())
    }

    /// The number of that rank among those that begin with `walk`. The rank is less than their count.
    fn finish(&self, mut walk: Vec<usize>, mut rank: Natural) -> Vec<usize> {
        for ways in &self.ways[walk.len()..] {
            walk.push(choose(self.choices_after(&walk), ways, &mut rank));
        }
        walk
    }

    /// The next number in order. It raises the last key that can be raised, and takes the lowest keys
    /// from there on.
    fn successor(&self, mut walk: Vec<usize>) -> Option<Vec<usize>> {
        loop {
            let last = walk.pop()?;
            let mut later = self.choices_after(&walk).skip_while(|&state| state != last).skip(1);
            if let Some(raised) = later.find(|&state| self.ways[walk.len()][state] > 0) {
                walk.push(raised);
                return Some(self.finish(walk, Natural::ZERO));
            }
        }
    }

    /// The states that can stand at `position`, if the state before it, where there is one, is `last`.
    fn choices(&self, position: usize, last: usize) -> Targets<'a> {
        match position.checked_sub(1) {
            Some(before) => self.graph.layer(before as u64).hops.next(last),
            None => self.graph.starts(),
        }
    }

    /// The states that can follow `walk`.
    fn choices_after(&self, walk: &[usize]) -> Targets<'a> {
        self.choices(walk.len(), walk.last().copied().unwrap_or_default())
    }

    fn key(&self, position: usize, state: usize) -> Key {
        self.graph.layer(position as u64).states[state].key
    }
}

/// The state with which the number of that rank goes on. The numbers that go on with an earlier
/// choice are subtracted from `rank`.
fn choose(choices: Targets, ways: &[Natural], rank: &mut Natural) -> usize {
    for state in choices {
        if *rank < ways[state] {
            return state;
        }
        *rank -= &ways[state];
    }
    unreachable!("a rank is below the sum of the ways that its choices have")
}

/// A uniform draw from 0 to just under `bound`, which is not zero.
pub fn below(bound: &Natural, random: &mut fastrand::Rng) -> Natural {
    let bits = bound.significant_bits();
    loop {
        let words = (0..bits.div_ceil(64)).map(|_| random.u64(..)).collect();
        let draw = Natural::from_owned_limbs_asc(words).mod_power_of_2(bits);
        // Up to half of the draws are too high. Drawing again keeps the rest equally likely.
        if draw < *bound {
            return draw;
        }
    }
}
