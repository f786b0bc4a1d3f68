//! Breadth-first search, and what follows from it: components, distances, parity and period.
//!
//! It runs on anything that can list a vertex's neighbours, so a graph need not be stored to be
//! searched. Cost: O(vertices + edges) of the part that is reached.

use std::convert::Infallible;

use crate::solver::{Halt, Job};

/// A directed graph, as far as a search needs to know it.
pub trait Neighbours {
    /// What names a vertex.
    type Vertex: Copy;

    /// The vertices to which the edges from `vertex` lead, in any order and perhaps with repeats.
    fn neighbours(&self, vertex: Self::Vertex) -> impl Iterator<Item = Self::Vertex>;
}

/// A graph whose vertices are numbered from 0, so that a table can have an entry for each.
pub trait Numbered: Neighbours {
    /// How many numbers there are.
    fn vertex_count(&self) -> usize;

    /// The number of `vertex`. Vertices that share one count as the same.
    fn number(&self, vertex: Self::Vertex) -> usize;
}

/// Each vertex that a walk from `origins` reaches, with the fewest edges of such a walk, nearest first.
///
/// The search goes only as far as the iterator is read. The caller keeps the record of what was found,
/// in the form that suits the graph: `mark` is given a vertex and its depth, and says whether it is new.
#[inline]
pub fn breadth_first<G: Neighbours>(
    graph: &G,
    origins: impl IntoIterator<Item = G::Vertex>,
    mut mark: impl FnMut(G::Vertex, u32) -> bool,
) -> impl Iterator<Item = (G::Vertex, u32)> {
    let mut layer: Vec<_> = origins.into_iter().filter(|&origin| mark(origin, 0)).collect();
    let (mut deeper, mut depth, mut passed) = (Vec::new(), 0, 0);
    std::iter::from_fn(move || {
        if passed == layer.len() {
            std::mem::swap(&mut layer, &mut deeper);
            deeper.clear();
            (depth, passed) = (depth + 1, 0);
        }
        let vertex = *layer.get(passed)?;
        passed += 1;
        for next in graph.neighbours(vertex) {
            if mark(next, depth + 1) {
                deeper.push(next);
            }
        }
        Some((vertex, depth))
    })
}

/// The greatest common divisor of the lengths of the cycles in a strongly connected graph that holds
/// `origin`, or 0 if it has none.
pub fn period<G: Numbered>(graph: &G, origin: G::Vertex) -> usize {
    let (mut depths, mut period) = (vec![None; graph.vertex_count()], 0);
    let mark = |vertex, depth: u32| {
        let known = &mut depths[graph.number(vertex)];
        let is_new = known.is_none();
        // Two walks to one vertex close up into two cycles, whose lengths differ by as much.
        period = num_integer::gcd(period, depth - *known.get_or_insert(depth));
        is_new
    };
    breadth_first(graph, [origin], mark).for_each(drop);
    period as usize
}

/// The fewest edges from some origins to each numbered vertex: by an even number of them, and by an odd one.
pub struct Distances(Vec<[u32; 2]>);

impl Distances {
    const NEVER: u32 = u32::MAX;

    /// Searches a graph that is too small to need a checkpoint.
    pub fn new<G: Numbered>(graph: &G, origins: impl IntoIterator<Item = G::Vertex>) -> Self {
        let Ok(distances) = Self::search(graph, origins, || Ok::<_, Infallible>(()));
        distances
    }

    /// Searches a graph of any size.
    pub fn with_job<G: Numbered>(
        graph: &G,
        origins: impl IntoIterator<Item = G::Vertex>,
        job: &Job,
    ) -> Result<Self, Halt> {
        Self::search(graph, origins, || job.checkpoint())
    }

    fn search<G: Numbered, E>(
        graph: &G,
        origins: impl IntoIterator<Item = G::Vertex>,
        checkpoint: impl Fn() -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut shortest = vec![[Self::NEVER; 2]; graph.vertex_count()];
        // A vertex is new once for each parity, so the search passes it up to twice.
        let mark = |vertex, depth: u32| {
            let known = &mut shortest[graph.number(vertex)][depth as usize % 2];
            let is_new = *known == Self::NEVER;
            *known = depth.min(*known);
            is_new
        };
        breadth_first(graph, origins, mark).try_for_each(|_| checkpoint())?;
        Ok(Self(shortest))
    }

    /// Whether any walk reaches `vertex`.
    pub fn contains(&self, vertex: usize) -> bool {
        self.0[vertex] != [Self::NEVER; 2]
    }

    /// The length of the shortest walk to `vertex` among those of odd length, or among those of even length.
    pub fn by_parity(&self, vertex: usize, odd: bool) -> Option<u32> {
        Some(self.0[vertex][usize::from(odd)]).filter(|&edges| edges != Self::NEVER)
    }

    /// How many vertices are reached.
    pub fn reached(&self) -> usize {
        (0..self.0.len()).filter(|&vertex| self.contains(vertex)).count()
    }

    /// The longest of all the shortest walks, even or odd.
    pub fn eccentricity(&self) -> u32 {
        self.0.as_flattened().iter().copied().filter(|&edges| edges != Self::NEVER).max().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Lists(Vec<Vec<usize>>);

    impl Neighbours for Lists {
        type Vertex = usize;

        fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
            self.0[vertex].iter().copied()
        }
    }

    impl Numbered for Lists {
        fn vertex_count(&self) -> usize {
            self.0.len()
        }

        fn number(&self, vertex: usize) -> usize {
            vertex
        }
    }

    #[test]
    fn distances_by_parity_are_those_of_following_every_walk() {
        let mut random = fastrand::Rng::with_seed(1);
        for size in (1..12).cycle().take(300) {
            let mut row = |_| (0..random.usize(..3)).map(|_| random.usize(..size)).collect();
            let graph = Lists((0..size).map(&mut row).collect());
            let (mut expected, mut ends) = (vec![[None; 2]; size], vec![0]);
            for length in 0..=2 * size {
                for &end in &ends {
                    expected[end][length % 2].get_or_insert(u32::try_from(length).unwrap());
                }
                ends = (0..size).filter(|next| ends.iter().any(|&end| graph.0[end].contains(next))).collect();
            }
            let distances = Distances::new(&graph, [0]);
            for (vertex, expected) in expected.into_iter().enumerate() {
                assert_eq!([false, true].map(|odd| distances.by_parity(vertex, odd)), expected);
            }
        }
    }

    #[test]
    fn the_period_of_two_cycles_through_one_vertex_is_their_common_divisor() {
        for (first, second, expected) in [(4, 6, 2), (3, 5, 1), (3, 9, 3)] {
            let mut lists: Vec<_> = (1..first + second).map(|next| vec![next]).collect();
            lists[0].push(first);
            lists[first - 1] = vec![0];
            lists[first + second - 2] = vec![0];
            assert_eq!(period(&Lists(lists), 0), expected);
        }
    }
}
