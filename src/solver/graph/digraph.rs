//! A directed graph as adjacency lists.

use super::search::{Neighbours, Numbered};

/// The edges from each vertex, in compressed sparse row form. An edge may be repeated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Digraph {
    /// Where each vertex's edges end in `targets`.
    ends: Vec<usize>,
    targets: Vec<u32>,
}

/// The vertices to which the edges from one vertex lead.
#[derive(Clone, Default)]
pub struct Targets<'a>(std::slice::Iter<'a, u32>);

impl Iterator for Targets<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        self.0.next().map(|&target| target as usize)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for Targets<'_> {}

/// A graph from the targets of each vertex in turn.
impl<Row: IntoIterator<Item = usize>> FromIterator<Row> for Digraph {
    fn from_iter<I: IntoIterator<Item = Row>>(rows: I) -> Self {
        let mut graph = Self::default();
        rows.into_iter().for_each(|targets| graph.push(targets));
        graph
    }
}

impl Digraph {
    /// An empty graph, with room for so many vertices and edges.
    pub fn with_capacity(vertices: usize, edges: usize) -> Self {
        Self { ends: Vec::with_capacity(vertices), targets: Vec::with_capacity(edges) }
    }

    /// Adds a vertex with edges to `targets`.
    pub fn push(&mut self, targets: impl IntoIterator<Item = usize>) {
        self.targets.extend(targets.into_iter().map(narrow));
        self.ends.push(self.targets.len());
    }

    pub fn shrink_to_fit(&mut self) {
        self.ends.shrink_to_fit();
        self.targets.shrink_to_fit();
    }

    /// The number of vertices.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The number of edges.
    pub fn edges(&self) -> usize {
        self.targets.len()
    }

    /// The vertices to which the edges from `vertex` lead.
    #[inline]
    pub fn next(&self, vertex: usize) -> Targets<'_> {
        let first = vertex.checked_sub(1).map_or(0, |before| self.ends[before]);
        Targets(self.targets[first..self.ends[vertex]].iter())
    }

    /// [`next`](Self::next) for each vertex in turn.
    #[inline]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Targets<'_>> {
        let mut first = 0;
        self.ends
            .iter()
            .map(move |&end| Targets(self.targets[std::mem::replace(&mut first, end)..end].iter()))
    }

    /// The same graph with every edge turned around.
    pub fn reversed(&self) -> Self {
        self.transposed(self.len())
    }

    /// The same, by a counting sort, if the edges lead to another layer that has so many `vertices`.
    pub fn transposed(&self, vertices: usize) -> Self {
        let mut ends = vec![0; vertices];
        self.targets.iter().for_each(|&target| ends[target as usize] += 1);
        // Each entry becomes the start of its list, and moves to the end as the list is filled.
        ends.iter_mut().fold(0, |start, entry| start + std::mem::replace(entry, start));
        let mut targets = vec![0; self.edges()];
        for source in 0..self.len() {
            for target in self.next(source) {
                targets[ends[target]] = narrow(source);
                ends[target] += 1;
            }
        }
        Self { ends, targets }
    }

    /// The strongly connected components, by Kosaraju's algorithm. Edges between them lead to later ones.
    pub fn components(&self) -> Vec<Vec<usize>> {
        let (mut seen, mut finished) = (vec![false; self.len()], Vec::with_capacity(self.len()));
        (0..self.len()).for_each(|vertex| self.depth_first(vertex, &mut seen, &mut finished));

        let reversed = self.reversed();
        seen.fill(false);
        let component = |vertex| {
            let mut members = Vec::new();
            reversed.depth_first(vertex, &mut seen, &mut members);
            members.sort_unstable();
            members
        };
        finished.into_iter().rev().map(component).filter(|members| !members.is_empty()).collect()
    }

    /// Lists the unseen vertices that `vertex` leads to, in postorder. It recurses, so the graph is small.
    fn depth_first(&self, vertex: usize, seen: &mut [bool], finished: &mut Vec<usize>) {
        if !std::mem::replace(&mut seen[vertex], true) {
            self.next(vertex).for_each(|next| self.depth_first(next, seen, finished));
            finished.push(vertex);
        }
    }
}

impl Neighbours for Digraph {
    type Vertex = usize;

    #[inline]
    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.next(vertex)
    }
}

impl Numbered for Digraph {
    fn vertex_count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn number(&self, vertex: usize) -> usize {
        vertex
    }
}

fn narrow(vertex: usize) -> u32 {
    u32::try_from(vertex).expect("no plan admits a graph with 2^32 vertices")
}
