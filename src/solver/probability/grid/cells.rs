//! The values on a grid.

use std::ops::{Deref, DerefMut, Range};

/// The doubles in a cache line, and in the widest vector.
pub const LINE: usize = 8;

/// Doubles that begin on a cache line, so that no store of a vector straddles two.
pub struct Cells {
    /// A plain `Vec` comes zeroed from the system, so the pages that a triangle skips cost nothing.
    store: Vec<f64>,
    aligned: Range<usize>,
}

impl Cells {
    pub(super) fn zeros(length: usize) -> Self {
        let store = vec![0.0; length + LINE];
        let first = store.as_ptr().align_offset(LINE * size_of::<f64>()).min(LINE);
        Self { store, aligned: first..first + length }
    }
}

impl Deref for Cells {
    type Target = [f64];

    #[inline]
    fn deref(&self) -> &[f64] {
        &self.store[self.aligned.clone()]
    }
}

impl DerefMut for Cells {
    #[inline]
    fn deref_mut(&mut self) -> &mut [f64] {
        &mut self.store[self.aligned.clone()]
    }
}
