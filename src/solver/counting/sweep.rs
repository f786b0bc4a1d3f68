//! The sweep: a table with one row for each number of steps.
//!
//! Row j holds the walks of j steps from each vertex to an end. An entry is the sum of the row before
//! over the vertices that one step leads to, and a count is the sum of a row over the starts.
//!
//! Cost: O(steps × edges) additions, and two rows held. Exact.

use super::{
    arithmetic::{Arithmetic, Exact},
    cost::CountSize,
    live::LiveVertices,
    task::{Counting, Goal},
    walks::{Layer, Walks},
};
use crate::{
    domain::big::Natural,
    solver::{
        Cost, Halt, Job,
        graph::{Digraph, Targets},
        planner::{Algorithm, Estimate},
    },
};

/// Takes every step.
pub struct CountingSweep;

impl CountingSweep {
    /// The count of each group of `walks`.
    pub(crate) fn counts(walks: &Walks, goal: Goal, job: &Job) -> Result<Vec<Natural>, Halt> {
        counts(walks, goal, None, job)
    }
}

impl<T: Counting> Algorithm<T> for CountingSweep {
    fn estimate(&self, task: &T) -> Option<Estimate> {
        let goal = task.goal();
        let (table, count_size) = (task.table_size(goal), CountSize::of(task, goal));
        let adding_up = if goal.up_to { table.starts * count_size.term_nanos() } else { 0.0 };
        let reading = Cost::new(adding_up, goal.groups as f64 * count_size.largest_bytes());
        Some((task.building_cost() + table.cost(goal.rows(), count_size) + reading).into())
    }

    fn run(&self, task: &T, job: &Job) -> Result<Vec<Natural>, Halt> {
        Self::counts(&task.walks(job)?, task.goal(), job)
    }
}

/// For each group, its count for every number of steps from 0 to those of `goal`.
pub fn sequences(walks: &Walks, goal: Goal, job: &Job) -> Result<Vec<Vec<Natural>>, Halt> {
    let rows = usize::try_from(goal.rows()).unwrap_or(usize::MAX);
    let mut sequences: Vec<_> = (0..goal.groups).map(|_| Vec::with_capacity(rows)).collect();
    counts(walks, goal, Some(&mut sequences), job)?;
    Ok(sequences)
}

/// The count of each group, in the arithmetic of `goal`.
fn counts(
    walks: &Walks,
    goal: Goal,
    sequences: Option<&mut [Vec<Natural>]>,
    job: &Job,
) -> Result<Vec<Natural>, Halt> {
    match goal.modulus {
        Some(modulus) => sweep(walks, goal, modulus, sequences, job),
        None => sweep(walks, goal, Exact, sequences, job),
    }
}

/// The count of each group. Given `sequences`, it adds the count of every row to its group's.
fn sweep<A: Arithmetic>(
    walks: &Walks,
    Goal { steps, up_to, groups, .. }: Goal,
    arithmetic: A,
    mut sequences: Option<&mut [Vec<Natural>]>,
    job: &Job,
) -> Result<Vec<Natural>, Halt> {
    let (every_row, one) = (up_to || sequences.is_some(), arithmetic.one_if(true));
    let Layer { edges, ends, starts } = walks.layer(0);
    let search = || LiveVertices::new(edges, starts, ends, steps, every_row, job);
    let mut live = walks.is_pruned.then(search).transpose()?;
    let mut counts = vec![A::Element::default(); groups];
    let (mut row, mut before) = (Vec::new(), Vec::new());

    for step in 0..=steps {
        job.advance(step, steps)?;
        let layer = walks.layer(step);
        std::mem::swap(&mut row, &mut before);
        resize(&mut row, layer.edges.len());
        match &mut live {
            _ if step == 0 => {}
            Some(live) => {
                let vertices = live.advance(step, &mut row);
                let entries = vertices.map(|vertex| (vertex, layer.edges.next(vertex)));
                fill(&mut row, entries, &before, &walks.weights, arithmetic, job)?;
            }
            None => fill(&mut row, layer.edges.rows().enumerate(), &before, &walks.weights, arithmetic, job)?,
        }
        if step < walks.layers.len() as u64 {
            let ends = row.iter_mut().zip(&layer.ends).filter(|&(_, &is_end)| is_end);
            ends.for_each(|(count, _)| arithmetic.add(count, &one));
        }

        if every_row || step == steps {
            for (group, (count, starts)) in counts.iter_mut().zip(layer.starts.rows()).enumerate() {
                let found = arithmetic.sum(starts.map(|start| &row[start]));
                if up_to {
                    arithmetic.add(count, &found);
                } else {
                    *count = found;
                }
                if let Some(sequences) = &mut sequences {
                    sequences[group].push(count.clone().into());
                }
            }
        }
    }
    Ok(counts.into_iter().map(Into::into).collect())
}

/// One step of the sweep in big integers, for a caller that keeps every row.
pub fn next_row(edges: &Digraph, before: &[Natural], job: &Job) -> Result<Vec<Natural>, Halt> {
    let mut row = vec![Natural::default(); edges.len()];
    fill(&mut row, edges.rows().enumerate(), before, &[], Exact, job)?;
    Ok(row)
}

/// Sets some `entries` of a row, each a vertex with its edges, from the row `before`.
#[inline]
fn fill<'a, A: Arithmetic>(
    row: &mut [A::Element],
    entries: impl Iterator<Item = (usize, Targets<'a>)>,
    before: &[A::Element],
    weights: &[Natural],
    arithmetic: A,
    job: &Job,
) -> Result<(), Halt> {
    for (vertex, edges) in entries {
        job.checkpoint()?;
        let weight = weights.get(edges.len());
        row[vertex] = arithmetic.sum(edges.map(|next| &before[next]));
        if let Some(weight) = weight {
            arithmetic.scale(&mut row[vertex], weight);
        }
    }
    Ok(())
}

/// Resizes a row without doubling its buffer, which the plan does not allow for.
#[inline]
fn resize<T: Clone + Default>(row: &mut Vec<T>, entries: usize) {
    if entries > row.capacity() {
        *row = Vec::new();
        row.reserve_exact(entries);
    }
    row.resize(entries, T::default());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pruning_and_refining_change_no_count_in_any_directed_graph() {
        let (mut random, job) = (fastrand::Rng::with_seed(1), Job::default());
        for _ in 0..1000 {
            let size = random.usize(1..12);
            let mut lists = |rows| -> Digraph {
                (0..rows)
                    .map(|_| (0..random.usize(..3)).map(|_| random.usize(..size)).collect::<Vec<_>>())
                    .collect()
            };
            let (edges, starts) = (lists(size), lists(2));
            let ends = (0..size).map(|_| random.u8(..4) == 0).collect();
            let weights = (1..4_u8).map(Natural::from).collect();
            let whole = Walks { weights, ..Walks::new(vec![Layer { edges, ends, starts }]) };
            let goal = Goal { steps: random.u64(..12), up_to: random.bool(), groups: 2, modulus: None };

            let found = |walks| (counts(walks, goal, None, &job), sequences(walks, goal, &job));
            let pruned = Walks { is_pruned: true, ..whole.clone() };
            let refined = whole.clone().refined(&job).unwrap();
            assert_eq!(found(&pruned), found(&whole), "{whole:?} {goal:?}");
            assert_eq!(found(&refined), found(&whole), "{whole:?} {goal:?}");
        }
    }
}
