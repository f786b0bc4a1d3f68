//! The groups in which numbers are counted, and the walks that give a count for each.
//!
//! A sweep gives a count for each group of starts. To count by the last key, every hop is turned around.

use strum::{Display, EnumString, VariantNames};

use super::states::{GraphLayer, StateGraph, Vertex};
use crate::{
    domain::keypad::{Dialing, Key, Keys},
    solver::{
        Halt, Job,
        counting::{Layer, Walks},
        graph::Digraph,
    },
};

/// The key of a number by which counts are broken down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum GroupBy {
    /// Its first key.
    Start,
    /// Its last key.
    End,
}

/// The groups in which numbers are counted: one for each of `keys` if there is a `by`, and else just one.
#[derive(Clone, Copy, Debug, Default)]
pub struct KeyGroups {
    pub by: Option<GroupBy>,
    pub keys: Keys,
}

impl KeyGroups {
    #[inline]
    pub fn new(by: Option<GroupBy>, dialing: &Dialing) -> Self {
        Self { by, keys: if by == Some(GroupBy::End) { dialing.end } else { dialing.start } }
    }

    pub fn len(self) -> usize {
        self.by.map_or(1, |_| self.keys.len())
    }

    /// The group of the numbers whose first or last key, as `by` says, is `key`.
    #[inline]
    pub fn index(self, key: Key) -> usize {
        self.by.map_or(0, |_| self.keys.rank(key))
    }

    /// For each group, its members among the `chosen` of some `states`.
    fn members(self, states: &[Vertex], chosen: impl Iterator<Item = usize>) -> Digraph {
        let mut members = vec![Vec::new(); self.len()];
        chosen.for_each(|state| members[self.index(states[state].key)].push(state));
        let mut members: Digraph = members.into_iter().collect();
        members.shrink_to_fit();
        members
    }
}

impl StateGraph {
    /// The numbers as walks from their first key to their last. An unrolled graph gives only those of
    /// that `length`, or `up_to` it.
    pub fn into_departures(self, groups: KeyGroups, length: u64, up_to: bool) -> Walks {
        let mut starts = groups.members(&self.layer(0).states, self.starts());
        let mut layers = self.into_layers();
        layers.truncate(usize::try_from(length).unwrap_or(usize::MAX));
        let last = layers.len() - 1;
        let layer = |(position, GraphLayer { states, hops })| Layer {
            edges: hops,
            ends: states.iter().map(|state| state.is_end && (up_to || position == last)).collect(),
            starts: if position == 0 { std::mem::take(&mut starts) } else { Digraph::default() },
        };
        Walks::new(layers.into_iter().enumerate().rev().map(layer).collect())
    }

    /// The numbers as walks from their last key back to their first.
    pub fn into_arrivals(self, groups: KeyGroups, job: &Job) -> Result<Walks, Halt> {
        let mut ends = vec![false; self.layer(0).states.len()];
        self.starts().for_each(|start| ends[start] = true);
        // A single layer is its own predecessor.
        let mut hops_in = if self.is_unrolled() { Digraph::default() } else { self.layer(0).hops.clone() };
        let layer = |GraphLayer { states, hops }| {
            job.checkpoint()?;
            Ok(Layer {
                edges: std::mem::replace(&mut hops_in, hops).transposed(states.len()),
                ends: std::mem::take(&mut ends),
                starts: groups.members(&states, (0..states.len()).filter(|&state| states[state].is_end)),
            })
        };
        Ok(Walks::new(self.into_layers().into_iter().map(layer).collect::<Result<_, Halt>>()?))
    }
}
