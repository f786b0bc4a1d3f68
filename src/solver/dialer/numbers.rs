//! The numbers themselves: a page of them in ASCII order, or a uniform sample.

use super::{
    methods::depth_first::NumberTree,
    ranking::{RankTable, below},
};
use crate::{
    domain::{
        big::Natural,
        keypad::{Dialing, Key},
    },
    solver::{
        Cost, Halt, Job, Plan, big,
        calibration::dialer::{CHOICE_TO_SUM_RATIO, numbers as time},
        dialer::graph::{GraphPlan, Lengths},
    },
};

/// The memory of one listed number apart from its keys: its string, and its entries in two lists.
const NUMBER_BYTES: f64 = 128.0;
/// Each key is held in its string, and three times over while the JSON's buffer doubles.
const KEY_BYTES: f64 = 4.0;
/// A string in a JSON list has two quotes and a comma.
const PUNCTUATION_BYTES: f64 = 3.0;

/// The question of which numbers of one length there are.
#[derive(Clone, Debug)]
pub struct Numbers {
    /// Which numbers can be dialed.
    pub dialing: Dialing,
    /// Their length, which is at least 1.
    pub length: u64,
    /// The most to list.
    pub limit: u64,
    /// Which to list.
    pub selection: Selection,
}

/// Which of the numbers to list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Selection {
    /// Those that come after so many others.
    Page {
        /// How many to pass over.
        offset: Natural,
    },
    /// Independent, uniform draws.
    Sample {
        /// What decides the draws.
        seed: u64,
    },
}

/// The answer to [`Numbers`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NumberList {
    /// The numbers that were selected.
    pub numbers: Vec<String>,
    /// How many there are in all.
    pub total: Natural,
    /// Where the next page begins, if there is one.
    pub next_offset: Option<Natural>,
}

/// Measures the graph, and bounds the cost.
pub fn plan(numbers: &Numbers) -> Plan<NumberList> {
    let graph = GraphPlan::new(&numbers.dialing, Lengths::Only(numbers.length), None);
    let (bounds, count_size) = (graph.bounds(numbers.length), graph.count_size(numbers.length));
    let (length, degree) = (numbers.length as f64, graph.table_size(numbers.length).mean_degree());

    let total_bits = bounds.term_bits(length);
    let (available, key_nanos) = match numbers.selection {
        // Where counts grow slowly, a number may share few keys with the one before it.
        Selection::Page { .. } if bounds.bits_per_term == 0.0 => {
            (total_bits.exp2(), time::NEW_KEY_NANOS + time::HOP_NANOS * degree)
        }
        Selection::Page { .. } => (total_bits.exp2(), time::SHARED_KEY_NANOS),
        Selection::Sample { .. } => {
            (f64::INFINITY, time::SAMPLED_KEY_NANOS + CHOICE_TO_SUM_RATIO * count_size.sum_nanos(degree))
        }
    };
    let number = Cost {
        nanos: time::NUMBER_NANOS + length * key_nanos,
        bytes: NUMBER_BYTES + KEY_BYTES * length + big::bytes(total_bits),
        answer_bytes: length + PUNCTUATION_BYTES,
    };
    let total_and_next_offset = big::decimals_cost(2.0, total_bits);
    let listing = number * available.min(numbers.limit as f64) + total_and_next_offset;

    let one_by_one = NumberTree::new(&graph, numbers.length).map(|tree| {
        let numbers = numbers.clone();
        Plan::new(tree.cost() * 2.0, move |job| by_search(&numbers, &tree, job))
    });
    let (cost, numbers) = (RankTable::cost(&graph, numbers.length), numbers.clone());
    Plan::new(cost, move |job| by_table(&numbers, &graph, job)).or_faster(one_by_one).plus(listing)
}

/// Goes through all the numbers twice: to count them, and to pick those of the wanted ranks.
fn by_search(numbers: &Numbers, tree: &NumberTree, job: &Job) -> Result<NumberList, Halt> {
    let mut total = 0_u64;
    tree.visit(false, job, |_| total += 1)?;
    let (ranks, next_offset): (Vec<u64>, _) = match &numbers.selection {
        Selection::Page { offset } => {
            let first = u64::try_from(offset).unwrap_or(total).min(total);
            let next = total.min(first + numbers.limit);
            ((first..next).collect(), (next < total).then(|| next.into()))
        }
        Selection::Sample { .. } if total == 0 => (Vec::new(), None),
        Selection::Sample { seed } => {
            let mut random = fastrand::Rng::with_seed(*seed);
            let draws = (0..numbers.limit).map(|_| below(&total.into(), &mut random));
            (draws.filter_map(|rank| u64::try_from(&rank).ok()).collect(), None)
        }
    };
    // The places in the list, with that of the lowest rank last.
    let mut places: Vec<usize> = (0..ranks.len()).collect();
    places.sort_unstable_by_key(|&place| std::cmp::Reverse(ranks[place]));
    let (mut list, mut rank) = (vec![String::new(); ranks.len()], 0);
    tree.visit(false, job, |number| {
        while let Some(place) = places.pop_if(|place| ranks[*place] == rank) {
            list[place] = number.iter().copied().map(Key::label).collect();
        }
        rank += 1;
    })?;
    Ok(NumberList { numbers: list, total: total.into(), next_offset })
}

fn by_table(numbers: &Numbers, graph: &GraphPlan, job: &Job) -> Result<NumberList, Halt> {
    let graph = graph.build(job)?;
    let table = RankTable::new(&graph, numbers.length, job)?;
    let (numbers, next_offset) = match &numbers.selection {
        Selection::Page { offset } => {
            let page = table.page(offset, numbers.limit, job)?;
            let next = offset + Natural::from(page.len());
            (page, (next < table.total).then_some(next))
        }
        Selection::Sample { seed } => (table.sample(*seed, numbers.limit, job)?, None),
    };
    Ok(NumberList { numbers, total: table.total, next_offset })
}
