//! A bound on memory that callers can make the service hold.

use tokio::sync::{Semaphore, SemaphorePermit};

use crate::domain::{Code, Refusal};

/// What every claim gets uncounted, so that large requests cannot crowd out small ones.
const ALLOWANCE: usize = 8 * 1024;

/// A number of bytes, shared among [`Claim`]s.
pub struct Budget(Semaphore);

/// A share of a [`Budget`], which goes back when it is dropped.
pub struct Claim<'a> {
    budget: &'a Budget,
    bytes: usize,
    permit: Option<SemaphorePermit<'a>>,
}

impl Budget {
    /// A budget of `bytes`.
    #[must_use]
    pub fn new(bytes: usize) -> Self {
        Self(Semaphore::new(bytes))
    }

    /// A share of nothing yet.
    #[must_use]
    pub fn claim(&self) -> Claim<'_> {
        Claim { budget: self, bytes: 0, permit: None }
    }
}

impl<'a> Claim<'a> {
    /// Makes it a share of `budget` instead.
    ///
    /// # Errors
    /// Refuses as overloaded, and stays as it was, if that budget is spent.
    pub fn move_to(&mut self, budget: &'a Budget) -> Result<(), Refusal> {
        let mut moved = budget.claim();
        moved.grow(self.bytes)?;
        *self = moved;
        Ok(())
    }

    /// Takes `bytes` more. It never waits, since a claim that waited would hold its memory meanwhile.
    ///
    /// # Errors
    /// Refuses as overloaded if the budget is spent.
    pub fn grow(&mut self, bytes: usize) -> Result<(), Refusal> {
        let counted = (self.bytes + bytes).saturating_sub(ALLOWANCE).min(bytes);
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
        first.grow(ALLOWANCE + 60).unwrap();
        first.grow(40).unwrap();
        second.grow(ALLOWANCE).unwrap();
        assert_eq!(second.grow(1).unwrap_err().code, Code::Overloaded);
        drop(first);
        second.grow(100).unwrap();
    }
}
