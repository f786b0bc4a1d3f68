//! A question's graph as its plan knows it: its size, and bounds on its counts.

use std::borrow::Cow;

use super::{
    automaton::Automaton, explored::ExploredGraph, groups::GroupBy, states::StateGraph,
    unrolled::UnrolledGraph,
};
use crate::{
    domain::keypad::{Dialing, Keys},
    solver::{
        Cost, Halt, Job,
        counting::{CountSize, TableSize},
        recurrence::Bounds,
    },
};

/// The lengths of the numbers that a graph must serve.
#[derive(Clone, Copy, Debug)]
pub enum Lengths {
    Only(u64),
    UpTo(u64),
}

/// The graph of a question. A plan hands it on to the run.
#[derive(Clone, Debug)]
pub enum GraphPlan {
    /// It is small, and already built.
    Explored(Box<ExploredGraph>),
    /// It is large, and the run will build it.
    Unrolled(Box<UnrolledGraph>),
}

impl GraphPlan {
    /// The graph for those lengths. Its recurrence holds for each of the counts that `by` asks for.
    pub(crate) fn new(dialing: &Dialing, lengths: Lengths, by: Option<GroupBy>) -> Self {
        let (length, only) = match lengths {
            Lengths::Only(length) => (length, Some(length)),
            Lengths::UpTo(length) => (length, None),
        };
        let automaton = Automaton::new(dialing);
        let explore =
            |automaton| ExploredGraph::new(automaton, only, by).map(|graph| Self::Explored(Box::new(graph)));
        explore(automaton.clone()).unwrap_or_else(|| {
            let unrolled = UnrolledGraph::new(automaton.clone(), length);
            if only.zip(unrolled.longest).is_some_and(|(length, longest)| length > longest) {
                return explore(automaton.restricted_to(Keys::default())).expect("an empty graph is small");
            }
            Self::Unrolled(Box::new(unrolled))
        })
    }

    /// The cost of building the graph.
    pub(crate) fn cost(&self) -> Cost {
        match self {
            Self::Explored(explored) => explored.cost(),
            Self::Unrolled(unrolled) => unrolled.cost(),
        }
    }

    pub(crate) fn build(&self, job: &Job) -> Result<Cow<'_, StateGraph>, Halt> {
        match self {
            Self::Explored(explored) => Ok(Cow::Borrowed(&explored.graph)),
            Self::Unrolled(unrolled) => unrolled.build(job).map(Cow::Owned),
        }
    }

    /// The graph, if it is small.
    pub(crate) fn explored(&self) -> Option<&ExploredGraph> {
        if let Self::Explored(explored) = self { Some(explored) } else { None }
    }

    /// The hops and the rules, if the graph is large and they allow no key twice.
    pub(crate) fn without_repeats(&self) -> Option<&Automaton> {
        let Self::Unrolled(unrolled) = self else { return None };
        unrolled.longest.map(|_| &unrolled.automaton)
    }

    /// A bound on the length of any number, if there is one.
    pub(crate) fn longest(&self) -> Option<u64> {
        match self {
            Self::Explored(explored) => explored.condensation.longest_walk(),
            Self::Unrolled(unrolled) => unrolled.longest,
        }
    }

    /// `length`, or else a shorter one that is also too long for any number, and so has the same counts.
    pub(crate) fn shorten(&self, length: u64) -> u64 {
        self.longest().map_or(length, |longest| length.min(longest + 1))
    }

    /// The size of a table with so many rows.
    pub(crate) fn table_size(&self, rows: u64) -> TableSize {
        match self {
            Self::Explored(explored) => {
                let (states, hops) = explored.size();
                let entries = rows as f64 * states;
                TableSize { entries, edges: rows as f64 * hops, width: states, starts: entries }
            }
            Self::Unrolled(unrolled) => unrolled.size,
        }
    }

    /// Bounds on the counts up to that length, and on their recurrence.
    pub(crate) fn bounds(&self, length: u64) -> Bounds {
        match self {
            Self::Explored(explored) => {
                let bounds = explored.condensation.bounds(length);
                // A count adds up the walks of at most every state.
                Bounds { spare_bits: 1.0 + explored.size().0.max(1.0).log2() + bounds.spare_bits, ..bounds }
            }
            Self::Unrolled(unrolled) => Bounds {
                // Past the longest number, every count is zero.
                order: unrolled.longest.and_then(|longest| longest.try_into().ok()).unwrap_or(usize::MAX),
                stride: 1,
                coefficient_bits: 0.0,
                bits_per_term: 0.0,
                spare_bits: 1.0 + unrolled.count_bits,
            },
        }
    }

    /// The average size of the exact counts up to that length.
    pub(crate) fn count_size(&self, length: u64) -> CountSize {
        CountSize::Bits(self.bounds(length).term_bits(length as f64 / 2.0))
    }
}
