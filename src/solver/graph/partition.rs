//! Classes of vertices, and the smaller graph that has one vertex for each class.
//!
//! A partition is equitable if the vertices of each class have equally many edges into every class.
//! Equally many walks then begin at each of them, so walks can be counted on the quotient.
//!
//! Cost: O(edges × log vertices) steps and a sort, by Hopcroft's refinement.

use super::digraph::Digraph;
use crate::solver::{Halt, Job};

/// A class for each vertex. The classes are numbered from 0.
#[derive(Clone, Debug)]
pub struct Partition {
    class_of: Vec<usize>,
    /// How many vertices each class has.
    sizes: Vec<usize>,
}

impl Partition {
    /// Puts together the vertices that have equal `colours`. The classes are in the order of their colours.
    pub fn by_colour<C: Ord>(colours: impl Iterator<Item = C>) -> Self {
        let mut coloured: Vec<(C, usize)> = colours.zip(0..).collect();
        coloured.sort_unstable();
        let (mut class_of, mut sizes) = (vec![0; coloured.len()], Vec::new());
        for class in coloured.chunk_by(|a, b| a.0 == b.0) {
            for &(_, vertex) in class {
                class_of[vertex] = sizes.len();
            }
            sizes.push(class.len());
        }
        Self { class_of, sizes }
    }

    /// The number of classes.
    pub fn len(&self) -> usize {
        self.sizes.len()
    }

    pub fn class_of(&self, vertex: usize) -> usize {
        self.class_of[vertex]
    }

    /// One vertex of each class.
    pub fn representatives(&self) -> Vec<usize> {
        let mut representatives = vec![0; self.len()];
        self.class_of.iter().enumerate().for_each(|(vertex, &class)| representatives[class] = vertex);
        representatives
    }

    /// The graph of the classes, if the partition is equitable on `graph`.
    pub fn quotient(&self, graph: &Digraph) -> Digraph {
        let edges = |vertex| graph.next(vertex).map(|next| self.class_of[next]);
        self.representatives().into_iter().map(edges).collect()
    }

    /// Splits the classes no more than it takes to make the partition equitable on a graph, which is
    /// given with its edges `reversed`.
    pub fn refined(mut self, reversed: &Digraph, job: &Job) -> Result<Self, Halt> {
        // A class's list may still name vertices that have left it.
        let mut members = vec![Vec::new(); self.len()];
        self.class_of.iter().enumerate().for_each(|(vertex, &class)| members[class].push(vertex));
        let (mut pending, mut is_pending): (Vec<_>, _) = ((0..self.len()).collect(), vec![true; self.len()]);
        let (mut edges_in, mut sources) = (vec![0_usize; reversed.len()], Vec::new());

        while let Some(splitter) = pending.pop() {
            is_pending[splitter] = false;
            members[splitter].retain(|&vertex| self.class_of[vertex] == splitter);
            for &member in &members[splitter] {
                job.checkpoint()?;
                for source in reversed.next(member) {
                    sources.extend((edges_in[source] == 0).then_some((self.class_of[source], source)));
                    edges_in[source] += 1;
                }
            }
            sources.sort_unstable_by_key(|&(class, source)| (class, edges_in[source]));
            for touched in sources.chunk_by(|a, b| a.0 == b.0) {
                let (class, first_new) = (touched[0].0, self.len());
                for part in touched.chunk_by(|a, b| edges_in[a.1] == edges_in[b.1]) {
                    if part.len() < self.sizes[class] {
                        members.push(self.split_off(class, part.iter().map(|&(_, vertex)| vertex).collect()));
                    }
                }
                // The edges into one part follow from those into the others, so the largest is left out.
                is_pending.resize(self.len(), false);
                let parts = (first_new..self.len()).chain([class]);
                let largest = parts.clone().max_by_key(|&part| (is_pending[part], self.sizes[part]));
                for part in parts.filter(|&part| Some(part) != largest) {
                    is_pending[part] = true;
                    pending.push(part);
                }
            }
            sources.drain(..).for_each(|(_, source)| edges_in[source] = 0);
        }
        Ok(self)
    }

    /// Moves some `vertices` of `class` into a new class, and hands them back.
    fn split_off(&mut self, class: usize, vertices: Vec<usize>) -> Vec<usize> {
        for &vertex in &vertices {
            self.class_of[vertex] = self.sizes.len();
        }
        self.sizes[class] -= vertices.len();
        self.sizes.push(vertices.len());
        vertices
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Colour refinement as it is defined: a vertex's next colour is its own with those of its neighbours.
    fn refined_by_rounds(mut partition: Partition, graph: &Digraph) -> Partition {
        for _ in 0..graph.len() {
            partition = Partition::by_colour(graph.rows().enumerate().map(|(vertex, row)| {
                let mut classes: Vec<_> = row.map(|next| partition.class_of(next)).collect();
                classes.sort_unstable();
                (partition.class_of(vertex), classes)
            }));
        }
        partition
    }

    #[test]
    fn refinement_finds_the_coarsest_equitable_partition() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let (size, degree) = (random.usize(1..14), random.usize(1..4));
            let mut row = |_| (0..random.usize(degree - 1..=degree)).map(|_| random.usize(..size)).collect();
            let graph: Digraph = (0..size).map::<Vec<_>, _>(&mut row).collect();
            let colours = Partition::by_colour((0..size).map(|_| random.u8(..8) == 0));

            let found = colours.clone().refined(&graph.reversed(), &Job::default()).unwrap();
            let expected = refined_by_rounds(colours, &graph);
            let both = Partition::by_colour(found.class_of.iter().zip(&expected.class_of));
            assert_eq!((found.len(), both.len()), (expected.len(), expected.len()), "{graph:?}");
        }
    }
}
