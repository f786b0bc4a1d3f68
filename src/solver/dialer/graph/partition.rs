//! The coarsest equitable partition of the keys, and the characteristic polynomial of its quotient.
//!
//! Keys share a class if they agree on whether they end a number, on whether they are limited, and on
//! how many neighbours they have in each class. Such keys have equally many ways to finish a number,
//! so walks can be counted between classes. The phone's ten keys leave a 4×4 matrix.

use super::keys::KeyGraph;
use crate::domain::{
    big::{Integer, IntegerPolynomial, prelude::*},
    keypad::{Key, Keys},
};

/// The classes of the [cyclic keys](KeyGraph::cyclic_keys).
#[derive(Clone, Debug)]
pub struct EquitablePartition(Vec<Keys>);

impl EquitablePartition {
    pub fn new(graph: &KeyGraph) -> Self {
        let by_end = cyclic_classes(graph, graph.end);
        if graph.start == graph.end {
            return Self(by_end);
        }
        // A number read backwards is a walk too, so the first keys serve as well as the last.
        Self(std::cmp::min_by_key(by_end, cyclic_classes(graph, graph.start), Vec::len))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the graph of classes is bipartite, which makes the [denominator](Self::denominator)
    /// a polynomial in x².
    pub fn is_bipartite(&self, graph: &KeyGraph) -> bool {
        let step = |keys| self.classes_of(graph.step(keys));
        let mut unseen = graph.cyclic_keys();
        while let Some(key) = unseen.first() {
            let mut side = self.classes_of(key.into());
            let mut other_side = step(side);
            while step(other_side) != side {
                side = step(other_side);
                other_side = step(side);
            }
            if side.intersects(other_side) {
                return false;
            }
            unseen = unseen - side - other_side;
        }
        true
    }

    /// The union of the classes that hold any of `keys`.
    fn classes_of(&self, keys: Keys) -> Keys {
        self.0.iter().copied().filter(|class| class.intersects(keys)).collect()
    }

    /// The quotient matrix, in sparse form. A class's row lists the class of each neighbour of one key.
    fn matrix(&self, graph: &KeyGraph) -> Vec<Vec<usize>> {
        let class_of = |key| self.0.iter().position(|class| class.contains(key));
        let row = |key| graph.neighbours(key).iter().filter_map(class_of).collect();
        self.0.iter().filter_map(|class| class.first()).map(row).collect()
    }

    /// det(I − xA) for the quotient matrix A, by the Faddeev–LeVerrier algorithm.
    ///
    /// The squares of at most 36 eigenvalues add up to at most 36², which keeps every value below
    /// 36³ · 7³⁶ < 2¹¹⁷.
    pub fn denominator(&self, graph: &KeyGraph) -> IntegerPolynomial {
        let (size, matrix) = (self.len(), self.matrix(graph));
        let mut coefficients = vec![1_i128];
        let mut product = vec![vec![0_i128; size]; size];
        let mut adjugate = product.clone();
        for (power, divisor) in (0..size).zip(1..) {
            std::mem::swap(&mut adjugate, &mut product);
            (0..size).for_each(|i| adjugate[i][i] += coefficients[power]);
            for (row, neighbours) in product.iter_mut().zip(&matrix) {
                for (column, entry) in row.iter_mut().enumerate() {
                    *entry = neighbours.iter().map(|&next| adjugate[next][column]).sum();
                }
            }
            coefficients.push(-(0..size).map(|i| product[i][i]).sum::<i128>() / divisor);
        }
        IntegerPolynomial::from_coefficients_asc(coefficients.into_iter().map(Integer::from).collect())
    }
}

/// The classes of cyclic keys, by colour refinement from the `marked` keys and the limited keys.
fn cyclic_classes(graph: &KeyGraph, marked: Keys) -> Vec<Keys> {
    let mut classes = vec![graph.keys];
    split(&mut classes, |key| (marked.contains(key), graph.limited.contains(key)));
    loop {
        let before = classes.clone();
        for &target in &before {
            split(&mut classes, |key| (graph.neighbours(key) & target).len());
        }
        if classes.len() == before.len() {
            let cyclic = graph.cyclic_keys();
            classes.retain(|class| class.intersects(cyclic));
            return classes;
        }
    }
}

/// Splits classes until the keys of each agree on `feature`.
fn split<T: PartialEq>(classes: &mut Vec<Keys>, feature: impl Fn(Key) -> T) {
    let mut i = 0;
    while let Some(&class) = classes.get(i) {
        let differs = |&key: &Key| class.first().is_some_and(|first| feature(first) != feature(key));
        let others: Keys = class.iter().skip(1).filter(differs).collect();
        if !others.is_empty() {
            classes[i] = class - others;
            classes.push(others);
        }
        i += 1;
    }
}
