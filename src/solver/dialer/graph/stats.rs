//! What a plan needs to know of a graph: its size, and bounds on its counts and their recurrence.

use super::{
    growth,
    keys::KeyGraph,
    partition::EquitablePartition,
    states::{GraphSize, StateGraph},
};
use crate::solver::{Cost, arithmetic::CountSize, calibration::dialer::graph as time, recurrence::Bounds};

/// The memory of a [`GraphStats`] and of the scratch space in which it is found.
const STATS_BYTES: f64 = 8192.0;
/// The memory of one vertex of a [`StateGraph`], in a list that may have doubled.
const VERTEX_BYTES: f64 = 128.0;
/// The memory of one hop, which is the index of a vertex.
const HOP_BYTES: f64 = 8.0;

/// The graph of a question, with its measurements. A plan hands it on to the run.
#[derive(Clone, Debug)]
pub struct GraphStats {
    pub(crate) graph: KeyGraph,
    pub(crate) classes: EquitablePartition,
    pub(crate) size: GraphSize,
    /// How many levels have a cycle. Each of them repeats the roots of the recurrence once.
    pub(crate) multiplicity: usize,
    /// How many hops lead from one [cyclic key](KeyGraph::cyclic_keys) to another.
    pub(crate) cyclic_hops: f64,
    /// The most hops from one key, and at least 1.
    max_degree: f64,
    /// The recurrence's [stride](Bounds::stride), which is 2 if the classes are bipartite.
    stride: usize,
    /// An upper bound on the growth rate, and at least 1.
    growth: f64,
}

impl GraphStats {
    pub(crate) fn new(graph: KeyGraph) -> Self {
        let (cyclic, classes) = (graph.cyclic_keys(), EquitablePartition::new(&graph));
        Self {
            size: GraphSize::of(&graph),
            multiplicity: graph.levels().iter().filter(|keys| keys.intersects(cyclic)).count(),
            cyclic_hops: cyclic.iter().map(|key| (graph.neighbours(key) & cyclic).len() as f64).sum(),
            max_degree: graph.keys.iter().map(|key| graph.neighbours(key).len()).fold(1, usize::max) as f64,
            stride: if classes.is_bipartite(&graph) { 2 } else { 1 },
            growth: growth::bound(&graph).max(1.0),
            classes,
            graph,
        }
    }

    /// The cost of taking these measurements, and of building the [`StateGraph`].
    pub(crate) fn cost(&self) -> Cost {
        let (GraphSize { states, hops }, keys) = (self.size, self.graph.keys.len() as f64);
        let measuring = time::SETUP_NANOS + time::KEY_PAIR_NANOS * keys * keys;
        Cost::new(
            measuring + time::STATE_NANOS * states + time::HOP_NANOS * hops,
            STATS_BYTES + VERTEX_BYTES * states + HOP_BYTES * hops,
        )
    }

    pub(crate) fn state_graph(&self) -> StateGraph {
        StateGraph::new(&self.graph)
    }

    /// The most counts that the recurrence looks back over.
    fn order(&self) -> usize {
        self.classes.len() * self.multiplicity
    }

    /// The most early counts that the recurrence never looks back to. On each level a walk can visit
    /// two keys that lie on no cycle: a limited key, and a key with no hop within the level.
    pub(crate) fn transient(&self) -> usize {
        (2 * self.graph.levels().len()).saturating_sub(1)
    }

    /// The most counts that come before the recurrence holds.
    pub(crate) fn most_initial_terms(&self) -> usize {
        self.order() + self.transient()
    }

    /// Bounds on the recurrence of the counts, and on the counts up to that length.
    pub(crate) fn bounds(&self, length: u64) -> Bounds {
        let (length, bits_per_term) = (length as f64, self.growth.log2());
        // A count can exceed growth^length in two ways, and the smaller bound holds. Each limited press
        // multiplies it by at most length · degree², for its position and the hops on both its sides.
        // And no count exceeds keys · degree^length.
        let presses = self.graph.levels().len().saturating_sub(1) as f64;
        let by_presses = presses * (length.max(1.0) * self.max_degree.powi(2)).log2();
        let by_degree = length * (self.max_degree.log2() - bits_per_term);

        // The squares of the eigenvalues add up to at most the number of hops, which bounds their mean.
        let typical_root = (self.cyclic_hops / self.classes.len().max(1) as f64).sqrt().min(self.growth);
        Bounds {
            order: self.order(),
            stride: self.stride,
            coefficient_bits: self.order() as f64 * (1.0 + typical_root).log2(),
            bits_per_term,
            spare_bits: 1.0 + (self.graph.keys.len().max(1) as f64).log2() + by_presses.min(by_degree),
        }
    }

    /// The average size of the counts up to that length.
    pub(crate) fn count_size(&self, length: u64, exact: bool) -> CountSize {
        if exact {
            CountSize::Bits(self.bounds(length).term_bits(length as f64 / 2.0))
        } else {
            CountSize::Modular
        }
    }
}
