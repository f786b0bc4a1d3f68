//! A graph that is too large to build while planning, such as that of `distinct` on a large keypad.
//!
//! The run builds one layer for each position in a number, of only the states that are reached there.
//! The plan bounds each layer by the lesser of two counts: of the walks between keys that lead to it,
//! and of the memories that the rules can have there. The bound is nearly exact on a dense keypad.

use super::{
    automaton::{Automaton, KeyTable, StateIndex, StateSet},
    states::{GraphLayer, StateGraph},
};
use crate::{
    domain::keypad::{Key, Keys, Rule},
    solver::{Cost, Halt, Job, calibration::dialer::unrolling as time, counting::TableSize},
};

/// The memory of an empty layer, in a list that may have doubled.
const LAYER_BYTES: f64 = 256.0;
/// The memory of one state of a finished layer: its vertex, and the end of its list of hops.
const STATE_BYTES: f64 = 10.0;
/// The memory of one hop, which is the index of a state.
const HOP_BYTES: f64 = 4.0;
/// While a layer is built, each of its states may have an entry in two sets and in an index.
const BUILDING_STATE_BYTES: f64 = 112.0;
/// The list of its hops is held up to twice more, while it doubles.
const BUILDING_HOP_BYTES: f64 = 2.0 * HOP_BYTES;

/// A graph that has yet to be built, with bounds on its size.
#[derive(Clone, Debug)]
pub struct UnrolledGraph {
    pub(super) automaton: Automaton,
    /// How many layers to build.
    layers: u64,
    pub(super) size: TableSize,
    /// A bound on the length of any number, if the rules set one.
    pub(super) longest: Option<u64>,
    /// log₂ of a bound on how many numbers there are of any one length that the layers cover.
    pub(super) count_bits: f64,
}

impl UnrolledGraph {
    /// Bounds the graph for numbers of up to `length` keys.
    pub(super) fn new(automaton: Automaton, length: u64) -> Self {
        let memories = |rule: &dyn Rule| f64::from(rule.memory_bits()).exp2();
        let keys = automaton.keys.len() as f64;
        let degree = automaton.next.iter().map(|next| next.len()).fold(1, usize::max) as f64;

        if !automaton.rules.iter().any(Rule::forbids_repeats) {
            let width = keys * automaton.rules.iter().map(memories).product::<f64>();
            let entries = width * length as f64;
            let size = TableSize { entries, edges: entries * degree, width, starts: entries };
            let count_bits = keys.log2() + length as f64 * degree.log2();
            return Self { automaton, layers: length, size, longest: None, count_bits };
        }

        // The set of pressed keys decides the memory of every rule that ignores their order.
        let per_set: f64 =
            automaton.rules.iter().filter(|rule| !rule.ignores_order()).map(memories).product();
        let (mut size, mut layers, mut count_bits) = (TableSize::default(), 0, keys.log2());
        let bounds = self_avoiding_layers(&automaton, per_set);
        for &(states, hops) in bounds.iter().take(usize::try_from(length).unwrap_or(usize::MAX)) {
            layers += 1;
            size.entries += states;
            size.starts += states;
            size.width = size.width.max(states);
            if layers < length {
                size.edges += hops;
                count_bits += degree.min(keys - layers as f64).max(1.0).log2();
            }
        }
        Self { automaton, layers, size, longest: Some(bounds.len() as u64), count_bits }
    }

    /// The cost of [`build`](Self::build).
    pub(super) fn cost(&self) -> Cost {
        let TableSize { entries, edges: hops, width, .. } = self.size;
        let finished = LAYER_BYTES * (self.layers as f64 + 1.0) + STATE_BYTES * entries + HOP_BYTES * hops;
        let building = width * (BUILDING_STATE_BYTES + BUILDING_HOP_BYTES * self.size.mean_degree());
        Cost::new(
            time::SETUP_NANOS + time::STATE_NANOS * entries + time::HOP_NANOS * hops,
            finished + building,
        )
    }

    /// Builds the layers, and an empty one after them.
    pub(super) fn build(&self, job: &Job) -> Result<StateGraph, Halt> {
        let automaton = &self.automaton;
        let mut states: StateSet = automaton.starts().collect();
        let first_index = StateIndex::of(&states);
        let starts = automaton.starts().filter_map(|start| first_index.find(start));

        let mut layers = Vec::new();
        for position in 1..=self.layers {
            let mut next_states = StateSet::default();
            for group in states.groups().take_while(|_| position < self.layers) {
                job.checkpoint()?;
                next_states.extend(automaton.successors(group));
            }
            let (index, mut layer) = (StateIndex::of(&next_states), GraphLayer::default());
            for group in states.groups() {
                job.checkpoint()?;
                automaton.link(group, &index, &mut layer);
            }
            layer.states.shrink_to_fit();
            layer.hops.shrink_to_fit();
            layers.push(layer);
            states = next_states;
        }
        layers.push(GraphLayer::default());
        Ok(StateGraph::new(starts, layers))
    }
}

/// Bounds on the states of each layer that has any, and on the hops from them, if no key is pressed twice.
///
/// A state of layer j is a last key and a set of j earlier ones, all of which lead to it, and has up
/// to `per_set` memories. Each state comes from a hop, and does not take that hop back.
fn self_avoiding_layers(automaton: &Automaton, per_set: f64) -> Vec<(f64, f64)> {
    let ancestors = ancestors(automaton);
    let sets = |keys: Keys, earlier: u64| per_set * num_integer::binomial(keys.len() as u64, earlier) as f64;

    // How many states of the layer before take the hop from one key to another, and all that arrive at a key.
    let mut taking = [[0.0; Key::COUNT]; Key::COUNT];
    let mut arriving = [0.0; Key::COUNT];
    automaton.start.iter().for_each(|key| arriving[key.index()] = 1.0);

    let mut layers = Vec::new();
    for earlier in 0.. {
        let (took, arrived) = (taking, std::mem::replace(&mut arriving, [0.0; Key::COUNT]));
        let mut states = 0.0;
        for key in automaton.keys.iter() {
            let (from, before) = (key.index(), ancestors[key.index()]);
            let all_sets = sets(before, earlier);
            // A hop to one of the ancestors needs a set without that key.
            let sets_without_one = all_sets * (1.0 - earlier as f64 / before.len().max(1) as f64).max(0.0);
            states += all_sets.min(arrived[from]);
            for next in (automaton.next[from] - key.into()).iter() {
                let sets = if before.contains(next) { sets_without_one } else { all_sets };
                taking[from][next.index()] = sets.min(arrived[from] - took[next.index()][from]);
                arriving[next.index()] += taking[from][next.index()];
            }
        }
        if states <= 0.0 {
            break;
        }
        layers.push((states, arriving.iter().sum()));
    }
    layers
}

/// For each key, the other keys from which some walk leads to it (Warshall's algorithm).
fn ancestors(automaton: &Automaton) -> KeyTable {
    let mut ancestors = automaton.previous();
    for via in automaton.keys.iter() {
        let earlier = ancestors[via.index()];
        ancestors.iter_mut().filter(|keys| keys.contains(via)).for_each(|keys| *keys = *keys | earlier);
    }
    automaton.keys.iter().for_each(|key| ancestors[key.index()] = ancestors[key.index()] - key.into());
    ancestors
}
