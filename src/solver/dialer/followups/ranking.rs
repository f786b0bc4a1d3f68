//! Unranking: finding the number at any position in ASCII order, without listing those before it.
//!
//! The bottom-up table says how many numbers go on with each choice of key, so the number of any rank
//! is found one key at a time. A sample is the numbers at random ranks.
//!
//! Cost: the whole table in big integers, and O(n · degree) steps for each number. Exact.

use crate::{
    domain::big::{Natural, prelude::*},
    solver::{
        Halt, Job,
        arithmetic::Exact,
        dialer::{graph::StateGraph, methods::bottom_up},
    },
};

/// The table that orders all the numbers of one length. A number is held as the states of its walk.
pub struct RankTable {
    graph: StateGraph,
    /// For each position in a number and each state, the ways to finish from there.
    ways: Vec<Vec<Natural>>,
    /// How many numbers there are.
    pub total: Natural,
}

impl RankTable {
    pub fn new(graph: StateGraph, length: u64, job: &Job) -> Result<Self, Halt> {
        let mut ways = Vec::new();
        let first_position = bottom_up::sweep(&graph, length, Exact, job, |row| ways.push(row.to_vec()))?;
        ways.reverse();
        Ok(Self { total: bottom_up::total(&graph, &first_position, Exact), graph, ways })
    }

    /// Up to `limit` numbers, from that of rank `offset` on.
    pub fn page(&self, offset: &Natural, limit: u64, job: &Job) -> Result<Vec<String>, Halt> {
        let mut numbers = Vec::new();
        let mut walk = (*offset < self.total).then(|| self.finish(Vec::new(), offset.clone()));
        while let Some(current) = walk.filter(|_| (numbers.len() as u64) < limit) {
            job.advance(numbers.len() as u64, limit)?;
            numbers.push(current.iter().map(|&state| self.label(state)).collect());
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
        let draw = |_| (String::with_capacity(self.ways.len()), None, below(&self.total, &mut random));
        let mut draws: Vec<_> = (0..limit).map(draw).collect();
        for (position, ways) in (0..).zip(&self.ways) {
            job.advance(position, self.ways.len() as u64)?;
            for (number, last, rank) in &mut draws {
                let state = choose(self.choices(*last), ways, rank);
                number.push(self.label(state));
                *last = Some(state);
            }
        }
        Ok(draws.into_iter().map(|(number, ..)| number).collect())
    }

    /// The number of that rank among those that begin with `walk`. The rank is less than their count.
    fn finish(&self, mut walk: Vec<usize>, mut rank: Natural) -> Vec<usize> {
        for ways in &self.ways[walk.len()..] {
            walk.push(choose(self.choices(walk.last().copied()), ways, &mut rank));
        }
        walk
    }

    /// The next number in order. It raises the last key that can be raised, and takes the lowest keys
    /// from there on.
    fn successor(&self, mut walk: Vec<usize>) -> Option<Vec<usize>> {
        loop {
            let last = walk.pop()?;
            let mut later =
                self.choices(walk.last().copied()).iter().skip_while(|&&state| state != last).skip(1);
            if let Some(&raised) = later.find(|&&state| self.ways[walk.len()][state] > 0) {
                walk.push(raised);
                return Some(self.finish(walk, Natural::ZERO));
            }
        }
    }

    /// The states that can follow `last`, or begin a number.
    fn choices(&self, last: Option<usize>) -> &[usize] {
        last.map_or(&self.graph.starts, |state| &self.graph.states[state].next)
    }

    fn label(&self, state: usize) -> char {
        self.graph.states[state].key.label()
    }
}

/// The state with which the number of that rank goes on. The numbers that go on with an earlier
/// choice are subtracted from `rank`.
fn choose(choices: &[usize], ways: &[Natural], rank: &mut Natural) -> usize {
    for &state in choices {
        if *rank < ways[state] {
            return state;
        }
        *rank -= &ways[state];
    }
    unreachable!("a rank is below the sum of the ways that its choices have")
}

/// A uniform draw from 0 to just under `bound`, which is not zero.
fn below(bound: &Natural, random: &mut fastrand::Rng) -> Natural {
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
