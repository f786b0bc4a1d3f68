//! Keys that count alike, and the polynomial whose roots the counts are made of.
//!
//! Keys fall into one class if they agree on whether they end a number, on whether they are
//! limited, and on how many neighbours they have in each class (an equitable partition). Such keys
//! have the same number of ways to finish, so the phone's ten make a 4×4 matrix.

use super::moves::Moves;
use crate::domain::{
    big::{Integer, IntegerPolynomial, prelude::*},
    keypad::{Key, Keys},
};

/// The classes of the [core](Moves::core) keys, and the hops between them.
#[derive(Clone, Debug)]
pub struct Classes {
    /// For one key of each class, the class of each of its neighbours.
    neighbours: Vec<Vec<usize>>,
}

impl Classes {
    pub fn new(moves: &Moves) -> Self {
        // A number read backwards is a walk too, so the first keys serve as well as the last.
        let (by_end, by_start) = (core_partition(moves, moves.end), core_partition(moves, moves.start));
        let classes = std::cmp::min_by_key(by_end, by_start, Vec::len);
        let neighbours = |key: Key| {
            let counts = classes.iter().map(|&class| (class & moves.neighbours(key)).len());
            counts.enumerate().flat_map(|(class, count)| std::iter::repeat_n(class, count)).collect()
        };
        Self { neighbours: classes.iter().filter_map(|class| class.first()).map(neighbours).collect() }
    }

    pub fn len(&self) -> usize {
        self.neighbours.len()
    }

    /// The sum of the entries of their matrix.
    pub fn hops(&self) -> usize {
        self.neighbours.iter().map(Vec::len).sum()
    }

    /// Whether every hop joins two sides, so that the [denominator](Self::denominator) is in x².
    pub fn are_bipartite(&self) -> bool {
        let mut sides = vec![None; self.len()];
        for first in 0..self.len() {
            let mut waiting = if sides[first].is_none() { vec![(first, false)] } else { Vec::new() };
            while let Some((class, side)) = waiting.pop() {
                match sides[class].replace(side) {
                    None => waiting.extend(self.neighbours[class].iter().map(|&next| (next, !side))),
                    Some(known) if known != side => return false,
                    Some(_) => {}
                }
            }
        }
        true
    }

    /// det(I − xA) for their matrix A, by the method of Faddeev and Le Verrier.
    ///
    /// The squares of at most 36 eigenvalues add up to at most 36², which keeps every value below
    /// 36³ · 7³⁶ < 2¹¹⁷.
    pub fn denominator(&self) -> IntegerPolynomial {
        let size = self.len();
        let mut coefficients = vec![1_i128];
        let mut product = vec![vec![0_i128; size]; size];
        let mut adjugate = product.clone();
        for (power, divisor) in (0..size).zip(1..) {
            std::mem::swap(&mut adjugate, &mut product);
            (0..size).for_each(|i| adjugate[i][i] += coefficients[power]);
            for (row, neighbours) in product.iter_mut().zip(&self.neighbours) {
                for (column, entry) in row.iter_mut().enumerate() {
                    *entry = neighbours.iter().map(|&next| adjugate[next][column]).sum();
                }
            }
            coefficients.push(-(0..size).map(|i| product[i][i]).sum::<i128>() / divisor);
        }
        IntegerPolynomial::from_coefficients_asc(coefficients.into_iter().map(Integer::from).collect())
    }
}

/// The core's share of the coarsest equitable partition that sets `marked` and limited keys apart.
fn core_partition(moves: &Moves, marked: Keys) -> Vec<Keys> {
    let mut classes = vec![moves.keys];
    split(&mut classes, |key| (marked.contains(key), moves.limited.contains(key)));
    loop {
        let before = classes.clone();
        for &target in &before {
            split(&mut classes, |key| (moves.neighbours(key) & target).len());
        }
        if classes.len() == before.len() {
            let core = moves.core();
            classes.retain(|&class| !(class & core).is_empty());
            return classes;
        }
    }
}

/// Splits classes until the keys of each agree on `feature`.
fn split<T: PartialEq>(classes: &mut Vec<Keys>, feature: impl Fn(Key) -> T) {
    let mut i = 0;
    while let Some(&class) = classes.get(i) {
        let mut keys = class.iter();
        let first = keys.next().map(&feature);
        let others: Keys = keys.filter(|&key| Some(feature(key)) != first).collect();
        if !others.is_empty() {
            classes[i] = class - others;
            classes.push(others);
        }
        i += 1;
    }
}
