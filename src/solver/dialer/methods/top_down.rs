//! What the two top-down methods share. They find the ways to finish a number from each start, so a
//! count for each last key takes one pass for each.

use crate::{
    domain::keypad::Keys,
    solver::{
        Halt,
        arithmetic::Arithmetic,
        dialer::{
            graph::{StateGraph, Vertex},
            task::{DialerTask, GroupBy},
        },
    },
};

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
pub fn passes(task: DialerTask) -> f64 {
    if task.groups.by == Some(GroupBy::End) { task.groups.len() as f64 } else { 1.0 }
}

/// The count for each group. A `pass` returns the ways to finish from each of the graph's starts.
pub fn run<A: Arithmetic>(
    graph: &StateGraph,
    task: DialerTask,
    arithmetic: A,
    mut pass: impl FnMut(Ending) -> Result<Vec<A::Element>, Halt>,
) -> Result<Vec<A::Element>, Halt> {
    let mut pass = |keys| pass(Ending { keys, early: task.up_to });
    if task.groups.by == Some(GroupBy::End) {
        return task.groups.keys.iter().map(|key| Ok(arithmetic.sum(pass(key.into())?.iter()))).collect();
    }
    let mut counts = task.groups.zeros::<A>();
    for (start, ways) in graph.starts().zip(pass(Keys::ALL)?) {
        arithmetic.add(&mut counts[task.groups.index(graph.layer(0).states[start].key)], &ways);
    }
    Ok(counts)
}
