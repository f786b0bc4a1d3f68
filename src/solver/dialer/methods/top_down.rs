//! What the two top-down methods share. They find the ways to finish a number from each start, so a
//! count for each last key takes one pass for each.

use crate::{
    domain::{big::Natural, keypad::Keys},
    solver::{
        Halt, Job,
        counting::{Arithmetic, Exact},
        dialer::{
            graph::{GroupBy, StateGraph, Vertex},
            task::DialerTask,
        },
    },
};

/// A method that works from the starts of a graph of one layer.
pub trait TopDown {
    /// The ways to finish a number of that length from each of the graph's starts.
    fn pass<A: Arithmetic>(
        graph: &StateGraph,
        length: u64,
        ending: Ending,
        arithmetic: A,
        job: &Job,
    ) -> Result<Vec<A::Element>, Halt>;
}

/// Where the numbers of one pass may end.
#[derive(Clone, Copy)]
pub struct Ending {
    keys: Keys,
    /// Whether they may end before their hops run out.
    early: bool,
}

impl Ending {
    /// Whether a number ends in `state`, with so many hops left.
    #[inline]
    pub fn is_at(self, state: Vertex, hops: u64) -> bool {
        (hops == 0 || self.early) && state.is_end && self.keys.contains(state.key)
    }
}

/// How many passes `task` takes.
pub fn passes(task: &DialerTask) -> f64 {
    if task.groups.by == Some(GroupBy::End) { task.groups.len() as f64 } else { 1.0 }
}

/// The count for each group, by the method `M`.
pub fn run<M: TopDown>(task: &DialerTask, job: &Job) -> Result<Vec<Natural>, Halt> {
    match task.modulus {
        Some(modulus) => counts::<M, _>(task, modulus, job),
        None => counts::<M, _>(task, Exact, job),
    }
}

fn counts<M: TopDown, A: Arithmetic>(
    task: &DialerTask,
    arithmetic: A,
    job: &Job,
) -> Result<Vec<Natural>, Halt> {
    let (graph, groups) = (task.graph.build(job)?, task.groups);
    let pass = |keys| M::pass(&graph, task.length, Ending { keys, early: task.up_to }, arithmetic, job);
    if groups.by == Some(GroupBy::End) {
        return groups.keys.iter().map(|key| Ok(arithmetic.sum(pass(key.into())?.iter()).into())).collect();
    }
    let mut counts = vec![A::Element::default(); groups.len()];
    for (start, ways) in graph.starts().zip(pass(Keys::ALL)?) {
        arithmetic.add(&mut counts[groups.index(graph.layer(0).states[start].key)], &ways);
    }
    Ok(counts.into_iter().map(Into::into).collect())
}
