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

/// The classes of the [core](Moves::core) keys.
#[derive(Clone, Debug)]
pub struct Classes(Vec<Keys>);

impl Classes {
    pub fn new(moves: &Moves) -> Self {
        let by_end = core_partition(moves, moves.end);
        if moves.start == moves.end {
            return Self(by_end);
        }
        // A number read backwards is a walk too, so the first keys serve as well as the last.
        Self(std::cmp::min_by_key(by_end, core_partition(moves, moves.start), Vec::len))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether every hop between them joins two sides, so that the [denominator](Self::denominator)
    /// is a polynomial in x².
    pub fn are_bipartite(&self, moves: &Moves) -> bool {
        let step = |keys| self.meeting(moves.step(keys));
        let mut unseen = moves.core();
        while let Some(key) = unseen.first() {
            let mut side = self.meeting(key.into());
            let mut other_side = step(side);
            while step(other_side) != side {
                side = step(other_side);
                other_side = step(side);
            }
            if side.meets(other_side) {
                return false;
            }
            unseen = unseen - side - other_side;
        }
        true
    }

    /// The union of the classes that hold any of `keys`.
    fn meeting(&self, keys: Keys) -> Keys {
        self.0.iter().copied().filter(|class| class.meets(keys)).collect()
    }

    /// For one key of each class, the class of each of its neighbours: a sparse matrix.
    fn matrix(&self, moves: &Moves) -> Vec<Vec<usize>> {
        let class_of = |key| self.0.iter().position(|class| class.contains(key));
        let row = |key| moves.neighbours(key).iter().filter_map(class_of).collect();
        self.0.iter().filter_map(|class| class.first()).map(row).collect()
    }

    /// det(I − xA) for their matrix A, by the method of Faddeev and Le Verrier.
    ///
    /// The squares of at most 36 eigenvalues add up to at most 36², which keeps every value below
    /// 36³ · 7³⁶ < 2¹¹⁷.
    pub fn denominator(&self, moves: &Moves) -> IntegerPolynomial {
        let (size, matrix) = (self.len(), self.matrix(moves));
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
            classes.retain(|class| class.meets(core));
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
