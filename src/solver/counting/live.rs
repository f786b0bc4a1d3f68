//! The vertices that matter at each step of a sweep.
//!
//! After j of k steps, a vertex matters only if it has a walk of j steps to an end, and a start has one
//! of k − j steps to it. Two searches give the shortest such walks, even and odd. For a shortest path
//! that leaves a thin band, and where each step changes colour it leaves at most half of the vertices.
//!
//! Cost: O(edges) for the searches, and a sort.

use crate::solver::{
    Cost, Halt, Job,
    calibration::counting::pruning as time,
    graph::{Digraph, search::Distances},
};

/// The memory of one vertex: its place in both rows of the sweep, two distances of each parity, and
/// its entry in the lists of each parity.
const VERTEX_BYTES: f64 = 128.0;
/// The memory of one edge of the reversed graph.
const EDGE_BYTES: f64 = 4.0;

/// A vertex, in the rows of one parity.
#[derive(Clone, Copy)]
struct Entry {
    vertex: u32,
    /// The fewest steps from it to an end, which is the first row in which it matters.
    to_end: u32,
    /// The fewest steps from a start to it.
    from_start: u32,
}

/// The vertices that matter, in the even rows and in the odd ones.
pub struct LiveVertices {
    /// Those that are yet to matter. The last is the first to do so.
    waiting: [Vec<Entry>; 2],
    /// Those that matter now, in the order in which they lie in memory.
    live: [Vec<Entry>; 2],
    /// The most steps from a start to any of them.
    farthest: u32,
    steps: u64,
}

impl LiveVertices {
    pub fn cost(vertices: f64, degree: f64) -> Cost {
        Cost::new(time::VERTEX_NANOS + time::EDGE_NANOS * degree, VERTEX_BYTES + EDGE_BYTES * degree)
            * vertices
    }

    /// Prepares for the walks of `steps` steps, and for the shorter ones too if `every_row` is read.
    pub fn new(
        edges: &Digraph,
        starts: &Digraph,
        ends: &[bool],
        steps: u64,
        every_row: bool,
        job: &Job,
    ) -> Result<Self, Halt> {
        let from_start = Distances::with_job(edges, starts.rows().flatten(), job)?;
        let to_end = Distances::with_job(&edges.reversed(), (0..ends.len()).filter(|&end| ends[end]), job)?;

        let entry = |vertex: usize, odd_row: bool| {
            let odd_rest = odd_row != (steps % 2 == 1);
            let other_parity = from_start.by_parity(vertex, !odd_rest).filter(|_| every_row);
            let from_start = from_start.by_parity(vertex, odd_rest).into_iter().chain(other_parity).min()?;
            let (vertex, to_end) = (u32::try_from(vertex).ok()?, to_end.by_parity(vertex, odd_row)?);
            (u64::from(from_start) + u64::from(to_end) <= steps).then_some(Entry {
                vertex,
                to_end,
                from_start,
            })
        };
        let waiting = [false, true].map(|odd_row| {
            let mut entries: Vec<_> =
                (0..edges.len()).rev().filter_map(|vertex| entry(vertex, odd_row)).collect();
            entries.shrink_to_fit();
            entries.sort_by_key(|entry| std::cmp::Reverse(entry.to_end));
            entries
        });
        Ok(Self { waiting, live: Default::default(), farthest: from_start.eccentricity(), steps })
    }

    /// The vertices that matter in `row`. It is asked for each row in turn, and clears the `counts` of
    /// those that mattered two rows before and no longer do, which frees their memory.
    pub fn advance<T: Default>(
        &mut self,
        row: u64,
        counts: &mut [T],
    ) -> impl Iterator<Item = usize> + use<'_, T> {
        let (parity, left) = (usize::from(row % 2 == 1), self.steps - row);
        let (waiting, live) = (&mut self.waiting[parity], &mut self.live[parity]);
        let before = live.len();
        live.extend(std::iter::from_fn(|| waiting.pop_if(|entry| u64::from(entry.to_end) <= row)));
        if live.len() > before {
            // The list is a few sorted runs, which a stable sort merges in linear time.
            live.sort_by_key(|entry| entry.vertex);
        }
        if left < u64::from(self.farthest) {
            let too_far = live.extract_if(.., |entry| u64::from(entry.from_start) > left);
            too_far.for_each(|entry| counts[entry.vertex as usize] = T::default());
        }
        live.iter().map(|entry| entry.vertex as usize)
    }
}
