//! The walks to be counted: a graph, where they may start, and where they may end.

use crate::{
    domain::big::Natural,
    solver::{
        Cost, Halt, Job,
        calibration::counting::refinement as time,
        graph::{Digraph, Partition},
    },
};

/// The memory of one vertex while it is refined: its class, and its place in four lists.
const REFINED_VERTEX_BYTES: f64 = 160.0;
/// The memory of one edge in the reversed graph, and in the quotient's list, which may have doubled.
const REFINED_EDGE_BYTES: f64 = 16.0;

/// A graph with its starts and ends.
#[derive(Clone, Debug)]
pub struct Walks {
    /// Layer j has the vertices from which j steps are left. The last serves every larger j too, and most
    /// graphs have no other.
    pub(crate) layers: Vec<Layer>,
    /// For each degree, how many times a step from such a vertex counts. Empty if every step counts once.
    pub(crate) weights: Vec<Natural>,
    /// Whether it pays to search the one layer for the vertices that matter at each step.
    pub(crate) is_pruned: bool,
}

/// The vertices at one position of a walk.
#[derive(Clone, Debug)]
pub struct Layer {
    /// For each vertex, those of the layer before that a step leads to.
    pub edges: Digraph,
    /// For each vertex, whether a walk may end there. Empty if none may end in this layer.
    pub ends: Vec<bool>,
    /// For each group, the vertices at which its walks start.
    pub starts: Digraph,
}

impl Walks {
    /// Walks in which each step counts once.
    pub(crate) fn new(layers: Vec<Layer>) -> Self {
        Self { layers, weights: Vec::new(), is_pruned: false }
    }

    /// The layer from which so many `steps` are left.
    #[inline]
    pub(super) fn layer(&self, steps: u64) -> &Layer {
        &self.layers[usize::try_from(steps).unwrap_or(usize::MAX).min(self.layers.len() - 1)]
    }

    /// Equally many walks, on the classes of the coarsest equitable partition. That finds whatever
    /// symmetry is left in the graph, and so lowers the bound on the order of the counts' recurrence.
    pub(crate) fn refined(self, job: &Job) -> Result<Self, Halt> {
        let [Layer { edges, ends, starts }] = &self.layers[..] else { return Ok(self) };
        let classes = Partition::by_colour(ends.iter()).refined(&edges.reversed(), job)?;
        let layer = Layer {
            edges: classes.quotient(edges),
            ends: classes.representatives().into_iter().map(|vertex| ends[vertex]).collect(),
            starts: starts.rows().map(|group| group.map(|start| classes.class_of(start))).collect(),
        };
        Ok(Self { layers: vec![layer], ..self })
    }

    /// The cost of [`refined`](Self::refined), for so many vertices of that mean degree.
    pub(crate) fn refining_cost(vertices: f64, degree: f64) -> Cost {
        let nanos = time::VERTEX_NANOS + time::EDGE_NANOS * degree * (vertices + 2.0).log2();
        Cost::new(nanos, REFINED_VERTEX_BYTES + REFINED_EDGE_BYTES * degree) * vertices
    }

    /// What it adds to a sweep if it [is pruned](Self::is_pruned), for so many vertices of that degree.
    pub(crate) fn pruning_cost(vertices: f64, degree: f64) -> Cost {
        super::live::LiveVertices::cost(vertices, degree)
    }
}
