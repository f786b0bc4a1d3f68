//! A graph that is small enough to be built while planning, without the states that no number uses.

use super::{
    automaton::{Automaton, StateIndex, StateSet},
    groups::GroupBy,
    states::{GraphLayer, StateGraph},
    symmetry,
};
use crate::{
    domain::keypad::Keys,
    solver::{
        Cost,
        calibration::dialer::graph as time,
        graph::{
            Condensation,
            search::{Distances, breadth_first},
        },
    },
};

/// The memory of the scratch space in which any graph is built.
const SCRATCH_BYTES: f64 = 8192.0;
/// The memory of one state, in the graph, its reverse and its quotient.
const STATE_BYTES: f64 = 192.0;
/// The memory of one hop in those three graphs, whose lists may have doubled.
const HOP_BYTES: f64 = 32.0;

/// A graph of one layer, in which every state lies on some number.
#[derive(Clone, Debug)]
pub struct ExploredGraph {
    pub(crate) graph: StateGraph,
    pub(crate) condensation: Condensation,
    /// How many keys the keypad has.
    keys: usize,
}

impl ExploredGraph {
    /// The most states that a plan explores. Any keypad stays below it under `at_most`, at 36 × 11.
    pub(crate) const MOST_STATES: usize = 512;

    /// Builds the graph, unless it has too many states.
    ///
    /// Given the one `length` that matters, it leaves out the keys that serve only lengths of the other
    /// parity, so that a count of zero, or a small one, is known to be small.
    pub(super) fn new(automaton: Automaton, length: Option<u64>, by: Option<GroupBy>) -> Option<Self> {
        let reached = reachable(&automaton)?;
        let graph = link(&automaton, &reached);
        let GraphLayer { states, hops } = graph.layer(0);
        let to_end =
            Distances::new(&hops.reversed(), (0..states.len()).filter(|&state| states[state].is_end));
        let live: StateSet = reached
            .iter()
            .zip(0..)
            .filter(|&(_, place)| to_end.contains(place))
            .map(|(state, _)| state)
            .collect();
        let live_keys: Keys = live.groups().map(|(_, keys)| keys).collect();

        if let Some(length) = length {
            let from_start = Distances::new(hops, graph.starts());
            let odd_hops = length.is_multiple_of(2);
            let serves = |&state: &usize| {
                [false, true].into_iter().any(|odd| {
                    from_start.by_parity(state, odd).and(to_end.by_parity(state, odd ^ odd_hops)).is_some()
                })
            };
            let keys: Keys = (0..states.len()).filter(serves).map(|state| states[state].key).collect();
            if keys != live_keys {
                return Self::new(automaton.restricted_to(keys), None, by);
            }
        }

        let keys = automaton.keys.len();
        let automaton = automaton.restricted_to(live_keys);
        let graph = if to_end.reached() == states.len() { graph } else { link(&automaton, &live) };
        let quotient = symmetry::quotient(&automaton, &live, &graph.layer(0).hops, by);
        Some(Self { graph, condensation: Condensation::new(&quotient), keys })
    }

    /// How many states and how many hops it has.
    pub(crate) fn size(&self) -> (f64, f64) {
        let hops = &self.graph.layer(0).hops;
        (hops.len() as f64, hops.edges() as f64)
    }

    /// What it took to build.
    pub(super) fn cost(&self) -> Cost {
        let ((states, hops), keys) = (self.size(), self.keys as f64);
        let key_nanos = time::SETUP_NANOS + time::KEY_PAIR_NANOS * keys * keys;
        Cost::new(
            key_nanos + time::STATE_NANOS * states + time::HOP_NANOS * hops,
            SCRATCH_BYTES + STATE_BYTES * states + HOP_BYTES * hops,
        )
    }
}

/// The states that a number can reach, by breadth-first search, unless they are too many.
fn reachable(automaton: &Automaton) -> Option<StateSet> {
    let mut reached = StateSet::default();
    let search = breadth_first(automaton, automaton.starts(), |state, _| reached.insert(state));
    (search.take(ExploredGraph::MOST_STATES + 1).count() <= ExploredGraph::MOST_STATES).then_some(reached)
}

/// The graph of `states` and the hops among them.
fn link(automaton: &Automaton, states: &StateSet) -> StateGraph {
    let (index, mut layer) = (StateIndex::of(states), GraphLayer::default());
    states.groups().for_each(|group| automaton.link(group, &index, &mut layer));
    StateGraph::new(automaton.starts().filter_map(|start| index.find(start)), vec![layer])
}
