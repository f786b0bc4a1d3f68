//! A bound on the memory that callers can make the service hold, such as bodies and batches.

use tokio::sync::{Semaphore, SemaphorePermit};

use crate::domain::{Code, Refusal};

/// The first bytes of each claim are not counted, so that large requests cannot crowd out small ones.
const FREE_BYTES: usize = 8 * 1024;

/// A number of bytes, shared among [`Claim`]s.
pub struct Budget(Semaphore);

/// A share of a [`Budget`], which is given back when it is dropped.
pub struct Claim<'a> {
    budget: &'a Budget,
    bytes: usize,
    permit: Option<SemaphorePermit<'a>>,
}

impl Budget {
    /// A budget of `bytes`.
    pub fn new(bytes: usize) -> Self {
        Self(Semaphore::new(bytes))
    }

    /// An empty share, which can then [grow](Claim::grow).
    pub fn claim(&self) -> Claim<'_> {
        Claim { budget: self, bytes: 0, permit: None }
    }
}

impl<'a> Claim<'a> {
    /// Moves the claim, at its present size, to another `budget`.
    ///
    /// Refuses as overloaded if that budget is spent. The claim then stays where it was.
    pub fn move_to(&mut self, budget: &'a Budget) -> Result<(), Refusal> {
        let mut moved = budget.claim();
        moved.grow(self.bytes)?;
        *self = moved;
        Ok(())
    }

    /// Takes `bytes` more. It never waits, since a claim that waited would hold its memory meanwhile.
    ///
    /// Refuses as overloaded if the budget is spent.
    pub fn grow(&mut self, bytes: usize) -> Result<(), Refusal> {
        let counted = (self.bytes + bytes).saturating_sub(FREE_BYTES).min(bytes);
        if counted > 0 {
            let more =
                u32::try_from(counted).ok().and_then(|bytes| self.budget.0.try_acquire_many(bytes).ok());
            let more = more.ok_or_else(|| {
                Refusal::new(Code::Overloaded, "Too many large requests are under way. Try again shortly.")
            })?;
            match &mut self.permit {
                Some(permit) => permit.merge(more),
                None => self.permit = Some(more),
            }
        }
        self.bytes += bytes;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spent_budget_refuses_only_large_claims_until_it_is_given_back() {
        let budget = Budget::new(100);
        let (mut first, mut second) = (budget.claim(), budget.claim());
        first.grow(FREE_BYTES + 60).unwrap();
        first.grow(40).unwrap();
        second.grow(FREE_BYTES).unwrap();
        assert_eq!(second.grow(1).unwrap_err().code, Code::Overloaded);
        drop(first);
        second.grow(100).unwrap();
    }
}
