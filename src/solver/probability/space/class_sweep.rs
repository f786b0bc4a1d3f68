//! The backward sweep over a [`ClassGraph`], for values of any type.

use super::component::ClassGraph;
use crate::solver::{Halt, Job};

impl ClassGraph {
    /// The start's value after `moves` moves, from one of `values` for each class.
    ///
    /// Given a class's moves and all the values, `pull` returns the class's next value. `each` is shown
    /// the start's value before the first move and after every move.
    ///
    /// # Errors
    /// If the job is cancelled.
    pub fn sweep<T: Clone>(
        &self,
        mut values: Vec<T>,
        moves: u64,
        job: &Job,
        pull: impl Fn(&[usize], &[T]) -> T,
        mut each: impl FnMut(&T),
    ) -> Result<T, Halt> {
        let mut next = values.clone();
        each(&values[self.start]);
        for done in 0..moves {
            job.advance(done, moves)?;
            for (value, moves) in next.iter_mut().zip(self.moves()) {
                job.checkpoint()?;
                *value = pull(moves, &values);
            }
            std::mem::swap(&mut values, &mut next);
            each(&values[self.start]);
        }
        Ok(values.swap_remove(self.start))
    }
}
