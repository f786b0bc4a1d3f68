//! Bottom-up dynamic programming: a table with one row for each position in a number.
//!
//! Filled backward, a row holds the ways to finish a number from each state: the sum of the next row
//! over the states that follow it. Filled forward, it holds the ways to arrive at each state.
//!
//! Cost: O(n · hops) additions, and two rows held. Exact.

use crate::solver::{
    Cost, Halt, Job,
    arithmetic::{Arithmetic, CountSize},
    calibration::dialer::bottom_up as time,
    dialer::{
        graph::{GraphPlan, StateGraph},
        task::{DialerTask, GroupBy, KeyGroups},
    },
};

/// Each row has a checkpoint, and a long row one for every so many entries.
const ENTRIES_PER_CHECKPOINT: usize = 1 << 14;

/// The cost of [`run`].
pub fn estimate(graph: &GraphPlan, task: DialerTask) -> Cost {
    let count_size = graph.task_count_size(task);
    // Each entry may add its own ending, which takes about as long as one more hop.
    let endings =
        if task.up_to { graph.table_size(task.length).entries * count_size.term_nanos() } else { 0.0 };
    sweep_cost(graph, task.length, count_size)
        + Cost::new(endings, task.groups.len() as f64 * count_size.largest_bytes())
}

/// The cost of filling a table of that many rows, in either direction.
pub fn sweep_cost(graph: &GraphPlan, rows: u64, count_size: CountSize) -> Cost {
    let table = graph.table_size(rows);
    Cost::new(
        time::ROW_NANOS * rows as f64 + table.entries * count_size.sum_nanos(table.mean_degree()),
        2.0 * (table.width + 1.0) * count_size.largest_bytes(),
    )
}

/// The count for each group.
pub fn run<A: Arithmetic>(
    graph: &StateGraph,
    task: DialerTask,
    arithmetic: A,
    job: &Job,
) -> Result<Vec<A::Element>, Halt> {
    let DialerTask { length, up_to, groups, .. } = task;
    let mut counts = groups.zeros::<A>();
    if groups.by == Some(GroupBy::End) {
        forward(graph, length, arithmetic, job, |position, row| {
            if up_to || position + 1 == length {
                add_ends(graph, position, row, groups, arithmetic, &mut counts);
            }
        })?;
    } else {
        let first_row = backward(graph, length, up_to, arithmetic, job, |_| ())?;
        read_starts(graph, &first_row, groups, arithmetic, &mut counts);
    }
    Ok(counts)
}

/// For each group, its counts for the lengths from 1 to `longest`.
///
/// # Panics
/// If an unrolled graph's numbers are grouped by their first keys, which would take a table for each length.
pub fn sequences<A: Arithmetic>(
    graph: &StateGraph,
    longest: u64,
    groups: KeyGroups,
    arithmetic: A,
    job: &Job,
) -> Result<Vec<Vec<A::Element>>, Halt> {
    let (mut sequences, mut counts) = (vec![Vec::new(); groups.len()], groups.zeros::<A>());
    let mut record = |counts: &mut [A::Element]| {
        sequences.iter_mut().zip(counts).for_each(|(sequence, count)| sequence.push(std::mem::take(count)));
    };
    if groups.by == Some(GroupBy::End) || graph.is_unrolled() {
        assert_ne!(groups.by, Some(GroupBy::Start));
        forward(graph, longest, arithmetic, job, |position, row| {
            add_ends(graph, position, row, groups, arithmetic, &mut counts);
            record(&mut counts);
        })?;
    } else {
        // With a single layer, the row that is h hops from the end is the first row for the length h + 1.
        backward(graph, longest, false, arithmetic, job, |row| {
            read_starts(graph, row, groups, arithmetic, &mut counts);
            record(&mut counts);
        })?;
    }
    Ok(sequences)
}

/// Fills the table from the last position to the first, passes each row to `visit`, and returns the
/// first. With `up_to`, a number may end at any position.
pub fn backward<A: Arithmetic>(
    graph: &StateGraph,
    length: u64,
    up_to: bool,
    arithmetic: A,
    job: &Job,
    mut visit: impl FnMut(&[A::Element]),
) -> Result<Vec<A::Element>, Halt> {
    let last_states = &graph.layer(length - 1).states;
    let mut row: Vec<_> = last_states.iter().map(|state| arithmetic.one_if(state.is_end)).collect();
    let (mut after, one) = (Vec::new(), arithmetic.one_if(true));
    visit(&row);
    for position in (0..length - 1).rev() {
        let layer = graph.layer(position);
        std::mem::swap(&mut row, &mut after);
        resize(&mut row, layer.states.len());
        let (mut hops, after) = (layer.hops.rows(), &after[..]);
        for entries in row.chunks_mut(ENTRIES_PER_CHECKPOINT) {
            job.advance(length - position, length)?;
            for (ways, next) in entries.iter_mut().zip(&mut hops) {
                *ways = arithmetic.sum(next.map(|next| &after[next]));
            }
        }
        if up_to {
            let ends = row.iter_mut().zip(&layer.states).filter(|(_, state)| state.is_end);
            ends.for_each(|(ways, _)| arithmetic.add(ways, &one));
        }
        visit(&row);
    }
    Ok(row)
}

/// Fills the table from the first position to the last, and passes each with its row to `visit`.
fn forward<A: Arithmetic>(
    graph: &StateGraph,
    length: u64,
    arithmetic: A,
    job: &Job,
    mut visit: impl FnMut(u64, &[A::Element]),
) -> Result<(), Halt> {
    let (mut row, mut before) = (vec![A::Element::default(); graph.layer(0).states.len()], Vec::new());
    graph.starts().for_each(|start| row[start] = arithmetic.one_if(true));
    visit(0, &row);
    for position in 1..length {
        std::mem::swap(&mut row, &mut before);
        row.clear();
        resize(&mut row, graph.layer(position).states.len());
        let mut hops = graph.layer(position - 1).hops.rows();
        for entries in before.chunks(ENTRIES_PER_CHECKPOINT) {
            job.advance(position, length)?;
            for (ways, next) in entries.iter().zip(&mut hops) {
                next.for_each(|next| arithmetic.add(&mut row[next], ways));
            }
        }
        visit(position, &row);
    }
    Ok(())
}

/// Sets the counts of the groups from the entries of a first row for the start states.
fn read_starts<A: Arithmetic>(
    graph: &StateGraph,
    row: &[A::Element],
    groups: KeyGroups,
    arithmetic: A,
    counts: &mut [A::Element],
) {
    if groups.by.is_none() {
        counts[0] = arithmetic.sum(graph.starts().map(|start| &row[start]));
        return;
    }
    let states = &graph.layer(0).states;
    for start in graph.starts() {
        counts[groups.index(states[start].key)].clone_from(&row[start]);
    }
}

/// Adds the entries of a forward row for the end states to the counts of their groups.
fn add_ends<A: Arithmetic>(
    graph: &StateGraph,
    position: u64,
    row: &[A::Element],
    groups: KeyGroups,
    arithmetic: A,
    counts: &mut [A::Element],
) {
    for (state, ways) in graph.layer(position).states.iter().zip(row).filter(|(state, _)| state.is_end) {
        arithmetic.add(&mut counts[groups.index(state.key)], ways);
    }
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
