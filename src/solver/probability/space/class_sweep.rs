//! The backward sweep over a [`ClassGraph`], for values of any type.

use super::class_graph::ClassGraph;
use crate::solver::{Halt, Job, graph::Targets};

impl ClassGraph {
    /// The start's value after `moves` moves, from one of `values` for each class.
    ///
    /// `pull` writes a class's next value, given its moves and all the values. It writes over an old one,
    /// whose memory it may reuse. `each` is shown the start's value before the first move and after every move.
    pub fn sweep<T: Clone>(
        &self,
        mut values: Vec<T>,
        moves: u64,
        job: &Job,
        pull: impl Fn(&mut T, Targets, &[T]),
        mut each: impl FnMut(&T),
    ) -> Result<T, Halt> {
        let mut next = values.clone();
        each(&values[self.start]);
        for done in 0..moves {
            job.advance(done, moves)?;
            for (value, moves) in next.iter_mut().zip(self.graph.rows()) {
                job.checkpoint()?;
                pull(value, moves, &values);
            }
            std::mem::swap(&mut values, &mut next);
            each(&values[self.start]);
        }
        Ok(values.swap_remove(self.start))
    }
}
